#pragma once

#include "tree/tree.h"

#include <map>

namespace indt {

/// Rows meet one tree after another in blocks, so that both the tree and the rows stay in the cache.
constexpr std::size_t blockRows = 256;

/// A node whose test needs no branch. Each cell is first turned into a whole number, its key. A row passes if its key
/// is at most the limit, or has its bit set in the test's table. A leaf passes every row on to itself.
struct PackedNode {
    std::int64_t limit = std::numeric_limits<std::int64_t>::max();
    std::uint64_t table = 0; ///< the first of its bits, or 0 if it has none
    std::uint32_t keys = 0;  ///< where a block's keys for this test begin
    std::uint32_t left = 0;  ///< position in the tree; the right child follows it

    bool passes(std::int64_t key, const std::uint64_t* tables) const {
        const std::uint64_t bit = table == 0 ? 0 : table + static_cast<std::uint64_t>(key);
        return (static_cast<std::uint64_t>(key <= limit) | (tables[bit / 64] >> (bit % 64) & 1U)) != 0;
    }
};

/// Trees in the form in which many rows go through them fastest. Nodes keep their positions, and rows take the ways
/// that `Test::passes` gives them.
class PackedForest {
public:
    PackedForest(std::span<const Tree> trees, const Schema& schema);

    std::span<const PackedNode> nodesOf(std::size_t tree) const { return trees_[tree].nodes; }
    const std::uint64_t* tables() const { return tables_.data(); }
    std::size_t featureOf(const PackedNode& split) const { return keyColumns_[split.keys / keyStride].feature; }

    /// The keys of at most `blockRows` rows. The places of any further rows hold keys that are safe to test.
    void readKeys(const Matrix& features, std::span<const Row> rows, std::vector<std::int64_t>& keys) const;
    /// The position of the leaf of each of a block's first `leaves.size()` rows.
    void findLeaves(std::size_t tree, std::span<const std::int64_t> keys, std::span<std::uint32_t> leaves) const;

private:
    /// A cache line more than a block, so that one row's keys do not all compete for the same places in the cache.
    static constexpr std::size_t keyStride = blockRows + 8;

    /// One way to read a feature. A missing cell gets a key that settles its side.
    struct KeyColumn {
        std::size_t feature = 0;
        bool missingLeft = false;
        std::optional<double> categories; ///< how many, if it is read as categories
    };

    struct PackedTree {
        std::vector<PackedNode> nodes;
        int depth = 0;
        int crowdedLevels = 0; ///< from the root, those in which few rows have reached a leaf
        bool hasTables = false;
    };

    PackedNode packSplit(const Node& split, const Schema& schema);
    std::uint64_t tableOf(const Test& test, const Feature& column);

    template <bool HasTables>
    void descend(const PackedTree& tree, const std::int64_t* keys, std::span<std::uint32_t> leaves) const;

    std::vector<PackedTree> trees_;
    std::vector<KeyColumn> keyColumns_;
    std::vector<int> keyColumnAt_;                         ///< by feature and way of reading; -1 until a test needs it
    std::vector<std::uint64_t> tables_{0};                 ///< a bit per key
    std::map<std::pair<int, int>, std::uint64_t> tableAt_; ///< by feature and set, or -1 for single categories
};

} // namespace indt
