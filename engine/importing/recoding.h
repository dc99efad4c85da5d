#pragma once

#include "data/dataset.h"

// Changes to a column that bring it into the form in which a model was trained on it.
namespace indt {

/// A column of a dataset that is being matched with a model.
struct ColumnRef {
    InputColumn& column;
    Values& values;
};

/// Renumbers a categorical column so that these names come first, in their order, though in the data's spelling.
/// Returns how many of them the data has. Throws if two differ only by blanks around them, which reading drops.
std::size_t recode(ColumnRef data, std::vector<std::string> names);
/// Categories such as 007 become the numbers that they spell. False, and no change, if one spells none.
bool makeNumeric(ColumnRef data, DecimalMark decimal);
/// Throws for a column of many amounts or dates, since the texts that would be its categories are gone.
void requireKnownTexts(const InputColumn& column, const std::vector<double>& values);

/// A numeric column's values become categories, in ascending order.
void makeCategorical(ColumnRef data);
/// The same without their fractions, as the libraries read a category's code: 1.5 is 1.
void makeWholeCodes(ColumnRef data);

/// Whether every category is True or False.
bool holdsTruthValues(const InputColumn& column);

} // namespace indt
