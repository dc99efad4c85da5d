#include "explaining/shapley_reference.h"

#include "explaining/quadrature.h"

#include <map>

namespace indt {
namespace {

struct FeatureOnPath {
    double share = 1;
    double taken = 1;
};

std::map<int, FeatureOnPath> pathTo(const Node& leaf, const Tree& tree, const Schema& schema,
                                    std::span<const double> covers, const Matrix& features, Row row) {
    std::map<int, FeatureOnPath> path;
    for (NodeIndex index = leaf.index; index > 1; index /= 2) {
        const Node& split = *tree.find(index / 2);
        const double left = leftShareOf(split, covers);
        FeatureOnPath& feature = path[split.test.feature()];
        feature.share *= index % 2 == 0 ? left : 1 - left;
        if (tree.next(split, schema, features, row).index != index)
            feature.taken = 0;
    }
    return path;
}

double integralWithout(int skipped, const std::map<int, FeatureOnPath>& path) {
    const Quadrature& rule = quadratureFor(path.size());
    double integral = 0;
    for (std::size_t at = 0; at < rule.size; ++at) {
        double product = 1;
        for (const auto& [feature, on] : path)
            if (feature != skipped)
                product *= on.share * (1 - rule.points[at]) + on.taken * rule.points[at];
        integral += rule.weights[at] * product;
    }
    return integral;
}

} // namespace

std::vector<double> referenceContributions(const Ensemble& ensemble, const ForestCovers& covers,
                                           const ModelOutput& output, const Matrix& features, Row row) {
    std::vector<double> contributions(ensemble.schema().features.size());
    for (std::size_t number = 0; number < ensemble.trees().size(); ++number) {
        const Tree& tree = ensemble.trees()[number];
        for (const Node& leaf : tree.nodes()) {
            if (!leaf.isLeaf())
                continue;
            const auto path = pathTo(leaf, tree, ensemble.schema(), covers[number], features, row);
            for (const auto& [feature, on] : path)
                contributions[feature] +=
                    output.addend(number, leaf) * (on.taken - on.share) * integralWithout(feature, path);
        }
    }
    return contributions;
}

} // namespace indt
