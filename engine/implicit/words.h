#pragma once

#include "implicit/double_range.h"
#include "implicit/network_spec.h"
#include "tree/tree.h"

// How the exact recipe spells a threshold, a value or probabilities for a network with one output. A word is one of
// equal cells of that output, and a node's words stand at its places 0, 1, 2 and so on.
//
// - A point of a grid is one word, or two if the grid is very long.
// - Where numbers may also lie between the points, the first word has a cell for each point and one for each gap.
//   After a gap, each further word picks a part of it, and says whether another word follows.
// - Probabilities are a list, with an entry per class. A small tree's leaf has a word for its class before that.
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
/// Enough for any number between two points of a grid.
constexpr int placeBitsBetweenPoints = std::bit_width(DoubleRange::mostNarrowings);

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
    enum class Next : std::uint8_t { First, LowDigit, HighDigit, Part };

    bool takeValue(double output, Node& node, const Schema& schema, const NetworkSpec& spec);
    bool takeValueOrGap(double output, Node& node, const Schema& schema);
    bool takeShare(double output, Node& node, std::size_t classes);

    Next next_ = Next::First;
    bool hasClass_ = false;
    bool lastEntry_ = false;
    std::size_t lowDigit_ = 0;
    DoubleRange range_;
};

} // namespace indt
