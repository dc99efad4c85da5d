#pragma once

#include "views/density.h"
#include "workflow/effects.h"

namespace indt {

/// A split that tests a feature, alone or in a sum.
struct TestingNode {
    std::size_t tree = 0;
    NodeIndex index = 1;
    double reach = 0;  ///< its share of its tree's cover
    double gap = 0;    ///< the mean output on its yes side less that on its no side; among classes, the widest
    double effect = 0; ///< how far it moves the output, on average over the whole cover
};

/// What a model does with one feature: how its output follows it, and where its trees test it.
struct ColumnStory {
    std::shared_ptr<const Effects> effects;
    Dependence dependence;
    std::array<Density, 2> densities; ///< by `Tails`
    std::vector<TestingNode> nodes;   ///< those of most effect, which come first
    std::size_t allNodes = 0;
    std::size_t trees = 0; ///< that have any

    const Feature& feature() const { return effects->model->schema().features[dependence.feature]; }
    const Density& density(Tails tails) const { return densities[static_cast<std::size_t>(tails)]; }
};

ColumnStory columnStoryOf(std::shared_ptr<const Effects> effects, std::size_t feature, int threads,
                          const JobControl& control = {});

/// "212 nodes in 98 trees test age."
std::string describeNodes(const ColumnStory& story);

} // namespace indt
