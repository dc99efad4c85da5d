#pragma once

#include "reading/table.h"

#include <map>
#include <unordered_map>

namespace indt {

/// A whole-number target with at most this many values means classification.
constexpr std::size_t fewValues = 20;

/// What is settled about a column before it is read.
struct ColumnRule {
    std::optional<ColumnKind> kind;
};

/// Collects one column's cells and settles its kind.
class ColumnBuilder {
public:
    ColumnBuilder(std::string name, std::size_t expectedRows, const ColumnRule& rule);

    void add(std::string_view text, const Cell& cell, std::size_t line);

    /// Numbers among words are categories, and their spelling was not kept: the column must be read again.
    bool needsSpellings() const;

    Column finish(const std::string& file);

private:
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    };

    bool wordsAreStrays() const;
    bool wordsAreDecoratedNumbers() const { return words_ > 0 && decorated_ == categories_.size(); }
    void sortCategories(Column& column);

    std::string name_;
    bool asCategories_;
    bool asNumbers_;
    std::vector<double> values_;
    std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>> categories_;
    std::map<double, std::string> spellings_;
    std::vector<std::size_t> wordRows_;
    std::vector<std::size_t> firstLines_;
    std::size_t numbers_ = 0;
    std::size_t words_ = 0;
    std::size_t decorated_ = 0;
    std::string firstWord_;
    std::size_t firstWordLine_ = 0;
};

/// Turns a numeric column into categories in numeric order, named as the file spells them where that is known.
void makeCategorical(Column& column);

} // namespace indt
