// Weka's attribute-relation file format: declarations of the columns, and then their rows.

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/cells/date_pattern.h"
#include "reading/columns/column_names.h"
#include "reading/layout/row_source.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace indt {
namespace {

/// Returns false to end the reading early.
using LineHandler = std::function<bool(std::string_view text, std::size_t line)>;

/// Every line that is neither blank nor a comment, trimmed.
void readLines(const DataSource& source, const LineHandler& handler, const JobControl& control = {}) {
    constexpr std::size_t longestLine = 64 * limits::cellBytes;
    TextSource text(source);
    std::string pending;
    std::size_t line = 1;
    char previous = 0;
    const auto deliver = [&] {
        const std::string_view content = trimmed(pending);
        return content.empty() || content.starts_with('%') || handler(content, line);
    };
    for (std::span<char> chunk; !(chunk = text.next(control)).empty();) {
        for (const char c : chunk) {
            if (c != '\n' && c != '\r') {
                pending += c;
            } else if (c == '\r' || previous != '\r') {
                if (!deliver())
                    return;
                pending.clear();
                ++line;
            }
            previous = c;
        }
        if (pending.size() > longestLine)
            throw Error({source.name(), line}, "the line is longer than the limit of 64 MiB. Shorten it.");
    }
    text.requireWhole(line);
    deliver();
}

/// One line's words. Commas and blanks part them, either kind of quote keeps them whole, and % opens a comment.
class Words {
public:
    Words(std::string_view text, Place place) : rest_(text), place_(std::move(place)) {}

    [[noreturn]] void fail(const std::string& complaint) const { throw Error(place_, complaint); }

    bool atEnd() {
        rest_ = trimmed(rest_);
        return rest_.empty() || rest_.front() == '%';
    }

    bool take(char mark) {
        if (atEnd() || rest_.front() != mark)
            return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string next() {
        if (atEnd())
            fail("the line ends too early. Complete or remove it.");
        std::string word = rest_.front() == '\'' || rest_.front() == '"' ? quoted() : bare();
        if (word.size() > limits::cellBytes)
            fail("a cell is longer than the limit of 1 MiB. Shorten it.");
        take(',');
        return word;
    }

private:
    std::string bare() {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(", \t{}"));
        if (word.empty() && rest_.front() != ',')
            fail("a brace is out of place. If it holds a row's weight, remove it: weights are not supported.");
        rest_.remove_prefix(word.size());
        return std::string(word);
    }

    std::string quoted() {
        std::string word;
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            if (rest_[at] == rest_.front()) {
                rest_.remove_prefix(at + 1);
                return std::string(trimmed(word));
            }
            const bool escaped = rest_[at] == '\\' && at + 1 < rest_.size();
            const char c = rest_[escaped ? ++at : at];
            const std::size_t control = escaped ? std::string_view("ntr").find(c) : std::string_view::npos;
            word += control == std::string_view::npos ? c : "\n\t\r"[control];
        }
        fail("a quote opens in this line and never closes. Close it.");
    }

    std::string_view rest_;
    Place place_;
};

class ArffRows : public RowSource {
public:
    explicit ArffRows(const DataSource& source) : source_(source) {
        std::size_t bytes = 0;
        std::size_t rows = 0;
        readLines(source, [&](std::string_view text, std::size_t line) {
            if (dataLine_ == 0) {
                declare(Words(text, {source.name(), line}), line);
                return true;
            }
            bytes += text.size() + 1;
            return ++rows < 100;
        });
        if (rows == 0 || layout_.names.empty())
            throw Error({source.name()}, "this ARFF file lacks its @attribute lines, its @data line, or the rows below "
                                         "that. Check that it was saved whole.");
        layout_.names = uniqueNames(std::move(layout_.names));
        layout_.estimatedRows = source.bytes.size() * rows / bytes;
    }

    const Layout& layout() const override { return layout_; }

    void read(const RowHandler& handler, PassedRows& /*passed*/, const JobControl& control) const override {
        std::vector<std::string> cells;
        std::vector<std::string_view> views;
        const auto handOver = [&](std::string_view text, std::size_t line) {
            if (line <= dataLine_)
                return true;
            Words words(text, {source_.name(), line});
            if (words.take('{'))
                readSparseRow(words, cells);
            else
                readRow(words, cells);
            rewriteDates(words, cells);
            views.clear();
            for (const std::string& cell : cells)
                views.emplace_back(cell == "?" ? std::string_view() : cell);
            handler({views, line, line});
            return true;
        };
        readLines(source_, handOver, control);
    }

private:
    void declare(Words words, std::size_t line) {
        const std::string keyword = words.next();
        if (sameLetters(keyword, "@data"))
            dataLine_ = line;
        else if (sameLetters(keyword, "@attribute"))
            declareColumn(words);
        else if (!sameLetters(keyword, "@relation"))
            words.fail(inQuotes(keyword) + " is not @attribute or @data. Correct or remove the line.");
    }

