#include "reading/column_builder.h"

#include "base/text.h"

#include <algorithm>

namespace indt {

ColumnBuilder::ColumnBuilder(std::string name, std::size_t expectedRows, const ColumnRule& rule)
    : name_(std::move(name)), asCategories_(rule.kind == ColumnKind::Categorical),
      asNumbers_(rule.kind == ColumnKind::Numeric) {
    values_.reserve(expectedRows);
}

void ColumnBuilder::add(std::string_view text, const Cell& cell, std::size_t line) {
    if (cell.kind == Cell::Kind::Missing) {
        values_.push_back(missingValue);
        return;
    }
    if (cell.kind == Cell::Kind::Number && !asCategories_) {
        ++numbers_;
        values_.push_back(cell.number);
        if (spellings_.size() <= fewValues)
            spellings_.try_emplace(cell.number, text);
        return;
    }
    if (words_++ == 0) {
        firstWord_ = text;
        firstWordLine_ = line;
    }
    auto category = categories_.find(text);
    if (category == categories_.end()) {
        if (decorated_ == categories_.size() && resemblesNumber(text))
            ++decorated_;
        firstLines_.push_back(line);
        category = categories_.emplace(text, categories_.size()).first;
    }
    wordRows_.push_back(values_.size());
    values_.push_back(static_cast<double>(category->second));
}

bool ColumnBuilder::wordsAreStrays() const {
    if (words_ == 0 || asCategories_)
        return false;
    if (asNumbers_)
        return true;
    const bool manyNumbers = spellings_.size() > fewValues;
    if (wordsAreDecoratedNumbers())
        return numbers_ > 0 || 2 * categories_.size() > words_ || categories_.size() > fewValues;
    return numbers_ >= 9 * words_ || (words_ <= 2 && numbers_ >= 3 * words_) ||
           (manyNumbers && (numbers_ > words_ || categories_.size() <= 2));
}

bool ColumnBuilder::needsSpellings() const {
    return numbers_ > 0 && words_ > 0 && !wordsAreStrays();
}

void ColumnBuilder::sortCategories(Column& column) {
    std::vector<std::pair<std::string_view, std::size_t>> sorted(categories_.begin(), categories_.end());
    std::sort(sorted.begin(), sorted.end());
    std::vector<double> rank(sorted.size());
    for (const auto& [text, number] : sorted) {
        rank[number] = static_cast<double>(column.categories.size());
        column.categories.emplace_back(text);
        column.firstLines.push_back(firstLines_[number]);
    }
    for (const std::size_t row : wordRows_)
        values_[row] = rank[static_cast<std::size_t>(values_[row])];
}

Column ColumnBuilder::finish(const std::string& file) {
    Column column{.name = name_, .missing = values_.size() - numbers_ - words_};
    if (asNumbers_ && words_ > 0) {
        column.problem =
            Error({file, firstWordLine_, name_},
                  inQuotes(firstWord_) + " is not a number. Correct it, list it in --missing, or set --decimal.");
    } else if (wordsAreStrays()) {
        const std::string remedy = wordsAreDecoratedNumbers()
                                       ? "Save plain numbers without signs or spaces, set --decimal"
                                       : "Correct it, list it in --missing";
        column.problem =
            Error({file, firstWordLine_, name_}, inQuotes(firstWord_) + " is not a number, in a column of numbers (" +
                                                     counted(words_, "such cell") + "). " + remedy +
                                                     ", or name the column in --categorical or --ignore.");
        for (const std::size_t row : wordRows_)
            values_[row] = missingValue;
    } else if (words_ > 0) {
        column.kind = ColumnKind::Categorical;
        sortCategories(column);
    }
    column.spellings = std::move(spellings_);
    column.values = std::make_shared<const std::vector<double>>(std::move(values_));
    return column;
}

void makeCategorical(Column& column) {
    const std::map<double, std::string>& spellings = column.spellings;
    std::vector<double> distinct;
    std::copy_if(column.values->begin(), column.values->end(), std::back_inserter(distinct),
                 [](double value) { return !std::isnan(value); });
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (const double value : distinct)
        column.categories.push_back(spellings.contains(value) ? spellings.at(value) : exactText(value));
    std::vector<double> numbers = *column.values;
    for (double& value : numbers)
        if (!std::isnan(value))
            value = static_cast<double>(std::lower_bound(distinct.begin(), distinct.end(), value) - distinct.begin());
    column.kind = ColumnKind::Categorical;
    column.values = std::make_shared<const std::vector<double>>(std::move(numbers));
}

} // namespace indt
