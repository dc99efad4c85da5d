#pragma once

#include "tree/condition.h"

// Nodes in the data's own names and units.
namespace indt {

/// Enough for a threshold between two values as people write them, and too few to show the rounding of doubles.
constexpr int thresholdDigits = 10;

/// A double keeps any number that is typed with so many.
constexpr int typedDigits = 15;

enum class Branch { Yes, No };

/// "petal width" and "≤ 0.8", or "colour" and "is red". They are kept apart so that a long name can be cut short.
struct TestWording {
    std::string subject;
    std::string condition;

    std::string whole() const { return subject + " " + condition; }
};

/// What is true of the rows that take the branch.
TestWording describeTest(const Schema& schema, const Node& split, Branch branch = Branch::Yes,
                         int digits = shortDigits);
/// With all the digits that a typed threshold may have.
std::string describeCondition(const Schema& schema, Condition condition);
/// In brackets if it has an "or", so that it can stand beside an "and".
std::string bracketed(const std::string& condition);
/// A class's name, or a value. That gets more digits than were asked for if the targets differ only behind those.
std::string describePrediction(const Schema& schema, double prediction, int digits = shortDigits);
/// A class's name, with the target's if it is only a number: "survived = 1".
std::string describeClass(const Schema& schema, std::size_t label);
/// What a share of the rows with this class is a share of: "malignant", "churn" for yes or 1, or "not churn".
std::string describeOutcome(const Schema& schema, std::size_t label);
/// The same as `describePrediction` for what a leaf holds, which in a boosted tree is an addend: "+0.31".
std::string describeLeaf(const Schema& schema, double value, int digits = shortDigits);
/// Which class a tree of a boosted classifier adds to. Empty for any other tree.
std::string describeRole(const Schema& schema, std::size_t tree);
/// A split's test or a leaf's answer.
std::string describeNode(const Schema& schema, const Node& node, int digits = shortDigits);
/// The same for a text with room: a threshold has the digits that data has, and a time its seconds.
std::string describeInFull(const Schema& schema, const Node& node, int leastDigits = shortDigits);
/// The conditions on the way from the root to a node of the tree.
std::vector<std::string> describePath(const Schema& schema, const Tree& tree, NodeIndex index,
                                      int digits = shortDigits);

/// The fewest digits, at least `shortDigits`, at which two values read differently.
int digitsToTellApart(double a, double b);
/// For each node, the digits at which a leaf reads otherwise than every leaf of the tree with another value.
std::vector<int> digitsAmongLeaves(const Tree& tree);

} // namespace indt
