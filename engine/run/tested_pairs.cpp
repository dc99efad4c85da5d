#include "run/tested_pairs.h"

namespace indt {
namespace {

bool anyTests(const Forest& trees, int feature) {
    const auto testsIt = [&](const Node& node) { return node.test.feature() == feature; };
    return std::ranges::any_of(trees, [&](const Tree& tree) { return std::ranges::any_of(tree.nodes(), testsIt); });
}

/// After that feature has gone.
void renumber(Forest& trees, int gone) {
    for (Tree& tree : trees) {
        std::vector<Node> nodes = tree.nodes();
        for (Node& node : nodes)
            if (node.test.feature() > gone)
                node.test = node.test.on(node.test.feature() - 1);
        tree = Tree(std::move(nodes));
    }
}

} // namespace

Run withTestedPairsOnly(const Run& run) {
    if (run.forest->schema.pairs.empty())
        return run;
    auto forest = std::make_shared<TrainedForest>(*run.forest);
    auto decoded = std::make_shared<DecodedForest>(run.fit ? *run.reconstruction : DecodedForest());
    Schema& schema = forest->schema;
    const auto inputs = static_cast<int>(schema.inputs());
    for (int feature = static_cast<int>(schema.features.size()) - 1; feature >= inputs; --feature) {
        if (anyTests(forest->trees, feature) || anyTests(decoded->trees, feature))
            continue;
        schema.pairs.erase(schema.pairs.begin() + (feature - inputs));
        schema.features.erase(schema.features.begin() + feature);
        forest->features.columns.erase(forest->features.columns.begin() + feature);
        renumber(forest->trees, feature);
        renumber(decoded->trees, feature);
    }
    return {forest, run.fit, run.fit ? decoded : nullptr};
}

} // namespace indt
