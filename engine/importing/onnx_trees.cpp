#include "importing/onnx_trees.h"

#include "base/text.h"
#include "data/limits.h"

#include <map>

namespace indt {
namespace {

struct Entry {
    std::size_t position = 0; ///< in the lists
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
    std::vector<bool> used(count);
    for (auto& entryOfTree : flatTrees) {
        FlatTree& flat = entryOfTree.second;
        std::vector<const Entry*> entries{&lookUp(flat.entries, flat.root)}; // in the order in which they are met
        const auto enter = [&](std::int64_t node) {
            entries.push_back(&lookUp(flat.entries, node));
            return std::ssize(entries) - 1;
        };
        const auto use = [&](std::size_t at) {
            require(!used[at], "a node has two parents or lies on a cycle");
            used[at] = true;
        };
        const auto isEquality = [&](std::size_t at) { return modes[static_cast<int>(at)] == "BRANCH_EQ"; };
        forest.push_back(linkTree(flat.entries.size(), 0, [&](std::size_t entry) {
            std::size_t at = entries[entry]->position;
            use(at);
            const std::string& mode = modes[static_cast<int>(at)];
            ListedNode listed;
            if (mode == "LEAF") {
                fill.leaf(listed.content, entries[entry]->weights, flatTrees.size());
                return listed;
            }
            if (mode != "BRANCH_LEQ" && mode != "BRANCH_EQ")
                throw Unsupported("the node mode " + inQuotes(mode) + " is not supported");
            require(features[at] >= 0 && features[at] < std::int64_t{limits::modelInputs},
                    "a split's column is impossible");
            const Test asListed =
                Test::atMost(static_cast<int>(features[at]), values[at], !tracks.empty() && tracks[at] != 0);
            std::vector<double> equalTo;
            while (isEquality(at)) { // a set is a chain of such tests, which all lead to one node
                equalTo.push_back(values[at]);
                const std::size_t next = lookUp(flat.entries, falseIds[at]).position;
                if (!isEquality(next) || features[next] != features[at] || trueIds[next] != trueIds[at])
                    break;
                use(at = next);
            }
            listed.content.test = fill.split(asListed, equalTo);
            listed.yes = enter(trueIds[at]);
            listed.no = enter(falseIds[at]);
            return listed;
        }));
    }
    require(std::ranges::count(used, false) == 0, "a node cannot be reached from its tree's first node");
    return forest;
}

} // namespace indt
