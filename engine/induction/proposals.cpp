#include "induction/proposals.h"

#include "fitting/fit.h"

namespace indt {
namespace {

/// The levels that so many leaves need.
int levelsFor(std::size_t leaves) {
    return static_cast<int>(std::bit_width(leaves - 1));
}

BinTest randomTest(const SearchSet& set, std::span<const Row> rows, Random& random) {
    const int feature = set.usable[random.below(set.usable.size())];
    const SearchSet::Column& column = set.columns[feature];
    const Bin bin = set.binned.bins[feature][rows[random.below(rows.size())]];
    if (bin == column.missingBin() || column.finiteCuts == 0)
        return {feature, column.finiteCuts};
    return {feature, std::min<Bin>(bin, column.finiteCuts - 1), column.hasMissing && random.below(2) == 0};
}

/// Each part's index in the tree. In a trimmed sketch, parents stand before their children.
std::vector<NodeIndex> indicesOf(const Sketch& sketch) {
    std::vector<NodeIndex> indices(sketch.parts.size(), 1);
    for (std::size_t at = 0; at < indices.size(); ++at)
        if (const Sketch::Part& part = sketch.parts[at]; !part.isLeaf())
            for (const std::size_t side : {0, 1})
                indices[part.children[side]] = 2 * indices[at] + side;
    return indices;
}

std::span<Row> rowsAt(const Sketch& sketch, NodeIndex node, Polisher& polisher) {
    std::span<Row> rows = polisher.allRows();
    const Sketch::Part* part = sketch.parts.data();
    for (auto below = static_cast<unsigned>(depthOf(node)); below-- > 0;) {
        const std::size_t side = (node >> below) % 2;
        rows = polisher.partition(part->test, rows)[side];
        part = &sketch.parts[part->children[side]];
    }
    return rows;
}

} // namespace

std::size_t favouredRank(std::size_t count, Random& random) {
    const double draw = random.unit();
    return static_cast<std::size_t>(draw * draw * static_cast<double>(count));
}

Sketch proposeRestart(Polisher& polisher, Random& random) {
    Sketch sketch;
    const TreeSize size = polisher.size();
    polisher.grow(sketch, 0, 1, polisher.allRows(), std::min(size.depth, levelsFor(size.leaves) + 1), &random);
    return sketch;
}

Sketch proposeMutation(Sketch parent, Polisher& polisher, Random& random) {
    const Pins& pins = polisher.set().pins;
    const std::vector<NodeIndex> indices = indicesOf(parent);
    std::vector<int> changeable;
    for (int at = 0; at < std::ssize(parent.parts); ++at) {
        const bool isTop = at == 0 || pins.has(indices[at] / 2);
        if ((isTop || parent.leavesBelow(at) > 2) && !pins.has(indices[at])) // polishing would undo a lower change
            changeable.push_back(at);
    }
    if (changeable.empty())
        return parent;
    const int at = changeable[random.below(changeable.size())];
    const NodeIndex node = indices[at];
    const std::span<Row> rows = rowsAt(parent, node, polisher);
    if (rows.empty())
        return parent;
    const BinTest test = randomTest(polisher.set(), rows, random);
    const int room = polisher.size().depth - depthOf(node) - 1;
    const int levels = std::min(room, std::max(1, levelsFor(parent.leavesBelow(at))));
    parent.split(at, test);
    const auto sides = polisher.partition(test, rows);
    for (const std::size_t side : {0, 1})
        polisher.grow(parent, parent.parts[at].children[side], 2 * node + side, sides[side], levels);
    return parent;
}

NetworkProposer::NetworkProposer(const Elite& elite, const SearchSet& set, std::uint64_t seed, int threads,
                                 const JobControl& control)
    : set_(set) {
    // Enough for most features and rough thresholds. A closer fit costs more than its proposals gain.
    constexpr int epochs = 120;
    constexpr int width = 32;
    const auto [trees, own] = treesOf(elite.members(), std::make_shared<const Schema>(set.binned.schema));
    schema_ = *own;
    // Polishing sets the answers anew, and knows only the grids' cuts, so one word for each node is enough.
    schema_.vote = Vote::Majority;
    schema_.leavesBetweenLevels = false;
    for (int at = 0; at < std::ssize(schema_.features); ++at) {
        schema_.features[at].thresholdsBetweenCuts = false;
        if (!std::ranges::binary_search(set.usable, at))
            schema_.features[at].cuts.clear();
    }
    const FitOptions options{.method = Method::Shared, .epochs = epochs, .width = width};
    const Fit fit = fitNetworks(
        {.forest = trees, .schema = schema_, .options = options, .seed = seed, .threads = threads, .solve = false},
        {control.stop});
    model_ = fit.model;
    space_.emplace(*model_, schema_);
    // Measured against polishing: the shifts of a tree's code, and the passes over a node.
    const std::size_t outputs = schema_.features.size() + schema_.classes.size();
    work_ = fit.epochs * (trees.size() * 12'000 + nodeCount(trees) * (600 + 6 * outputs));
}

Sketch NetworkProposer::propose(Random& random) const {
    constexpr double leastNoise = 0.05;
    constexpr double mostNoise = 0.3;
    const Code from = space_->codeOf(favouredRank(space_->trees(), random));
    const Code towards = space_->codeOf(random.below(space_->trees()));
    const Code mixed = between(from, towards, random.unit() / 2);
    const double noise = std::lerp(leastNoise, mostNoise, random.unit());
    return sketchOf(space_->decode(space_->jittered(mixed, noise, random)), schema_, set_);
}

} // namespace indt
