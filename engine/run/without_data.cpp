#include "run/without_data.h"

#include "base/thread_pool.h"
#include "run/class_choices.h"
#include "run/tested_pairs.h"

namespace indt {
namespace {

/// Categories may be people's names, and those of a column that no tree tests are not needed.
Dataset withoutRows(Dataset data, Schema& schema, const Forest& trees) {
    for (std::size_t input = 0; input < data.inputs.size(); ++input)
        if (!anyTreeTests(trees, static_cast<int>(input))) {
            data.inputs[input].categories.clear();
            schema.features[input].categories.clear();
            schema.features[input].sets.clear();
        }
    const auto none = std::make_shared<const std::vector<double>>();
    std::ranges::fill(data.values.columns, none);
    data.target = none;
    data.weights = data.weights ? none : nullptr;
    data.fileRows.clear();
    data.groups.clear();
    return data;
}

/// The sums are kept as distances from one row's target, which is replaced by their mean.
RowCounts aboutTheMean(RowCounts counts) {
    if (counts.rows > 0)
        counts.origin = counts.meanTarget();
    counts.offsetSum = 0;
    return counts;
}

RowSummary summaryOf(const TrainedForest& forest, const Forest& trees, int threads, const JobControl& control) {
    RowSummary summary{.all = aboutTheMean(forest.trainingCounts()),
                       .nodes = std::vector<std::vector<RowCounts>>(trees.size()),
                       .rarerOfTwo = forest.schema.classes.size() == 2 ? rarerOfTwo(*forest.data) : 0,
                       .scales = scalesOf(*forest.data, forest.schema),
                       .coverSource = forest.coverSource()};
    ThreadPool(threads, trees.size()).forEach(trees.size(), [&](std::size_t tree, std::size_t) {
        for (const RowCounts& counts : countRows(trees[tree], forest.labelled(forest.split.training), control))
            summary.nodes[tree].push_back(isSmallTree(forest.origin) ? aboutTheMean(counts)
                                                                     : RowCounts{.rows = counts.rows});
    });
    return summary;
}

Forest withCovers(const Forest& trees, const ForestCovers& covers) {
    Forest covered;
    for (const Tree& tree : trees) {
        std::vector<Node> nodes = tree.nodes();
        for (std::size_t position = 0; position < nodes.size(); ++position)
            nodes[position].cover = covers[covered.size()][position];
        covered.emplace_back(std::move(nodes));
    }
    return covered;
}

/// A run file has a grid for whatever its trees hold, so each keeps one point, which a tree has anyway.
void dropGrids(Schema& schema, const Forest& trees) {
    for (Feature& feature : schema.features) {
        feature.cuts.clear();
        feature.thresholdsBetweenCuts = false;
    }
    schema.probabilityLevels.clear();
    schema.leavesBetweenLevels = false;
    for (const Tree& tree : trees)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf())
                schema.features[node.test.feature()].cuts.assign(1, node.test.cut());
            else if (schema.hasValueLeaves())
                schema.leafLevels.assign(1, node.value);
}

} // namespace

Run withoutData(const Run& run, Side side, int threads, const JobControl& control) {
    if (run.forest->summary)
        return run;
    const Run whole = withTestedPairsOnly(withProbabilities(run, control));
    const TrainedForest& source = *whole.forest;
    const Forest& trees = whole.trees(side);
    const ForestCovers covers = coversLike(trees, source.trees, source.covers(threads, control),
                                           source.labelled(source.split.training), threads, control);
    auto forest = std::make_shared<TrainedForest>(source);
    forest->summary = std::make_shared<const RowSummary>(summaryOf(source, trees, threads, control));
    forest->trees = withCovers(trees, covers);
    forest->data = std::make_shared<const Dataset>(withoutRows(*source.data, forest->schema, trees));
    forest->split = {.method = source.split.method};
    forest->rowsInDoubt = 0;
    dropGrids(forest->schema, forest->trees);
    forest->features = forest->schema.featuresOf(forest->data->values);
    if (forest->search)
        forest->search->alternatives.clear();
    return {forest};
}

} // namespace indt
