#include "implicit/words.h"

#include "tree/shares.h"

#include <algorithm>

namespace indt {
namespace {

/// A number in two words is its remainder by this, and then its quotient.
constexpr std::uint32_t wordBase = 4'096;

/// A list has an entry per class whose probability is not zero. Its first word is 3 × class + one of these.
enum Entry : std::uint32_t {
    Certain, ///< probability 1, and the end
    Inner,   ///< two words of probability follow, and then another entry
    Last,    ///< two words of probability follow
    EntryKinds
};

std::size_t cellAt(std::span<const double> outputs, std::size_t cells) {
    if (outputs.size() == 1) {
        const auto count = static_cast<double>(cells);
        const double output = std::isfinite(outputs[0]) ? outputs[0] : 0;
        return static_cast<std::size_t>(std::clamp(count * (output + 1) / 2, 0.0, count - 1));
    }
    std::size_t cell = 0;
    for (const double output : outputs.last(std::min<std::size_t>(outputs.size(), std::bit_width(cells - 1))))
        cell = 2 * cell + (output > 0 ? 1 : 0);
    return std::min(cell, cells - 1);
}

std::uint32_t highCells(std::size_t count) {
    return static_cast<std::uint32_t>((count + wordBase - 1) / wordBase);
}

/// `number` is below `count`.
void appendDigits(std::uint32_t number, std::size_t count, std::vector<Word>& words) {
    words.push_back({number % wordBase, wordBase});
    words.push_back({number / wordBase, highCells(count)});
}

std::size_t joinDigits(std::size_t low, std::span<const double> high, std::size_t count) {
    return std::min(low + wordBase * cellAt(high, highCells(count)), count - 1);
}

bool isList(const Node& node, const NetworkSpec& spec) {
    return node.isLeaf() && spec.listsShares;
}

bool isCertain(const Node& leaf) {
    return leaf.shares.empty() || (leaf.shares.size() == 1 && leaf.shares.front().probability == 1);
}

const std::vector<double>& gridOf(const Node& node, const Schema& schema) {
    return node.isLeaf() ? schema.leafLevels : schema.features[node.test.feature()].cuts;
}

bool mayLieBetweenPoints(const Node& node, const Schema& schema) {
    return node.isLeaf() ? schema.leavesBetweenLevels : schema.features[node.test.feature()].thresholdsBetweenCuts;
}

/// Even cells are the points, and odd cells the gaps.
std::uint32_t pointsAndGaps(const std::vector<double>& grid) {
    return static_cast<std::uint32_t>(2 * grid.size() - 1);
}

/// Of any word of a number on this grid.
std::size_t mostCells(const std::vector<double>& grid, bool betweenPoints) {
    if (betweenPoints && !grid.empty())
        return std::max(pointsAndGaps(grid), 2 * DoubleRange::parts);
    return grid.size() > finestCells ? std::max(wordBase, highCells(grid.size())) : grid.size();
}

/// Calls `add` with each word. A number outside the grid is spelt as the grid's end.
template <class Add>
void spellBetweenPoints(double number, const std::vector<double>& grid, const Add& add) {
    number = std::clamp(number, grid.front(), grid.back());
    const auto above = static_cast<std::uint32_t>(std::ranges::lower_bound(grid, number) - grid.begin());
    if (grid[above] == number) {
        add(Word{2 * above, pointsAndGaps(grid)});
        return;
    }
    add(Word{2 * above - 1, pointsAndGaps(grid)});
    DoubleRange range(grid[above - 1], grid[above]);
    for (bool more = true; more;) {
        const std::uint32_t part = range.partOf(number);
        range.narrowTo(part);
        more = range.plainest() != number;
        add(Word{2 * part + (more ? 1 : 0), 2 * DoubleRange::parts});
    }
}

bool takesTwoWords(const Node& node, const Schema& schema, const NetworkSpec& spec) {
    return spec.placeBits[contentHeadOf(node)] > 0 && gridOf(node, schema).size() > finestCells;
}

void appendList(const Node& leaf, std::size_t classes, std::vector<Word>& words) {
    const auto cells = static_cast<std::uint32_t>(EntryKinds * classes);
    if (isCertain(leaf)) {
        const std::uint32_t label = leaf.shares.empty() ? leaf.label() : leaf.shares.front().label;
        words.push_back({EntryKinds * label + Certain, cells});
        return;
    }
    for (const Share& share : leaf.shares) {
        words.push_back({EntryKinds * share.label + (&share == &leaf.shares.back() ? Last : Inner), cells});
        appendDigits(stepsIn(share.probability), probabilitySteps + 1, words);
    }
}

} // namespace

bool Word::holds(double output, double slack) const {
    const double place = cells * (output + 1) / 2;
    return std::isfinite(place) && (cell == 0 || place >= cell + slack) &&
           (cell + 1 == cells || place < cell + 1 - slack);
}

void Word::appendTargets(std::size_t outputs, std::vector<float>& targets) const {
    if (outputs == 1) {
        targets.push_back(static_cast<float>(centre()));
        return;
    }
    for (std::size_t bit = outputs; bit-- > 0;)
        targets.push_back(bit >= bits() ? 0 : (cell >> bit) % 2 == 1 ? 0.5F : -0.5F);
}

int binaryOutputs(Head head, const Schema& schema) {
    std::size_t cells = 0;
    if (head == ThresholdHead)
        for (const Feature& feature : schema.features)
            cells = std::max(cells, mostCells(feature.cuts, feature.thresholdsBetweenCuts));
    else if (schema.hasValueLeaves())
        cells = mostCells(schema.leafLevels, schema.leavesBetweenLevels);
    else
        cells = std::max<std::size_t>(EntryKinds * schema.classes.size(), wordBase);
    constexpr std::size_t fewestCells = 4; // one output would be read as a cell of [-1, 1]
    return static_cast<int>(std::bit_width(std::max(cells, fewestCells) - 1));
}

std::size_t wordCount(const Node& node, const Schema& schema, const NetworkSpec& spec) {
    if (isList(node, spec))
        return (schema.probabilitiesBesideClass ? 1 : 0) + (isCertain(node) ? 1 : 3 * node.shares.size());
    if (!mayLieBetweenPoints(node, schema))
        return takesTwoWords(node, schema, spec) ? 2 : 1;
    std::size_t count = 0;
    spellBetweenPoints(node.number(), gridOf(node, schema), [&](const Word&) { ++count; });
    return count;
}

void appendWords(const Node& node, const Schema& schema, const NetworkSpec& spec, std::vector<Word>& words) {
    if (isList(node, spec)) {
        if (schema.probabilitiesBesideClass)
            words.push_back({node.label(), static_cast<std::uint32_t>(schema.classes.size())});
        appendList(node, schema.classes.size(), words);
        return;
    }
    const std::vector<double>& grid = gridOf(node, schema);
    if (mayLieBetweenPoints(node, schema)) {
        spellBetweenPoints(node.number(), grid, [&](const Word& word) { words.push_back(word); });
        return;
    }
    const auto place =
        static_cast<std::uint32_t>(std::lower_bound(grid.begin(), grid.end() - 1, node.number()) - grid.begin());
    if (takesTwoWords(node, schema, spec))
        appendDigits(place, grid.size(), words);
    else
        words.push_back({place, static_cast<std::uint32_t>(grid.size())});
}

bool WordReader::take(std::span<const double> outputs, Node& node, const Schema& schema, const NetworkSpec& spec) {
    if (isList(node, spec) && schema.probabilitiesBesideClass && !hasClass_) {
        node.value = static_cast<double>(cellAt(outputs, schema.classes.size()));
        hasClass_ = true;
        return true;
    }
    if (isList(node, spec))
        return takeShare(outputs, node, schema.classes.size());
    return mayLieBetweenPoints(node, schema) ? takeValueOrGap(outputs, node, schema)
                                             : takeValue(outputs, node, schema, spec);
}

bool WordReader::takeValueOrGap(std::span<const double> outputs, Node& node, const Schema& schema) {
    if (next_ == Next::Part) {
        const auto cell = static_cast<std::uint32_t>(cellAt(outputs, std::size_t{2} * DoubleRange::parts));
        range_.narrowTo(cell / 2);
        setNumber(node, range_.plainest(), schema);
        return cell % 2 == 1;
    }
    const std::vector<double>& grid = gridOf(node, schema);
    const std::size_t cell = cellAt(outputs, pointsAndGaps(grid));
    setNumber(node, grid[cell / 2], schema);
    if (cell % 2 == 0)
        return false;
    range_ = DoubleRange(grid[cell / 2], grid[cell / 2 + 1]);
    next_ = Next::Part;
    return true;
}

bool WordReader::takeValue(std::span<const double> outputs, Node& node, const Schema& schema, const NetworkSpec& spec) {
    const std::vector<double>& grid = gridOf(node, schema);
    if (next_ == Next::HighDigit) {
        setNumber(node, grid[joinDigits(lowDigit_, outputs, grid.size())], schema);
        return false;
    }
    const bool twoWords = takesTwoWords(node, schema, spec);
    lowDigit_ = cellAt(outputs, twoWords ? wordBase : grid.size());
    setNumber(node, grid[lowDigit_], schema);
    next_ = Next::HighDigit;
    return twoWords;
}

bool WordReader::takeShare(std::span<const double> outputs, Node& node, std::size_t classes) {
    if (next_ == Next::LowDigit) {
        lowDigit_ = cellAt(outputs, wordBase);
        next_ = Next::HighDigit;
        return true;
    }
    if (next_ == Next::HighDigit) {
        const std::size_t steps = joinDigits(lowDigit_, outputs, probabilitySteps + 1);
        node.shares.back().probability = probabilityOf(std::max<std::size_t>(steps, 1));
        next_ = Next::First;
        return !lastEntry_;
    }
    const auto cell = static_cast<std::uint32_t>(cellAt(outputs, EntryKinds * classes));
    const std::uint32_t label = cell / EntryKinds;
    if (!node.shares.empty() && label <= node.shares.back().label) // only half-trained networks say so
        return false;
    node.shares.push_back({label, 1});
    lastEntry_ = cell % EntryKinds == Last;
    next_ = Next::LowDigit;
    return cell % EntryKinds != Certain;
}

} // namespace indt
