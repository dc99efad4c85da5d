#pragma once

#include "implicit/double_range.h"
#include "implicit/network_spec.h"
#include "tree/tree.h"

// How the exact recipe spells a threshold, a value or probabilities for a network. A word is one of so many
// cells, and a node's words stand at its places 0, 1, 2 and so on. A network gives a word either by one output, which
// lies in one of equal cells of [-1, 1], or in binary, by the signs of an output for each bit.
//
// - A point of a grid is one word, or two if the grid is very long.
// - Where numbers may also lie between the points, the first word has a cell for each point and one for each gap.
//   After a gap, each further word picks a part of it, and says whether another word follows.
// - Probabilities are a list, with an entry per class. A small tree's leaf has a word for its class before that.
namespace indt {

struct Word {
    std::uint32_t cell = 0;
    std::uint32_t cells = 1;

    double centre() const { return 2 * (cell + 0.5) / cells - 1; }
    /// Whether the output, give or take `slack` cells, lies in this cell. The outer cells have no end.
    bool holds(double output, double slack) const;
    /// The bits that tell its cells apart.
    std::size_t bits() const { return std::bit_width(cells - 1); }
    /// What the outputs are trained towards: the cell's centre for one, and for more ±½ for each bit, highest first.
    /// Outputs before the word's own bits are not read, and have the target 0.
    void appendTargets(std::size_t outputs, std::vector<float>& targets) const;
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

/// The outputs with which a network can give, in binary, any word of any tree with this schema.
int binaryOutputs(Head head, const Schema& schema);

/// Fills in one node's content from the outputs at its places, in order. Any outputs, NaN included, leave it valid.
class WordReader {
public:
    /// Returns whether the next place has a word too.
    bool take(std::span<const double> outputs, Node& node, const Schema& schema, const NetworkSpec& spec);

private:
    enum class Next : std::uint8_t { First, LowDigit, HighDigit, Part };

    bool takeValue(std::span<const double> outputs, Node& node, const Schema& schema, const NetworkSpec& spec);
    bool takeValueOrGap(std::span<const double> outputs, Node& node, const Schema& schema);
    bool takeShare(std::span<const double> outputs, Node& node, std::size_t classes);

    Next next_ = Next::First;
    bool hasClass_ = false;
    bool lastEntry_ = false;
    std::size_t lowDigit_ = 0;
    DoubleRange range_;
};

} // namespace indt
