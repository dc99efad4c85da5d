#pragma once

#include "base/report.h"
#include "compare/paired_difference.h"
#include "workflow/inducing.h"

namespace indt {

/// A tree of an induction, under its name.
struct Contender {
    std::string name;
    const SmallTree& small;
    const char* article = ""; ///< what goes before the name in a sentence
};

/// The "edited tree", the "small tree" or "summary", or "alternative 1" and so on. Without a number, "CART".
Contender contenderOf(const Induction& found, std::optional<std::size_t> tree);

/// What trees are compared in.
enum class Measure { Score, BalancedAccuracy, Fidelity, Cost, Auc };

/// What the search aimed at comes first. Classes are also ranked by their probabilities, so their last is the AUC.
std::vector<Measure> measuresOf(const Induction& found);
/// "accuracy", "R²" or "cost per row".
std::string nameOf(Measure measure, Task task);
/// On the held-out rows. A model that is not a summary has no fidelity.
double figureOf(Measure measure, const Scores& scores, double fidelity = missingValue);
std::string figureText(Measure measure, Task task, double figure);

/// By how much the first tree is better on the held-out rows: for a cost, what it saves.
PairedDifference leadOf(const Induction& found, const SmallTree& first, const SmallTree& second, Measure measure);
/// For each measure, says which does better, or that there is no clear difference, with the interval.
std::string verdictOn(const Induction& found, const Contender& first, const Contender& second);

/// The columns that a tree tests, alone or in pairs, those nearest the root first.
std::vector<std::string> columnsOf(const SmallTree& small);

/// Every tree beside CART and the forest, and the verdict on the best and CART.
Report reportOf(const Induction& found);
/// What the search lowers: "Brier score and errors, with the costs".
std::string lossNameOf(const Induction& found);
/// The size, if the search chose it, and the least leaf.
std::string sentencesOnChoices(const Induction& found);
/// What a whole forest scores in the verdict's measure, as the mark to aim at. Empty if that is not known.
std::string sentenceOnForest(const Induction& found);

/// What a reader of those figures should know, a sentence each.
std::vector<std::string> caveatsOf(const Induction& found, std::size_t tree = 0);

} // namespace indt
