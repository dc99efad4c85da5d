#include "run/run.h"

namespace indt {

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
