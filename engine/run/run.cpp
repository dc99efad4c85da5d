#include "run/run.h"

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

Run withFit(std::shared_ptr<const TrainedForest> forest, Fit fit, int threads, const JobControl& control) {
    auto decoded = std::make_shared<const DecodedForest>(decodeForest(*fit.model, forest->schema, threads, control));
    return {std::move(forest), std::make_shared<const Fit>(std::move(fit)), std::move(decoded)};
}

} // namespace indt
