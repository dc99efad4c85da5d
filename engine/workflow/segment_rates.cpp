#include "workflow/segment_rates.h"

#include "run/class_choices.h"
#include "tree/segments.h"

#include <map>

namespace indt {

std::vector<SegmentRate> segmentRatesOf(const TrainedForest& forest, const Tree& tree) {
    const bool regression = forest.schema.task == Task::Regression;
    const auto positive = positiveClassOf(forest);
    const auto rateIn = [&](const RowCounts& counts, const Node& leaf) {
        if (counts.rows == 0)
            return missingValue;
        return regression ? counts.meanTarget() : counts.byClass[positive.value_or(leaf.label())] / counts.weight;
    };
    const LabelledRows heldOut = forest.labelled(forest.split.heldOut);
    std::vector<std::map<Row, Observation>> blocksAt(tree.size());
    for (const Row row : heldOut.rows) {
        const std::size_t leaf = tree.positionOf(tree.leafOf(forest.schema, forest.features, row));
        Observation& own = blocksAt[leaf][forest.split.blocks ? (*forest.split.blocks)[row] : row];
        own.weight += heldOut.weightOf(row);
        own.sum += heldOut.weightOf(row) * heldOut.target[row];
    }
    const std::vector<RowCounts> inTraining = countRows(tree, forest.labelled(forest.split.training));
    const std::vector<RowCounts> inHeldOut = countRows(tree, heldOut);

    std::vector<SegmentRate> segments;
    for (const Node* leaf : leavesByRisk(forest.schema, tree, positive)) {
        const std::size_t at = tree.positionOf(*leaf);
        std::vector<Observation> observations;
        for (const auto& [block, observation] : blocksAt[at])
            observations.push_back(observation);
        SegmentRate segment{leaf, inTraining[at].rows, rateIn(inTraining[at], *leaf), inHeldOut[at].rows};
        if (regression)
            segment.heldOutRate = meanOf(observations);
        else if (!observations.empty())
            segment.heldOutRate = rateOf(rateIn(inHeldOut[at], *leaf), effectiveCount(observations));
        segments.push_back(segment);
    }
    return segments;
}

} // namespace indt
