#include "reading/records.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/text_source.h"

#include <csv.h>

#include <algorithm>

namespace indt {
namespace {

/// Feeds libcsv a line at a time, to know each row's line. Its callbacks only collect: nothing throws through them.
class Tokenizer {
public:
    Tokenizer(std::string file, Delimiter delimiter, const RecordHandler& handler)
        : file_(std::move(file)), blanks_(delimiter == Delimiter::Blanks), handler_(handler) {
        csv_init(&parser_, CSV_EMPTY_IS_NULL);
        csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
        csv_set_blk_size(&parser_, 1U << 16U);
    }
    ~Tokenizer() { csv_free(&parser_); }
    Tokenizer(const Tokenizer&) = delete;
    Tokenizer& operator=(const Tokenizer&) = delete;

    std::size_t line() const { return line_; }

    bool feed(std::string_view text) {
        while (!text.empty()) {
            const auto* end = std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; });
            const std::string_view piece = text.substr(0, static_cast<std::size_t>(end - text.begin()) + 1);
            text.remove_prefix(piece.size());
            if (csv_parse(&parser_, piece.data(), piece.size(), onCell, onRow, this) != piece.size())
                throw std::bad_alloc();
            if (piece.back() == '\r' || (piece.back() == '\n' && !(afterReturn_ && piece.size() == 1)))
                ++line_;
            afterReturn_ = piece.back() == '\r';
            checkLimits();
            if (rowEnded_ && !deliver())
                return false;
            if (ends_.empty() && parser_.entry_pos == 0)
                rowLine_ = line_;
        }
        return true;
    }

    void finish() {
        // Lenient until here, so that `5" disk` passes; strict now, so that an unclosed quote does not.
        csv_set_opts(&parser_, CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser_, onCell, onRow, this) != 0)
            throw Error({file_, rowLine_}, "a quote opens in this row and never closes. Close it, and write a quote "
                                           "inside a quoted cell twice.");
        if (rowEnded_)
            deliver();
    }

private:
    static void onCell(void* text, std::size_t size, void* context) {
        auto& self = *static_cast<Tokenizer*>(context);
        if (text == nullptr && self.blanks_)
            return;
        self.cellTooLong_ |= size > limits::cellBytes;
        if (size != 0)
            self.text_.append(static_cast<const char*>(text), size);
        self.ends_.push_back(self.text_.size());
    }

    static void onRow(int /*terminator*/, void* context) { static_cast<Tokenizer*>(context)->rowEnded_ = true; }

    void checkLimits() const {
        if (cellTooLong_ || parser_.entry_pos > limits::cellBytes + 1)
            throw Error({file_, rowLine_}, "a cell is longer than the limit of 1 MiB. Look for a quote that never "
                                           "closes, or shorten the cell.");
        if (ends_.size() > limits::columns + 1) // one more for a trailing separator
            throw Error({file_, rowLine_}, "the row is wider than the limit of 10,000 columns. Remove some columns.");
    }

    bool deliver() {
        cells_.clear();
        bool filled = false;
        std::size_t begin = 0;
        for (const std::size_t end : ends_) {
            cells_.push_back(trimmed({text_.data() + begin, end - begin}));
            filled |= !cells_.back().empty();
            begin = end;
        }
        const bool goOn = !filled || handler_({cells_, rowLine_});
        text_.clear();
        ends_.clear();
        rowEnded_ = false;
        return goOn;
    }

    std::string file_;
    bool blanks_;
    const RecordHandler& handler_;
    csv_parser parser_{};
    std::string text_;
    std::vector<std::size_t> ends_;
    std::vector<std::string_view> cells_;
    std::size_t line_ = 1;
    std::size_t rowLine_ = 1;
    bool afterReturn_ = false;
    bool rowEnded_ = false;
    bool cellTooLong_ = false;
};

} // namespace

void readRecords(const DataSource& source, Delimiter delimiter, const RecordHandler& handler,
                 const JobControl& control) {
    TextSource text(source.device, source.name, source.encoding);
    Tokenizer tokenizer(source.name, delimiter, handler);
    for (QByteArray chunk; text.next(chunk);) {
        control.throwIfStopped();
        control.report("Reading", text.fractionRead());
        if (delimiter == Delimiter::Blanks)
            chunk.replace('\t', ' ');
        if (!tokenizer.feed({chunk.constData(), static_cast<std::size_t>(chunk.size())}))
            return;
    }
    if (text.undecodable())
        throw Error({source.name, tokenizer.line()},
                    "these bytes are not valid " + (source.encoding.empty() ? "UTF-8" : source.encoding) +
                        ". Name the file's encoding with --encoding, for example windows-1252.");
    tokenizer.finish();
}

std::vector<std::string> splitList(std::string_view text) {
    std::vector<std::string> items;
    const RecordHandler collect = [&](const Record& record) {
        for (const std::string_view cell : record.cells)
            if (!cell.empty())
                items.emplace_back(cell);
        return true;
    };
    Tokenizer tokenizer("the list " + inQuotes(text), Delimiter::Comma, collect);
    tokenizer.feed(text);
    tokenizer.finish();
    return items;
}

std::string quotedCell(std::string_view text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos)
        return std::string(text);
    std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(cell.data(), cell.size(), text.data(), text.size());
    return cell;
}

} // namespace indt
