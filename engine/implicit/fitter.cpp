#include "implicit/fitter.h"

#include "base/error.h"
#include "base/memory.h"
#include "implicit/planning.h"

#include <algorithm>

namespace indt {

FitContext::FitContext(const FitRequest& request, const JobControl& control)
    : request(request), control(control),
      codec(request.schema, request.resume != nullptr ? request.resume->model->spec
                                                      : planNetworks(request.forest, request.schema, request.options)),
      pool(request.threads, request.forest.size()), buffers(pool.size()) {
    const double coordinateBytes = 2.0 * sizeof(float) * (codec.depth() + 1);
    requireMemory(static_cast<double>(nodeCount(request.forest)) * coordinateBytes, "This fit",
                  "Lower {trees} or {depth}."_message);
    tasks.reserve(request.forest.size());
    for (const Tree& tree : request.forest) {
        control.throwIfStopped();
        tasks.emplace_back(tree, codec, request.options.lossWeights);
    }
    if (request.resume != nullptr)
        history = request.resume->history;
}

int FitContext::ceiling(int suggested) const {
    constexpr int paperEpochs = 10'000;
    const int epochs = request.options.epochs.value_or(isExact() ? suggested : paperEpochs);
    return epochs > firstEpoch() ? epochs : firstEpoch() + epochs;
}

std::size_t FitContext::curveCapacity(std::size_t curves, int ceiling) const {
    constexpr std::size_t pointsInAll = 1'000'000;
    return std::min(static_cast<std::size_t>(ceiling) + 8, std::clamp<std::size_t>(pointsInAll / curves, 64, 20'000));
}

void FitContext::requireRoom(double copies) const {
    double floats = 0;
    for (const Head head : heads)
        floats += static_cast<double>(codec.shape(head).size());
    requireMemory(floats * copies * sizeof(float), "This fit", "Lower {trees}, {depth} or {width}."_message);
}

double FitContext::adamRate(double caution, int epoch, int since) const {
    constexpr double paperRate = 1e-3;
    constexpr double firstRate = 5e-3;
    constexpr double halvedAtEpoch = 300;
    // Adam's first steps have full size whatever the gradient, which would undo a resumed fit.
    const double warmUp = since > 0 ? std::min(1.0, (epoch - since + 1) / 50.0) : 1;
    if (!isExact())
        return warmUp * paperRate;
    const double narrowness = 32 / std::max(32.0, static_cast<double>(codec.spec().width));
    return warmUp * caution * firstRate * narrowness / (1 + epoch / halvedAtEpoch);
}

bool FitContext::classesClear(const Assessment& assessment) const {
    return std::all_of(heads.begin(), heads.end(), [&](Head head) {
        return assessment.clear[head] || codec.objective(head) == siren::Objective::SquaredError;
    });
}

bool FitContext::solveIsDue(bool classesClear, int epoch, int& nextSolve, int ceiling) const {
    const bool due = isExact() && request.solve && (epoch >= ceiling || (classesClear && epoch >= nextSolve));
    if (due)
        nextSolve = 3 * epoch + 50;
    return due;
}

Exactness FitContext::exactness(std::span<const std::size_t> exactNodes) const {
    Exactness exactness;
    for (std::size_t tree = 0; tree < exactNodes.size(); ++tree)
        exactness.add(exactNodes[tree], tasks[tree].tree());
    return exactness;
}

double firstLayerLimit(const FitContext& context) {
    // SIREN's 1/inputs would make a deep tree's neighbouring coordinates look nearly the same to the network.
    return context.isExact() ? std::max(1.0 / (context.codec.depth() + 1), 0.1) : 0;
}

LossPoint pointOf(int epoch, const Assessment& assessment, const Tree& tree) {
    return {epoch, assessment.loss, static_cast<float>(assessment.exactNodes) / static_cast<float>(tree.size())};
}

} // namespace indt