    void declareColumn(Words& words) {
        if (layout_.names.size() == limits::columns)
            words.fail("the table is wider than the limit of 10,000 columns. Remove some columns.");
        layout_.names.push_back(words.next());
        ColumnRule& rule = layout_.declared.emplace_back(ColumnRule{ColumnKind::Categorical});
        if (words.take('{')) {
            while (!words.take('}'))
                rule.categories.push_back(words.next());
            unlisted_.push_back(rule.categories.empty() ? "?" : rule.categories.front());
            std::erase(rule.categories, "");
            std::sort(rule.categories.begin(), rule.categories.end());
            rule.onlyThose = true;
            return;
        }
        const std::string type = words.next();
        const bool isNumber = sameLetters(type, "numeric") || sameLetters(type, "real") || sameLetters(type, "integer");
        unlisted_.emplace_back(isNumber ? "0" : "?");
        if (isNumber)
            rule = {ColumnKind::Numeric};
        else if (sameLetters(type, "date"))
            declareDates(words);
        else if (!sameLetters(type, "string"))
            words.fail("the type " + inQuotes(type) +
                       " is not supported. Use numeric, string, date or a list in braces.");
    }

    /// Without a pattern, the dates are read as in any other file.
    void declareDates(Words& words) {
        layout_.declared.back() = {ColumnKind::Numeric};
        if (words.atEnd())
            return;
        const std::string written = words.next();
        const auto pattern = DatePattern::of(written);
        if (!pattern)
            words.fail("the pattern " + inQuotes(written) +
                       " is not supported. Write the dates as yyyy-MM-dd HH:mm:ss.");
        patterns_.emplace(layout_.declared.size() - 1, *pattern);
    }

    void rewriteDates(const Words& words, std::vector<std::string>& cells) const {
        for (const auto& [column, pattern] : patterns_) {
            if (cells[column].empty() || cells[column] == "?")
                continue;
            const auto date = pattern.inIsoForm(cells[column]);
            if (!date)
                words.fail(inQuotes(cells[column]) + " does not follow the pattern that " +
                           inQuotes(layout_.names[column]) + " declares. Correct one of them.");
            cells[column] = *date;
        }
    }

    void readRow(Words& words, std::vector<std::string>& cells) const {
        cells.clear();
        while (!words.atEnd() && cells.size() <= limits::columns)
            cells.push_back(words.next());
        if (cells.size() != unlisted_.size())
            words.fail("the row has " + counted(cells.size(), "cell") + ", but the file declares " +
                       counted(unlisted_.size(), "column") +
                       ". Mend or remove the row, or put quotes around cells that hold a blank or a comma.");
    }

    /// {0 1.5, 3 red}
    void readSparseRow(Words& words, std::vector<std::string>& cells) const {
        cells = unlisted_;
        while (!words.take('}')) {
            const std::string index = words.next();
            std::size_t column = cells.size();
            if (*std::from_chars(index.data(), index.data() + index.size(), column).ptr != '\0' ||
                column >= cells.size())
                words.fail(inQuotes(index) + " is not the number of a column, counted from 0. Correct it.");
            cells[column] = words.next();
        }
        if (!words.atEnd())
            words.fail("something follows the row. If it is a weight, remove it: weights are not supported.");
    }

    DataSource source_;
    Layout layout_{.format = FileFormat::Arff, .numbers = {}, .decimalKnown = true};
    std::vector<std::string> unlisted_; ///< what a sparse row means by leaving a column out
    std::size_t dataLine_ = 0;
    std::map<std::size_t, DatePattern> patterns_; ///< by column
};

} // namespace

std::unique_ptr<RowSource> openArff(const DataSource& source) {
    constexpr std::string_view opening = "@relation";
    bool opens = false;
    readLines(source, [&](std::string_view text, std::size_t) {
        opens = sameLetters(text.substr(0, text.find_first_of(" \t")), opening);
        return false;
    });
    return opens ? std::make_unique<ArffRows>(source) : nullptr;
}

} // namespace indt
