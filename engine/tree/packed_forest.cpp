#include "tree/packed_forest.h"

#include "base/digits.h"

#include <array>

namespace indt {
namespace {

// The keys of a column of categories. A test of categories has the first as its limit.
constexpr std::int64_t passingKey = 0;
constexpr std::int64_t failingKey = 1; ///< also that of an unseen category
constexpr std::int64_t firstCategoryKey = 2;

/// Stepping every row is cheaper than sorting out those that have arrived, until the tree thins out.
int crowdedLevelsOf(const Tree& tree) {
    constexpr int always = 6;
    const int filled = static_cast<int>(std::bit_width(tree.leaves()));
    return tree.depth() <= always + 2 ? tree.depth() : std::min(tree.depth(), std::max(always, filled - 2));
}

template <bool HasTables>
std::uint32_t nextPosition(const PackedNode& node, const std::uint64_t* tables, const std::int64_t* keys,
                           std::size_t row) {
    const std::int64_t key = (keys + node.keys)[row];
    const bool passes = HasTables ? node.passes(key, tables) : key <= node.limit;
    return node.left + static_cast<std::uint32_t>(!passes);
}

/// So many rows take each level together, so that the waits for their nodes overlap.
constexpr std::size_t together = 16;
static_assert(blockRows % together == 0);

/// Inlined, this loop would lose its registers to the caller's.
template <bool HasTables>
[[gnu::noinline]] std::array<std::uint32_t, together>
descendTogether(const PackedNode* nodes, const std::uint64_t* tables, const std::int64_t* keys, int levels) {
    std::array<std::uint32_t, together> positions{};
    for (int level = 0; level < levels; ++level)
        for (std::size_t row = 0; row < together; ++row)
            positions[row] = nextPosition<HasTables>(nodes[positions[row]], tables, keys, row);
    return positions;
}

} // namespace

PackedForest::PackedForest(std::span<const Tree> trees, const Schema& schema)
    : keyColumnAt_(4 * schema.features.size(), -1) {
    for (const Tree& tree : trees) {
        PackedTree& packed = trees_.emplace_back();
        packed.depth = tree.depth();
        packed.crowdedLevels = crowdedLevelsOf(tree);
        packed.nodes.reserve(tree.size());
        for (const Node& node : tree.nodes()) {
            const auto position = static_cast<std::uint32_t>(packed.nodes.size());
            packed.nodes.push_back(node.isLeaf() ? PackedNode{.left = position} : packSplit(node, schema));
            packed.hasTables = packed.hasTables || packed.nodes.back().table != 0;
        }
    }
}

PackedNode PackedForest::packSplit(const Node& split, const Schema& schema) {
    const Test& test = split.test;
    const auto feature = static_cast<std::size_t>(test.feature());
    const bool categories = test.kind() == Test::Kind::IsCategory || test.kind() == Test::Kind::InSet;
    int& column = keyColumnAt_[4 * feature + (categories ? 2 : 0) + (test.missingLeft() ? 1 : 0)];
    if (column < 0) {
        column = static_cast<int>(keyColumns_.size());
        keyColumns_.push_back({feature, test.missingLeft()});
        if (categories)
            keyColumns_.back().categories = static_cast<double>(schema.features[feature].categories.size());
    }
    return {.limit = categories ? passingKey : ordinalOf(test.cut()),
            .table = categories ? tableOf(test, schema.features[feature]) : 0,
            .keys = static_cast<std::uint32_t>(static_cast<std::size_t>(column) * keyStride),
            .left = static_cast<std::uint32_t>(split.left)};
}

std::uint64_t PackedForest::tableOf(const Test& test, const Feature& column) {
    // A column's tests of single categories share one table with one bit set, and each begins at its own place in it.
    const bool single = test.kind() == Test::Kind::IsCategory;
    const std::size_t count = column.categories.size();
    const auto [entry, isNew] =
        tableAt_.try_emplace({test.feature(), single ? -1 : static_cast<int>(test.set())}, 64 * tables_.size());
    const std::uint64_t first = entry->second;
    if (isNew) {
        tables_.resize(tables_.size() + (firstCategoryKey + (single ? 2 : 1) * count) / 64 + 1);
        const CategorySet members = single ? CategorySet{static_cast<std::uint32_t>(count)} : test.categories(column);
        for (const std::uint32_t member : members) {
            const std::uint64_t bit = first + firstCategoryKey + member;
            tables_[bit / 64] |= std::uint64_t{1} << (bit % 64);
        }
    }
    return single ? first + count - test.category() : first;
}

void PackedForest::readKeys(const Matrix& features, std::span<const Row> rows, std::vector<std::int64_t>& keys) const {
    using Limits = std::numeric_limits<std::int64_t>;
    keys.resize(std::max<std::size_t>(keyColumns_.size(), 1) * keyStride);
    for (std::size_t at = 0; at < keyColumns_.size(); ++at) {
        const KeyColumn& column = keyColumns_[at];
        const std::vector<double>& cells = *features.columns[column.feature];
        std::int64_t* own = &keys[at * keyStride];
        if (column.categories) {
            const std::int64_t missing = column.missingLeft ? passingKey : failingKey;
            for (const Row row : rows) {
                const bool known = cells[row] >= 0 && cells[row] < *column.categories;
                const std::int64_t otherwise = std::isnan(cells[row]) ? missing : failingKey;
                *own++ = known ? firstCategoryKey + static_cast<std::int64_t>(cells[row]) : otherwise;
            }
        } else {
            const std::int64_t missing = column.missingLeft ? Limits::min() : Limits::max();
            for (const Row row : rows)
                *own++ = std::isnan(cells[row]) ? missing : ordinalOf(cells[row]);
        }
    }
}

template <bool HasTables>
void PackedForest::descend(const PackedTree& tree, const std::int64_t* keys, std::span<std::uint32_t> leaves) const {
    const PackedNode* nodes = tree.nodes.data();
    const std::uint64_t* tables = tables_.data();
    for (std::size_t first = 0; first < leaves.size(); first += together) {
        const auto positions = descendTogether<HasTables>(nodes, tables, keys + first, tree.crowdedLevels);
        if (first + together <= leaves.size())
            std::ranges::copy(positions, &leaves[first]);
        else
            std::copy_n(positions.begin(), leaves.size() - first, &leaves[first]);
    }
    if (tree.crowdedLevels == tree.depth)
        return;
    std::array<std::uint16_t, blockRows> moving{};
    std::iota(moving.begin(), moving.end(), 0);
    for (std::size_t count = leaves.size(); count > 0;) {
        std::size_t moved = 0;
        for (const std::uint16_t row : std::span(moving).first(count)) {
            const std::uint32_t from = leaves[row];
            leaves[row] = nextPosition<HasTables>(nodes[from], tables, keys, row);
            moving[moved] = row;
            moved += leaves[row] == from ? 0 : 1;
        }
        count = moved;
    }
}

void PackedForest::findLeaves(std::size_t tree, std::span<const std::int64_t> keys,
                              std::span<std::uint32_t> leaves) const {
    if (trees_[tree].hasTables)
        descend<true>(trees_[tree], keys.data(), leaves);
    else
        descend<false>(trees_[tree], keys.data(), leaves);
}

} // namespace indt
