#include "fitting/page_fitter.h"

#include <algorithm>
#include <numeric>

namespace indt {

PageFitter::PageFitter(FitContext& context, History& history, ImplicitForest model, Options options)
    : context_(context), history_(history), model_(std::move(model)), options_(std::move(options)),
      mostEpochs_(options_.firstEpoch) {
    history.curves.resize(context.request.forest.size());
    openWave();
}

int PageFitter::epoch() const {
    int most = mostEpochs_;
    for (const auto& trainer : trainers_)
        most = std::max(most, trainer->epoch());
    return most;
}

void PageFitter::openWave() {
    const Forest& forest = context_.request.forest;
    const std::size_t end = context_.waveEnd(nextTree_);
    std::vector<PageTask> tasks = context_.tasksOf(nextTree_, end);
    context_.requireRoom(5.0 * static_cast<double>(tasks.size()));
    trainers_.resize(tasks.size());
    pageWork_.clear();
    const auto nodes = static_cast<double>(nodeCount(forest));
    std::vector<PageId> ids;
    for (; nextTree_ < end; ++nextTree_) {
        const std::size_t pages = context_.plan.pages[nextTree_];
        wave_.push_back({nextTree_, std::span(trainers_).subspan(ids.size(), pages)});
        for (std::size_t page = 0; page < pages; ++page)
            ids.push_back({nextTree_, page});
        pageWork_.resize(ids.size(),
                         static_cast<double>(forest[nextTree_].size()) / static_cast<double>(pages) / nodes);
    }
    largestFirst_.resize(tasks.size());
    std::iota(largestFirst_.begin(), largestFirst_.end(), 0);
    std::ranges::stable_sort(largestFirst_, std::greater(), [&](std::size_t at) { return tasks[at].samples(); });
    context_.pool.forEach(tasks.size(), [&](std::size_t at, std::size_t worker) {
        JobControl{context_.request.abandon}.throwIfStopped();
        NetworkSet networks = options_.start(ids[at], tasks[at], context_.buffers[worker]);
        Curve curve = history_.curves[ids[at].tree];
        curve.allow(curveCapacity(std::max(forest.size(), tasks.size()), options_.training.ceiling));
        trainers_[at].emplace(std::move(tasks[at]), std::move(networks), std::move(curve), context_.plan.spec,
                              options_.training);
    });
    pageProgress_.assign(tasks.size(), 0);
    target_ = options_.firstEpoch;
}

void PageFitter::trainPage(std::size_t page, std::size_t worker) {
    PageTrainer& trainer = *trainers_[page];
    trainer.advance(target_, context_.buffers[worker], context_.control, [&] {
        // In steps, since threads that add to one number after every epoch slow each other down.
        if (const double gained = trainer.progress() - pageProgress_[page]; gained > 0.01 || trainer.isDone()) {
            pageProgress_[page] += gained;
            progress_ += gained * pageWork_[page];
        }
        if (worker == 0)
            context_.control.report(options_.phase, progress_);
    });
}

bool PageFitter::advance(int epochs) {
    if (wave_.empty())
        openWave();
    target_ = std::min(target_ + epochs, options_.training.ceiling);
    context_.pool.forEach(trainers_.size(),
                          [&](std::size_t at, std::size_t worker) { trainPage(largestFirst_[at], worker); });
    context_.control.report(options_.phase, progress_);
    if (std::ranges::any_of(trainers_, [](const auto& trainer) { return !trainer->isDone(); }))
        return true;
    const std::size_t first = wave_.front().tree;
    closeWave();
    const auto& onTreeFinished = context_.request.onTreeFinished;
    if (nextTree_ == model_.size())
        return false;
    if (onTreeFinished)
        context_.pool.forEach(nextTree_ - first,
                              [&](std::size_t at, std::size_t) { onTreeFinished(model_, first + at); });
    return true;
}

void PageFitter::store(WaveTree& member) {
    if (member.settled)
        return;
    member.settled = std::ranges::all_of(member.pages, [](const auto& trainer) { return trainer->isDone(); });
    Pages pages;
    std::vector<const Curve*> curves;
    for (auto& trainer : member.pages) {
        pages.push_back(member.settled ? trainer->takeNetworks() : trainer->networks());
        curves.push_back(&trainer->curve());
    }
    history_.curves[member.tree] = meanOf(curves);
    if (model_.shared)
        model_.shared->codes[member.tree] = std::make_shared<const Code>(model_.shared->codeFor(pages));
    else
        model_.trees[member.tree] = std::make_shared<const Pages>(std::move(pages));
}

void PageFitter::closeWave() {
    const Forest& forest = context_.request.forest;
    std::vector<std::size_t> exactBefore(wave_.size());
    std::vector<std::size_t> exactAfter(wave_.size());
    context_.pool.forEach(wave_.size(), [&](std::size_t at, std::size_t) {
        store(wave_[at]);
        std::vector<Fault> faults;
        std::vector<Fault> unsolved;
        for (const auto& trainer : wave_[at].pages) {
            std::ranges::copy(trainer->faultsBeforeSolve(), std::back_inserter(faults));
            std::ranges::copy(trainer->faultsAfterSolve(), std::back_inserter(unsolved));
        }
        exactBefore[at] = exactNodesDespite(faults, forest[wave_[at].tree], model_.spec.depth);
        exactAfter[at] = exactNodesDespite(unsolved, forest[wave_[at].tree], model_.spec.depth);
    });
    for (std::size_t at = 0; at < wave_.size(); ++at) {
        beforeSolve_.add(exactBefore[at], forest[wave_[at].tree]);
        afterSolve_.add(exactAfter[at], forest[wave_[at].tree]);
    }
    for (const auto& trainer : trainers_)
        pagesUpdated_ += trainer->epoch() > 0 ? 1 : 0;
    mostEpochs_ = epoch();
    wave_.clear();
    trainers_.clear();
}

ImplicitForest PageFitter::snapshot() {
    context_.pool.forEach(wave_.size(), [&](std::size_t at, std::size_t) { store(wave_[at]); });
    return model_;
}

Outcome PageFitter::finish() {
    closeWave();
    Outcome outcome = outcomeOf(history_, beforeSolve_);
    if (options_.training.adapted && options_.training.solve) {
        outcome.afterSolve = afterSolve_;
        outcome.pagesTrainedOn = pagesUpdated_;
    }
    return outcome;
}

std::unique_ptr<Fitter> makeSingleFitter(FitContext& context, History& history) {
    const FitRequest& request = context.request;
    ImplicitForest model = request.resume != nullptr ? *request.resume->model : ImplicitForest{context.plan.spec};
    model.trees.resize(request.forest.size());
    const auto start = [&context, earlier = model.trees](PageFitter::PageId id, const PageTask&, PassBuffers&) {
        if (earlier[id.tree])
            return (*earlier[id.tree])[id.page];
        return randomNetworks(context.codec, Random(context.request.seed, Stream::Weights, id.tree + (id.page << 32U)));
    };
    const Training training{
        .ceiling = context.ceiling(pageCeiling), .solve = context.solves(), .rate = request.options.learningRate};
    return std::make_unique<PageFitter>(context, history, std::move(model),
                                        PageFitter::Options{start, training, context.firstEpoch()});
}

} // namespace indt
