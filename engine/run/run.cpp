#include "run/run.h"

#include "tree/shares.h"

namespace indt {

std::size_t ImportRemarks::rowsInDoubt(const Matrix& features) const {
    if (!missingSidesLost)
        return 0;
    std::vector<bool> incomplete(features.rows());
    for (const Values& column : features.columns)
        for (std::size_t row = 0; row < incomplete.size(); ++row)
            incomplete[row] = incomplete[row] || std::isnan((*column)[row]);
    return static_cast<std::size_t>(std::ranges::count(incomplete, true));
}

CoverSource TrainedForest::coverSource() const {
    if (summary)
        return summary->coverSource;
    const auto hasCover = [](const Tree& tree) { return tree.nodes().front().cover > 0; };
    const bool own = origin == Origin::Imported && std::ranges::any_of(trees, hasCover);
    return own ? CoverSource::Model : CoverSource::TrainingRows;
}

ForestCovers TrainedForest::covers(int threads, const JobControl& control) const {
    return coversOf(trees, summary ? CoverSource::Model : coverSource(), labelled(split.training), threads, control);
}

const Fit& Run::requireFit() const {
    if (!fit)
        throw Error("This run has trees but no networks. Fit them first (indt fit), or use the original trees.");
    return *fit;
}

const Forest& Run::trees(Side side) const {
    if (side == Original)
        return forest->trees;
    requireFit();
    return reconstruction->trees;
}

bool lacksProbabilities(const TrainedForest& forest) {
    return isSmallTree(forest.origin) && forest.schema.leafKind() == LeafKind::Class;
}

Run withProbabilities(const Run& run, const JobControl& control) {
    if (!lacksProbabilities(*run.forest))
        return run;
    const LabelledRows training = run.forest->labelled(run.forest->split.training);
    auto forest = std::make_shared<TrainedForest>(*run.forest);
    forest->schema.probabilitiesBesideClass = true;
    forest->trees = {withRowShares(run.forest->trees.front(), training, control)};
    if (!run.fit)
        return {forest};
    DecodedForest decoded = *run.reconstruction;
    decoded.trees = {withRowShares(decoded.trees.front(), training, control)};
    return {forest, run.fit, std::make_shared<const DecodedForest>(std::move(decoded))};
}

Run withFit(std::shared_ptr<const TrainedForest> forest, Fit fit, int threads, const JobControl& control) {
    auto decoded = std::make_shared<const DecodedForest>(decodeForest(*fit.model, forest->schema, threads, control));
    return {std::move(forest), std::make_shared<const Fit>(std::move(fit)), std::move(decoded)};
}

} // namespace indt
