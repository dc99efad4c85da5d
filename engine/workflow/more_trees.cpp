#include "workflow/more_trees.h"

#include "base/memory.h"
#include "base/text.h"
#include "growth/forest_trainer.h"
#include "workflow/training.h"

#include <algorithm>

namespace indt {
namespace {

ForestOptions growthLike(const TrainedForest& source, int trees) {
    ForestOptions growth = source.options;
    growth.trees = trees;
    growth.depth = depthOf(source.trees); // coordinates have no room for more
    return growth;
}

} // namespace

Forest growExtraTrees(const TrainedForest& source, int count, int threads, const JobControl& control) {
    if (count == 0)
        return {};
    if (source.origin != Origin::Grown)
        throw Error(
            "This forest was not grown here, so no more trees like its own can be grown. Set {extra-trees 0}."_message);
    if (depthOf(source.trees) == 0)
        return {};
    constexpr double withItsPages = 3;
    requireMemory(withItsPages * count * static_cast<double>(source.trees.front().bytes()), "This fit",
                  "Lower {extra-trees}."_message);
    return growForest(trainingSetOf(source, threads, control), growthLike(source, count), threads, control,
                      source.trees.size());
}

Forest growUnseenTrees(const TrainedForest& source, int extraTrees, int count, std::uint64_t seed, int threads,
                       const JobControl& control) {
    constexpr std::size_t rounds = 20;
    constexpr std::size_t firstNumber = std::size_t{1} << 32U; // far from the run's own, whatever the seed
    if (source.origin != Origin::Grown)
        throw Error("This forest was not grown here, so no more trees like its own can be grown. Grow a forest "
                    "here, and fit it with {method meta}."_message);
    const Forest extra = growExtraTrees(source, extraTrees, threads, control);
    const auto isKnown = [&](const Tree& tree) {
        const auto same = [&](const Tree& known) { return sameTree(tree, known); };
        return std::ranges::any_of(source.trees, same) || std::ranges::any_of(extra, same);
    };
    const TrainingSet set = trainingSetOf(source, threads, control);
    ForestOptions growth = growthLike(source, count);
    growth.seed = seed;
    Forest trees;
    for (std::size_t round = 0; round < rounds && growth.depth > 0; ++round) {
        growth.trees = count - static_cast<int>(trees.size());
        for (Tree& tree : growForest(set, growth, threads, control, firstNumber * (round + 1)))
            if (!isKnown(tree))
                trees.push_back(std::move(tree));
        if (std::ssize(trees) == count)
            return trees;
    }
    throw Error("The run's settings keep growing the trees that it already has, and gave only " +
                counted(trees.size(), "new one") +
                ". Ask for fewer {trees}, or fit a run with bootstrap and a greater {depth}."_message);
}

} // namespace indt
