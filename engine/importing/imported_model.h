#pragma once

#include "formats/malformed.h"
#include "run/run.h"

namespace indt {

/// One column of the matrix that a model was trained on.
struct ModelInput {
    /// What its splits need. If it is categorical, every split but a presence test has one of `sets`, which hold
    /// codes. `categories` names the codes, if the model does; a numeric input may have them too, as ordered ones.
    Feature feature;
    std::optional<double> missingMarker; ///< a number that it takes for a missing value
    /// Numbers that the file says training had here: the codes, or the least and the greatest value.
    std::vector<double> seen;

    /// XGBoost 3.1 to 3.3 measure the categories' names in characters and cut them in bytes. If that has spoiled them,
    /// these are their number and what is left of their text.
    std::size_t spoiledCategories = 0;
    std::string spoiledNames;

    /// Returns the number of the new set.
    std::size_t addSet(CategorySet codes);
};

/// What a node's cover sums over the rows that trained it.
enum class Covers {
    Rows,
    Weights,          ///< the rows' weights, which the file does not have
    Hessians,         ///< those times p (1 − p), for the probability p that the earlier rounds gave
    FirstRoundWeights ///< those times a hessian that is not replayed, and so tell only of the first round
};

/// A model that stopped early has more trees than its best round needs.
struct EarlyStop {
    std::size_t bestTrees = 0;
    std::optional<Rounds> ownChoice; ///< what its own predict uses, if the file shows who wrote it
};

/// What matching had to assume, because the file does not say. The check against the data tries the alternatives.
struct Guesses {
    bool columnOrder = false;

    std::size_t classesInData = 0;        ///< if the data's classes were taken for the model's own numbers
    std::vector<std::size_t> codedInputs; ///< whose categories were numbered in sorted order
};

/// A model from elsewhere, checked, but not yet matched with any data. Its splits test positions in `inputs`, and a
/// threshold may be infinite. A class leaf has its probabilities in `shares`, unless the model is boosted.
/// `matching` then says how each input follows from a column. `translation` asks each test of every category, so
/// that one-hot inputs, truth values and codes all become plain tests of categories.
struct ImportedModel {
    Task task = Task::Classification;
    std::vector<std::string> classes;
    bool classesAreCodes = false;  ///< 0, 1, …, in place of names that the file does not have
    bool leavesStateClass = false; ///< it is one tree, whose leaves have a class that need not be their likeliest
    std::vector<ModelInput> inputs;
    bool mayTakeMoreInputs = false; ///< the file does not say how many there are
    /// Lists of categories, in the order of the inputs that they belong to. The file does not say which those are.
    std::vector<std::vector<std::string>> unplacedCategories;
    /// Whether codes without names are likely to count a column's values from 0, as pandas does, and not to be them.
    bool codesCountValues = false;
    bool mayBeFromR = false; ///< whose LightGBM counts codes from 1, and gives missing cells the code 0
    Covers covers = Covers::Weights;
    bool answersAreQuantiles = false; ///< and so may miss the target further than its mean does
    std::optional<EarlyStop> earlyStop;
    std::optional<Rotation> rotation;
    std::optional<Boosting> boosting;
    Forest trees;
    ImportRemarks remarks;
    Guesses guesses;

    void setInputCount(double count);
    /// The input that a split tests.
    int inputAt(double position) const;
    /// A classifier whose classes have only numbers.
    void setClassCount(double count);
    void addTree(Tree tree);
    /// Does nothing if a split tests that input.
    void dropInput(std::size_t position);
};

/// A valid model that uses something which indt does not have.
struct Unsupported : Malformed {
    using Malformed::Malformed;
};

/// A node as a file lists it, with the positions of the children that "yes" and "no" lead to.
struct ListedNode {
    Node content;
    std::int64_t yes = 0;
    std::int64_t no = 0;
};

/// Follows `count` listed nodes from the root, and checks positions, cycles, depth and values.
Tree linkTree(std::size_t count, std::int64_t root, const std::function<ListedNode(std::size_t)>& nodeAt);

} // namespace indt
