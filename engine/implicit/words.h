#pragma once

#include "implicit/network_spec.h"
#include "tree/tree.h"

// How the exact recipe spells a threshold, a value or probabilities for a network with one output.
namespace indt {

/// One of `cells` equal cells of [-1, 1].
struct Word {
    std::uint32_t cell = 0;
    std::uint32_t cells = 1;

    double centre() const { return 2 * (cell + 0.5) / cells - 1; }
    /// Whether the output, give or take `slack` cells, lies in this cell. The outer cells have no end.
    bool holds(double output, double slack) const;
};

/// Floats cannot be trusted to tell more cells apart, so a place in a longer grid takes two words.
constexpr std::size_t finestCells = 16'384;
/// Enough for a list of the most classes.
constexpr int mostPlaceBits = 12;

inline Head contentHeadOf(const Node& node) {
    return node.isLeaf() ? LeafHead : ThresholdHead;
}

/// For a split, or for a leaf with a value or with probabilities.
std::size_t wordCount(const Node& node, const Schema& schema, const NetworkSpec& spec);
void appendWords(const Node& node, const Schema& schema, const NetworkSpec& spec, std::vector<Word>& words);

/// Fills in one node's content from the outputs at its places, in order. Any outputs, NaN included, leave it valid.
class WordReader {
public:
    /// Returns whether the next place has a word too.
    bool take(double output, Node& node, const Schema& schema, const NetworkSpec& spec);

private:
    enum class Next : std::uint8_t { First, LowDigit, HighDigit };

    bool takeValue(double output, Node& node, const Schema& schema, const NetworkSpec& spec);
    bool takeShare(double output, Node& node, std::size_t classes);

    Next next_ = Next::First;
    bool lastEntry_ = false;
    std::size_t lowDigit_ = 0;
};

} // namespace indt
