#include "formats/onnx_trees.h"

#include "base/text.h"
#include "data/limits.h"
#include "formats/safetensors.h"

namespace indt {
namespace {

struct Entry {
    std::size_t position = 0; ///< in the lists
    bool used = false;
    std::vector<LeafWeight> weights;
};

using Entries = std::map<std::int64_t, Entry>;

struct FlatTree {
    std::int64_t root = 0;
    Entries entries;
};

template <class Map>
auto& lookUp(Map& map, std::int64_t id) {
    const auto found = map.find(id);
    if (found == map.end())
        throw Malformed("it refers to the id " + std::to_string(id) + ", which no tree or node has");
    return found->second;
}

std::map<std::int64_t, FlatTree> indexNodes(const Attributes& attributes, const std::string& prefix,
                                            std::size_t count) {
    std::map<std::int64_t, FlatTree> trees;
    const auto treeIds = attributes.ints("nodes_treeids", count);
    const auto nodeIds = attributes.ints("nodes_nodeids", count);
    for (std::size_t at = 0; at < count; ++at) {
        FlatTree& tree = trees.try_emplace(treeIds[at], FlatTree{nodeIds[at]}).first->second;
        require(tree.entries.emplace(nodeIds[at], Entry{at}).second, "two nodes have the same id");
        require(trees.size() <= limits::trees, "it has more than 10,000 trees");
    }
    const std::vector<double> weights = attributes.reals(prefix + "_weights");
    const auto leafTrees = attributes.ints(prefix + "_treeids", weights.size());
    const auto leafNodes = attributes.ints(prefix + "_nodeids", weights.size());
    const auto outputs = attributes.ints(prefix + "_ids", weights.size());
    for (std::size_t at = 0; at < weights.size(); ++at) {
        require(std::isfinite(weights[at]), "a leaf's weight is not a number");
        lookUp(lookUp(trees, leafTrees[at]).entries, leafNodes[at]).weights.push_back({outputs[at], weights[at]});
    }
    return trees;
}

} // namespace

Forest readTrees(const Attributes& attributes, const std::string& prefix, const NodeFiller& fill) {
    const auto& modes = attributes["nodes_modes"].strings();
    const auto count = static_cast<std::size_t>(modes.size());
    const std::vector<double> values = attributes.reals("nodes_values");
    require(count > 0 && values.size() == count, "its list nodes_values has the wrong length");
    const auto features = attributes.ints("nodes_featureids", count);
    const auto trueIds = attributes.ints("nodes_truenodeids", count);
    const auto falseIds = attributes.ints("nodes_falsenodeids", count);
    const char* tracksName = "nodes_missing_value_tracks_true";
    const auto tracks = attributes.ints(tracksName, attributes[tracksName].ints().empty() ? 0 : count);

    auto flatTrees = indexNodes(attributes, prefix, count);
    Forest forest;
    for (auto& [id, flat] : flatTrees) {
        std::vector<Node> nodes(1);
        std::vector<std::int64_t> ids{flat.root};
        for (std::size_t next = 0; next < nodes.size(); ++next) {
            Entry& entry = lookUp(flat.entries, ids[next]);
            require(!std::exchange(entry.used, true), "a node has two parents or lies on a cycle");
            const std::size_t at = entry.position;
            const std::string& mode = modes[static_cast<int>(at)];
            if (mode == "LEAF") {
                fill.leaf(nodes[next], entry.weights, flatTrees.size());
                continue;
            }
            if (mode != "BRANCH_LEQ" && mode != "BRANCH_EQ")
                throw Malformed("the node mode " + inQuotes(mode) + " is not supported");
            const NodeIndex index = nodes[next].index;
            require(depthOf(index) < limits::depth, "a tree is deeper than 62");
            require(features[at] >= 0 && features[at] < std::int64_t{limits::columns},
                    "a split's column is impossible");
            require(values[at] > -presenceCut, "a threshold is not a number");
            nodes[next] = {index, static_cast<int>(features[at]), !tracks.empty() && tracks[at] != 0, values[at]};
            fill.split(nodes[next], mode == "BRANCH_EQ");
            nodes.insert(nodes.end(), {Node{2 * index}, Node{2 * index + 1}});
            ids.insert(ids.end(), {trueIds[at], falseIds[at]});
        }
        require(nodes.size() == flat.entries.size(), "a node cannot be reached from its tree's first node");
        forest.emplace_back(std::move(nodes));
    }
    return forest;
}

} // namespace indt
