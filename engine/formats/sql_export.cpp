// One tree as one SELECT. Each answer is a flat CASE with a WHEN per leaf, since some databases limit how deep
// expressions nest. The leaves stand from left to right, so each WHEN needs only the tests that its path passes: a row
// that fails one falls through to the leaves on that test's right. So does a row for which a test is NULL.

#include "base/text.h"
#include "formats/export.h"
#include "reading/cells/cells.h"
#include "reading/columns/column_names.h"

#include <set>

namespace indt {
namespace {

std::string sqlQuoted(std::string_view text, char quote) {
    std::string quoted(1, quote);
    for (const char c : text)
        quoted.append(c == quote ? 2 : 1, c);
    return quoted + quote;
}

std::string sqlName(std::string_view name) {
    return sqlQuoted(name, '"');
}

std::string sqlText(std::string_view text) {
    return sqlQuoted(text, '\'');
}

/// Never a whole number in SQL's eyes, with which a database might divide or overflow as integers do.
std::string sqlNumber(double value) {
    const std::string text = exactText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

template <class Texts>
std::string sqlIn(const Texts& texts) {
    std::vector<std::string> literals;
    for (const std::string& text : texts)
        literals.push_back(sqlText(text));
    return literals.size() == 1 ? " = " + literals.front() : " IN (" + joined(literals, ", ") + ")";
}

/// The first date or time that the column can hold after this threshold. "Before that" is right whether the table
/// writes a date with a time of day or without, and a time with its seconds or their fraction, or without.
std::string nextTimeAfter(double threshold, ValueStyle style) {
    const double step = style.unit == Unit::Date ? secondsPerDay : std::pow(10.0, -style.decimals);
    style.utc = false;
    std::string text = valueText((std::floor(threshold / step) + 1) * step, style);
    while (text.find('.') != std::string::npos && (text.ends_with('0') || text.ends_with('.')))
        text.pop_back();
    return style.unit != Unit::Date && text.ends_with(":00") ? text.substr(0, text.size() - 3) : text;
}

/// As text, a timestamp with ISO's T sorts after all those of its day that have a blank.
std::string isBefore(const std::string& column, std::string time) {
    std::string condition = column + " < " + sqlText(time);
    const std::size_t blank = time.find(' ');
    if (blank == std::string::npos)
        return condition;
    time[blank] = 'T';
    return "(" + condition + " OR (" + column + " >= " + sqlText(time.substr(0, blank) + "T00:00") + " AND " + column +
           " < " + sqlText(time) + "))";
}

class SqlWriter {
public:
    explicit SqlWriter(const ExportSelection& selection)
        : selection_(selection), schema_(selection.schema), data_(*selection.run.forest->data),
          cells_(data_.reading.missing, {data_.decimal, true}) {
        const Tree& tree = selection.trees.front();
        collectLeaves(tree, tree.nodes().front(), {});
    }

    std::vector<std::string> answerColumns() const {
        std::vector<std::string> names = data_.writtenColumns; // which t.* gives first, and so they keep their names
        names.emplace_back("prediction");
        names.insert(names.end(), schema_.classes.begin(), schema_.classes.end());
        names = uniqueNames(std::move(names));
        names.erase(names.begin(), names.begin() + std::ssize(data_.writtenColumns));
        const Ensemble ensemble = selection_.ensemble();
        std::vector<std::vector<std::string>> answers(names.size());
        for (const auto& [leaf, condition] : leaves_) {
            std::vector<double> totals = ensemble.start();
            ensemble.add(0, *leaf, totals);
            answers.front().push_back(predictionText(ensemble.finish(totals, *leaf)));
            for (std::size_t label = 0; label < schema_.classes.size(); ++label)
                answers[label + 1].push_back(sqlNumber(totals[label]));
        }
        std::vector<std::string> columns;
        for (std::size_t at = 0; at < names.size(); ++at)
            columns.push_back(caseOf(answers[at]) + " AS " +
                              (names[at] == "prediction" ? names[at] : sqlName(names[at])));
        return columns;
    }

private:
    void collectLeaves(const Tree& tree, const Node& node, std::vector<std::string> passed) {
        if (node.isLeaf()) {
            leaves_.emplace_back(&node, joined(passed, " AND "));
            return;
        }
        passed.push_back(conditionOf(node.test));
        collectLeaves(tree, tree.nodes()[node.left], passed);
        passed.pop_back();
        collectLeaves(tree, tree.nodes()[node.left + 1], passed);
    }

    std::string caseOf(std::span<const std::string> answers) const {
        if (answers.size() == 1)
            return answers.front();
        std::string text = "CASE\n";
        for (std::size_t at = 0; at + 1 < answers.size(); ++at)
            text += "    WHEN " + leaves_[at].second + " THEN " + answers[at] + "\n";
        return text + "    ELSE " + answers.back() + "\n  END";
    }

    std::string predictionText(double prediction) const {
        if (schema_.task == Task::Classification)
            return sqlText(schema_.classes[static_cast<std::size_t>(prediction)]);
        return schema_.targetStyle.isTime() ? sqlText(valueText(prediction, schema_.targetStyle))
                                            : sqlNumber(prediction);
    }

    /// As the training file names it, or by its new name where the file gave it none of its own. With the table's
    /// alias, since SQLite takes an unknown name in quotes for text.
    std::string columnOf(std::size_t input) const {
        const InputColumn& column = data_.inputs[input];
        const std::string& written = data_.writtenColumns[column.position];
        return "t." + sqlName(written == "column " + std::to_string(column.position + 1) ? column.name : written);
    }

    /// NULL where the cell is missing.
    std::string inputNumber(std::size_t input) const {
        std::string text = columnOf(input);
        if (!data_.inputs[input].style.isTime())
            for (const double marker : cells_.missingNumbers())
                text.insert(0, "NULLIF(").append(", " + sqlNumber(marker) + ")");
        return text;
    }

    std::string componentOf(const Rotation& rotation, std::size_t component) const {
        std::vector<std::string> terms;
        for (std::size_t term = 0; term < rotation.columns.size(); ++term) {
            if (data_.inputs[rotation.columns[term]].style.isTime())
                throw Error("This tree's principal components count dates in seconds, which standard SQL cannot. Use "
                            "{format python}, or train without {pca}."_message);
            const auto [mean, deviation] = rotation.spreads[term];
            terms.push_back("COALESCE((" + inputNumber(rotation.columns[term]) + " - (" + sqlNumber(mean) + ")) / " +
                            sqlNumber(deviation) + ", 0) * (" +
                            sqlNumber(rotation.loadings[component * rotation.columns.size() + term]) + ")");
        }
        return "(" + joined(terms, " + ") + ")";
    }

    std::string numberOf(std::size_t feature) const {
        if (const ColumnPair* pair = schema_.pairAt(feature))
            return "(" + numberOf(pair->first) + (pair->factor < 0 ? " - " : " + ") +
                   sqlNumber(std::abs(pair->factor)) + " * " + numberOf(pair->second) + ")";
        if (const auto& rotation = schema_.rotation; rotation && std::ranges::binary_search(rotation->columns, feature))
            return componentOf(*rotation,
                               std::ranges::lower_bound(rotation->columns, feature) - rotation->columns.begin());
        const auto marker = std::ranges::find(schema_.missingMarkers, feature, &MissingMarker::column);
        return marker == schema_.missingMarkers.end()
                   ? inputNumber(feature)
                   : "NULLIF(" + inputNumber(feature) + ", " + sqlNumber(marker->value) + ")";
    }

    /// Whether a table may well hold the categories as numbers.
    static bool holdsCodes(const Feature& column) {
        return std::ranges::all_of(column.categories,
                                   [](const std::string& name) { return parseNumber(name, {}).has_value(); });
    }

    static bool holdsTruths(const Feature& column) {
        return std::ranges::all_of(column.categories, [](const std::string& name) {
            return sameLetters(name, "true") || sameLetters(name, "false");
        });
    }

    /// A cell as `predict` reads it. Codes and truth values may stand in a column of another type than text.
    std::string textOf(std::size_t feature) const {
        const Feature& column = schema_.features[feature];
        const bool isText = !holdsCodes(column) && !holdsTruths(column);
        return "TRIM(" + (isText ? columnOf(feature) : "CAST(" + columnOf(feature) + " AS VARCHAR(100))") + ")";
    }

    std::string isMissing(std::size_t feature) const {
        const Feature& column = schema_.features[feature];
        if (column.kind == ColumnKind::Numeric)
            return numberOf(feature) + " IS NULL";
        std::set<std::string> marks(cells_.missingWords().begin(), cells_.missingWords().end());
        marks.insert("");
        for (const double marker : cells_.missingNumbers())
            marks.insert({exactText(marker), sqlNumber(marker)});
        for (const std::string& category : column.categories)
            marks.erase(category);
        return "COALESCE(" + textOf(feature) + ", '')" + sqlIn(marks);
    }

    std::string isAmong(std::size_t feature, const std::vector<std::string>& names) const {
        const Feature& column = schema_.features[feature];
        if (holdsCodes(column)) // which the database then compares as its column's type
            return columnOf(feature) + sqlIn(names);
        if (!holdsTruths(column))
            return textOf(feature) + sqlIn(names);
        std::set<std::string> spellings; // a database without truth values has 1 and 0
        for (const std::string& name : names)
            spellings.merge(sameLetters(name, "true") ? std::set<std::string>{"true", "1"}
                                                      : std::set<std::string>{"false", "0"});
        return "LOWER(" + textOf(feature) + ")" + sqlIn(spellings);
    }

    /// True for the rows that go left, and false or NULL for the others.
    std::string conditionOf(const Test& test) const {
        const auto feature = static_cast<std::size_t>(test.feature());
        const Feature& column = schema_.features[feature];
        std::string passes;
        if (test.kind() == Test::Kind::IsPresent)
            passes = column.kind == ColumnKind::Numeric ? numberOf(feature) + " IS NOT NULL"
                                                        : "NOT (" + isMissing(feature) + ")";
        else if (test.kind() != Test::Kind::AtMost)
            passes = isAmong(feature, test.categoryNames(column));
        else if (column.style.isTime())
            passes = isBefore(numberOf(feature), nextTimeAfter(test.threshold(), column.style));
        else
            passes = numberOf(feature) + " <= " + exactText(test.threshold());
        return test.missingLeft() ? "(" + passes + " OR " + isMissing(feature) + ")" : passes;
    }

    const ExportSelection& selection_;
    const Schema& schema_;
    const Dataset& data_;
    CellReader cells_;
    std::vector<std::pair<const Node*, std::string>> leaves_; ///< from left to right, each with its condition
};

} // namespace

std::string exportSql(const ExportSelection& selection, const std::string& table) {
    if (selection.trees.size() > 1)
        throw Error("SQL holds one tree, and this run has " + countText(selection.trees.size()) +
                    ". Choose one with {tree}, or find one that stands for them all with indt summarize."_message);
    std::string sql =
        "-- A tree exported by indt. Numbers must be in numeric columns, and dates and times in columns of\n"
        "-- those types or in ISO text such as 2024-03-01 14:30. A missing number or date must be NULL.\n";
    if (const auto warning = selection.warning())
        sql += "-- " + *warning + "\n";
    return sql + "SELECT t.*,\n  " + joined(SqlWriter(selection).answerColumns(), ",\n  ") + "\nFROM " +
           sqlName(table) + " t;\n";
}

} // namespace indt
