#pragma once

#include "formats/malformed.h"
#include "run/run.h"

namespace indt {

/// One column of the matrix that a model was trained on.
struct ModelInput {
    /// What its splits need. If it is categorical, every split but a presence test has one of `sets`, which hold
    /// codes. `categories` names the codes, if the model does; a numeric input may have them too, as ordered ones.
    Feature feature;
    bool zeroIsMissing = false;
    /// Numbers that the file says training had here: the codes, or the least and the greatest value.
    std::vector<double> seen;

    /// Returns the number of the new set.
    std::size_t addSet(CategorySet codes);
};

/// A model from elsewhere, checked, but not yet matched with any data. Its splits test positions in `inputs`, and a
/// threshold may be infinite. A class leaf has its probabilities in `shares`, unless the model is boosted.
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
    std::optional<Rotation> rotation;
    std::optional<Boosting> boosting;
    Forest trees;
    ImportRemarks remarks;

    void setInputCount(double count);
    /// The input that a split tests.
    int inputAt(double position) const;
    /// A classifier whose classes have only numbers.
    void setClassCount(double count);
    void addTree(Tree tree);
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
