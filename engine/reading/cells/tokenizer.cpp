#include "reading/cells/tokenizer.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"

#include <csv.h>

#include <algorithm>

namespace indt {
namespace {

/// Feeds libcsv a line at a time, to know each row's line. Its callbacks only collect: nothing throws through them.
/// A line whose quotes, if any, only enclose whole cells is split where it lies, which is several times as fast.
class Tokenizer {
public:
    Tokenizer(std::string file, Delimiter delimiter, const RecordHandler& handler)
        : file_(std::move(file)), delimiter_(static_cast<char>(delimiter)), blanks_(delimiter == Delimiter::Blanks),
          handler_(handler) {
        csv_init(&parser_, strict);
        csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
        csv_set_blk_size(&parser_, 1U << 16U);
    }
    ~Tokenizer() { csv_free(&parser_); }
    Tokenizer(const Tokenizer&) = delete;
    Tokenizer& operator=(const Tokenizer&) = delete;

    std::size_t line() const { return line_; }

    bool feed(std::string_view text) {
        while (!text.empty()) {
            if (!inRow_)
                row_ = {.line = line_, .opensWithQuote = trimmed(text.substr(0, 8)).starts_with('"')};
            std::size_t length = inRow_ ? 0 : splitPlainLine(text);
            if (length == 0)
                length = parseLine(text);
            row_.lastLine = line_;
            const char last = text[length - 1];
            if (last == '\r' || (last == '\n' && !(afterReturn_ && length == 1)))
                ++line_;
            afterReturn_ = last == '\r';
            text.remove_prefix(length);
            if (!inRow_ && !deliver())
                return false;
        }
        return true;
    }

    void finish() {
        if (csv_fini(&parser_, onCell, onRow, this) != 0)
            throw Error({file_, row_.line}, "a quote opens in this row and never closes. Close it, and write a quote "
                                            "inside a quoted cell twice.");
        if (!inRow_ && !ends_.empty()) {
            collectCells();
            deliver();
        }
    }

private:
    static constexpr unsigned char strict = CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI;

    static bool endsLine(char c) { return c == '\n' || c == '\r'; }

    /// Returns the line's length with its end, or 0 if it needs libcsv or goes on past the text.
    std::size_t splitPlainLine(std::string_view text) {
        const auto endsRun = [](char c) { return c == '"' || endsLine(c); };
        const auto endsCell = [&](char c) { return c == delimiter_ || endsRun(c); };
        for (const char* at = text.begin(); at != text.end(); ++at) {
            const bool quoted = *at == '"';
            const char* begin = quoted ? at + 1 : at;
            const char* end =
                quoted ? std::find_if(begin, text.end(), endsRun) : std::find_if(begin, text.end(), endsCell);
            if (end == text.end() || (*end == '"') != quoted)
                break;
            at = quoted ? end + 1 : end;
            if (at == text.end() || (*at != delimiter_ && !endsLine(*at)))
                break;
            const std::string_view cell = trimmed({begin, end});
            const bool blankLine = cells_.empty() && cell.empty() && endsLine(*at);
            if (quoted || !(blankLine || (blanks_ && begin == end)))
                cells_.emplace_back(cell.data(), cell.size());
            if (endsLine(*at))
                return static_cast<std::size_t>(at - text.begin()) + 1;
        }
        cells_.clear();
        return 0;
    }

    /// Gives libcsv the text up to the next line end, and returns how much that is.
    std::size_t parseLine(std::string_view text) {
        const auto* end = std::find_if(text.begin(), text.end(), endsLine);
        const std::string_view line = text.substr(0, static_cast<std::size_t>(end - text.begin()) + 1);
        inRow_ = true;
        for (std::string_view rest = line; !rest.empty();) {
            rest.remove_prefix(csv_parse(&parser_, rest.data(), rest.size(), onCell, onRow, this));
            if (rest.empty())
                break;
            forgive(rest.front());
            rest.remove_prefix(1);
        }
        if (cellTooLong_ || parser_.entry_pos > limits::cellBytes + 1)
            throw Error({file_, row_.line}, "a cell is longer than the limit of 1 MiB. Look for a quote that never "
                                            "closes, or shorten the cell.");
        checkWidth(ends_.size());
        const bool runsOn = inRow_ && endsLine(line.back());
        if (strayQuote_ && (runsOn || line_ > row_.line))
            throw Error({file_, row_.line}, "text follows a closing quote, so it is unclear where the cell ends. Put "
                                            "quotes around the whole cell, and write a quote inside it twice.");
        if (runsOn && ends_.empty() && parser_.entry_pos == 0) // a blank line, for which libcsv reports no row
            inRow_ = false;
        if (!inRow_)
            collectCells();
        return line.size();
    }

    /// Lets a misplaced quote pass, as in `5" disk`. Within quotes that is safe only while the row keeps to one line:
    /// libcsv stays in the cell until some later quote, and would swallow the rows between.
    void forgive(char c) {
        strayQuote_ |= parser_.quoted != 0;
        csv_set_opts(&parser_, CSV_EMPTY_IS_NULL);
        if (csv_parse(&parser_, &c, 1, onCell, onRow, this) != 1)
            throw std::bad_alloc();
        csv_set_opts(&parser_, strict);
    }

    static void onCell(void* text, std::size_t size, void* context) {
        auto& self = *static_cast<Tokenizer*>(context);
        if (text == nullptr && self.blanks_)
            return;
        self.cellTooLong_ |= size > limits::cellBytes;
        if (size != 0)
            self.text_.append(static_cast<const char*>(text), size);
        self.ends_.push_back(self.text_.size());
    }

    static void onRow(int /*terminator*/, void* context) { static_cast<Tokenizer*>(context)->inRow_ = false; }

    void checkWidth(std::size_t cells) const {
        if (cells > limits::columns + 1) // one more for a trailing separator
            throw Error({file_, row_.line}, "the row is wider than the limit of 10,000 columns. Remove some columns.");
    }

    void collectCells() {
        std::size_t begin = 0;
        for (const std::size_t end : ends_) {
            cells_.push_back(trimmed({text_.data() + begin, end - begin}));
            begin = end;
        }
    }

    bool deliver() {
        checkWidth(cells_.size());
        row_.cells = cells_;
        const bool goOn = cells_.empty() || handler_(row_);
        text_.clear();
        ends_.clear();
        cells_.clear();
        strayQuote_ = false;
        return goOn;
    }

    std::string file_;
    char delimiter_;
    bool blanks_;
    const RecordHandler& handler_;
    csv_parser parser_{};
    std::string text_;
    std::vector<std::size_t> ends_;
    std::vector<std::string_view> cells_;
    std::size_t line_ = 1;
    Record row_;
    bool afterReturn_ = false;
    bool inRow_ = false; ///< libcsv holds the start of a row
    bool strayQuote_ = false;
    bool cellTooLong_ = false;
};

} // namespace

void splitRecords(const std::string& name, const TextPieces& next, Delimiter delimiter, const RecordHandler& handler) {
    Tokenizer tokenizer(name, delimiter, handler);
    for (std::string_view piece; !(piece = next(tokenizer.line())).empty();)
        if (!tokenizer.feed(piece))
            return;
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
