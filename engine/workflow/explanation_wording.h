#pragma once

#include "workflow/explaining.h"

// What an explanation is of, in words.
namespace indt {

/// What contributions add up to, as in "log odds of churn".
std::string describeOutput(const ExplainedModel& model, ExplainedClass label,
                           const char* withoutClass = "each row's own answer");
/// A contribution's size, or a mean of them, with the decimals that suit the largest of those that it stands among.
std::string sizeText(const ExplainedModel& model, double size, double largest);
/// The same with a sign.
std::string contributionText(const ExplainedModel& model, double contribution, double largest);
/// A base or a total.
std::string outputText(const ExplainedModel& model, double output);

/// One sentence on the unit and one on the base.
std::vector<std::string> sentencesOnOutput(const ExplainedModel& model, ExplainedClass label);
/// A feature's name, and for a principal component its largest loading too: "PC2 (led by age)".
std::string labelOfFeature(const TrainedForest& forest, std::size_t feature);
/// What a principal component or a pair of columns is made of. Empty for a column of the data.
std::string describeDerivation(const TrainedForest& forest, std::size_t feature);
/// A sentence that names the features which are not columns of the data. Empty if there are none.
std::string sentenceOnDerivedColumns(const ExplainedModel& model);

/// A cell as the data writes it. It is empty if the cell is missing.
std::string cellText(std::span<const std::string> categories, const ValueStyle& style, double value,
                     int digits = allDigits);
/// The same for a label: short, and "missing" if it is.
std::string describeCell(const Schema& schema, std::size_t feature, double value);

} // namespace indt
