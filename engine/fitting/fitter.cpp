#include "fitting/fitter.h"

#include "base/memory.h"
#include "implicit/decoding.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

/// A resumed model keeps its own form, whichever release chose it.
NetworkPlan planFor(const FitRequest& request) {
    NetworkPlan plan = planNetworks(request.forest, request.schema, request.options);
    if (request.resume == nullptr)
        return plan;
    const ImplicitForest& model = *request.resume->model;
    plan.spec = model.spec;
    for (std::size_t tree = 0; tree < model.size(); ++tree)
        if (model.shared || model.pagesOf(tree) > 0)
            plan.pages[tree] = model.shared ? model.shared->pages : model.pagesOf(tree);
    return plan;
}

std::size_t floatsPerPage(const Codec& codec) {
    std::size_t floats = 0;
    for (const Head head : heads)
        floats += codec.shape(head).size();
    return floats;
}

} // namespace

FitContext::FitContext(const FitRequest& request, const JobControl& control)
    : request(request), control(control), plan(planFor(request)), codec(request.schema, plan.spec),
      pool(request.threads, std::reduce(plan.pages.begin(), plan.pages.end(), request.extraTrees.size())),
      buffers(pool.size()) {
    control.throwIfStopped();
}

int FitContext::ceiling(int suggested) const {
    constexpr int paperEpochs = 10'000;
    const int epochs = request.options.epochs.value_or(isExact() ? suggested : paperEpochs);
    return epochs > firstEpoch() ? epochs : firstEpoch() + epochs;
}

void FitContext::requireRoom(double copies) const {
    requireMemory(static_cast<double>(floatsPerPage(codec)) * copies * sizeof(float), "This fit",
                  "Lower {trees}, {depth} or {width}."_message);
}

std::size_t FitContext::waveEnd(std::size_t first) const {
    constexpr std::size_t mostFloats = std::size_t{1} << 24U;
    constexpr std::size_t mostDecodingWork = 4'000'000'000; // nodes × a page's weights: a fifth of a second
    const std::size_t fullTree = (std::size_t{1} << static_cast<unsigned>(codec.depth())) * 2 - 1;
    const std::size_t floats = floatsPerPage(codec);
    std::size_t pages = 0;
    std::size_t nodes = 0;
    for (std::size_t tree = first; tree < plan.pages.size(); ++tree) {
        pages += plan.pages[tree];
        nodes += std::min(fullTree, nodeBudget(plan.spec, plan.pages[tree]));
        if (tree > first && (pages * floats > mostFloats || nodes * floats > mostDecodingWork))
            return tree;
    }
    return plan.pages.size();
}

std::vector<PageTask> FitContext::tasksOf(std::size_t first, std::size_t end) {
    const double inputBytes = 2.0 * sizeof(float) * static_cast<double>(codec.coordinateSize());
    requireMemory(static_cast<double>(nodeCount(std::span(request.forest).subspan(first, end - first))) * inputBytes,
                  "This fit", "Lower {trees} or {depth}."_message);
    std::vector<std::vector<PageTask>> byTree(end - first);
    pool.forEach(byTree.size(), [&](std::size_t at, std::size_t) {
        JobControl{request.abandon}.throwIfStopped();
        byTree[at] =
            PageTask::of(request.forest[first + at], plan.pages[first + at], codec, request.options.lossWeights);
    });
    std::vector<PageTask> tasks;
    for (std::vector<PageTask>& pages : byTree)
        std::ranges::move(pages, std::back_inserter(tasks));
    return tasks;
}

std::size_t curveCapacity(std::size_t curves, int ceiling) {
    constexpr std::size_t pointsInAll = 1'000'000;
    return std::min(static_cast<std::size_t>(ceiling) + 8, std::clamp<std::size_t>(pointsInAll / curves, 64, 20'000));
}

Outcome outcomeOf(const History& history, Exactness beforeSolve) {
    Outcome outcome{.beforeSolve = beforeSolve, .exact = true};
    double started = 0;
    for (const Curve& curve : history.curves) {
        outcome.exact &= !curve.points().empty() && curve.points().back().exactShare == 1;
        if (curve.points().empty())
            continue;
        outcome.loss += curve.points().back().total();
        ++started;
    }
    outcome.loss /= std::max(started, 1.0);
    return outcome;
}

} // namespace indt
