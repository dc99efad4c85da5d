#include "fitting/adaptation.h"
#include "fitting/meta_batch.h"
#include "fitting/meta_schedule.h"
#include "fitting/meta_start.h"
#include "fitting/page_fitter.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

/// More pages than a batch are judged on this many of them.
constexpr std::size_t reviewPages = 200;
/// The steps can hold shallow trees before anything is learned. These epochs are for trees to come, and give a curve.
constexpr int fewestMetaEpochs = 30;
constexpr int mostMetaEpochs = 10'000;

/// The mean over some pages, after the gradient steps.
struct Standing {
    LossPoint point;
    bool allClear = true;
};

Standing standingOf(std::span<const Assessment> assessments, int epoch) {
    Standing standing{{epoch}};
    for (const Assessment& assessment : assessments) {
        for (const Head head : heads)
            standing.point.loss[head] += assessment.loss[head] / static_cast<float>(assessments.size());
        standing.point.exactShare += assessment.exactShare;
        standing.allClear &= assessment.allClear();
    }
    standing.point.exactShare /= static_cast<float>(assessments.size());
    return standing;
}

/// How much faster than the weights the inner rates learn. Large ones reach known trees soonest, but with them the
/// classes of a tree that was not in the last batches overshoot, and no solve mends a class.
PerHead<double> paceOfRates(const FitContext& context, std::size_t pages) {
    const bool cautious = pages > metaBatchPages && context.request.options.rates == Rates::PerWeight;
    const double usual = context.isExact() ? 40 : 100;
    const double forClasses = !cautious ? usual : context.isExact() ? 12 : 6;
    PerHead<double> pace{};
    for (const Head head : heads)
        pace[head] = context.codec.objective(head) == siren::Objective::CrossEntropy ? forClasses : usual;
    return pace;
}

void halveRates(MetaModel& meta) {
    for (const Head head : heads)
        for (siren::Floats& rates : meta.rates[head])
            for (float& rate : rates)
                rate /= 2;
}

MetaOptimiser startingPoint(const FitContext& context, std::span<const PageTask> tasks) {
    const FitRequest& request = context.request;
    context.requireRoom(2.0 * static_cast<double>(tasks.size()) + 50.0 * request.options.steps);
    const double first = request.options.learningRate.value_or(context.isExact() ? 1e-3 : 1e-5);
    const double highest = first * (context.isExact() ? 2 : 60);
    if (request.resume != nullptr) // gently, since Adam starts without its moments
        return {*request.resume->model->meta, {first / 10, highest}, paceOfRates(context, tasks.size())};
    return {untrainedMetaModel(context.codec, request.options, request.seed, tasks, context.control),
            {first, highest},
            paceOfRates(context, tasks.size())};
}

MetaSchedule scheduleFor(const FitContext& context) {
    if (context.isExact() && !context.request.options.epochs)
        return MetaSchedule::whileGaining(context.firstEpoch(), context.firstEpoch() + mostMetaEpochs);
    return MetaSchedule::fixed(context.ceiling(mostMetaEpochs));
}

/// As often as adds about a tenth to the time.
int reviewInterval(std::size_t pages) {
    return pages <= metaBatchPages ? 1 : static_cast<int>(std::min(pages, reviewPages) / 4);
}

/// The pages of the forest's first wave, and then those of the extra trees.
std::vector<PageTask> metaTasks(FitContext& context) {
    std::vector<PageTask> tasks = context.tasksOf(0, context.waveEnd(0));
    for (const Tree& tree : context.request.extraTrees) {
        JobControl{context.request.abandon}.throwIfStopped();
        std::ranges::move(PageTask::of(tree, context.codec, context.request.options.lossWeights),
                          std::back_inserter(tasks));
    }
    return tasks;
}

/// Learns from the first wave of trees and the extra ones, and then adapts to every page of the forest.
class MetaFitter : public Fitter {
public:
    MetaFitter(FitContext& context, History& history)
        : context_(context), history_(history), tasks_(metaTasks(context)), optimiser_(startingPoint(context, tasks_)),
          best_(optimiser_.model()), schedule_(scheduleFor(context)), batch_(context, tasks_),
          epoch_(context.firstEpoch()) {
        history.curves.resize(1);
        history.curves[0].allow(curveCapacity(1, context.ceiling(mostMetaEpochs)));
    }

    int epoch() const override { return epoch_; }
    bool keepsInStep() const override { return context_.waveEnd(0) == context_.request.forest.size(); }

    bool advance(int epochs) override {
        const int toEpoch = epoch_ + epochs;
        while (!done_ && (!measured_ || epoch_ < toEpoch) && !context_.control.stopRequested()) {
            if (measured_) {
                if (!diverged_)
                    optimiser_.step(batch_.gradient(), schedule_.cooling(epoch_));
                ++epoch_;
            }
            measure();
            report();
        }
        return !done_;
    }

    ImplicitForest snapshot() override { return result_ ? *result_ : adaptedToTasks(); }

    /// What the steps and the solve leave wrong trains on by itself.
    Outcome finish() override {
        tasks_.clear();
        const auto start = [this](PageFitter::PageId, const PageTask& task, PassBuffers& buffers) {
            return adapt(best_, task, best_.steps, buffers);
        };
        const int ceiling = context_.solves() ? context_.request.options.epochs.value_or(pageCeiling) : 0;
        const Training training{.ceiling = ceiling, .solve = context_.solves(), .adapted = true};
        History ownCurves;
        PageFitter pages(context_, ownCurves, modelWith(best_), {start, training, 0, "Adapting to the trees"});
        while (pages.advance(ceiling) && !context_.control.stopRequested())
            continue;
        const Outcome outcome = pages.finish();
        result_ = pages.snapshot();
        return outcome;
    }

private:
    static constexpr int mostRatePoints = 10'000;

    /// Of up to `reviewPages` tasks from `first`.
    Standing review(std::size_t first) {
        std::vector<Assessment> assessments(std::min(reviewPages, tasks_.size() - first));
        const MetaModel& model = optimiser_.model();
        context_.pool.forEach(assessments.size(), [&](std::size_t at, std::size_t worker) {
            const PageTask& task = tasks_[first + at];
            PassBuffers& buffers = context_.buffers[worker];
            if (!context_.control.stopRequested())
                assessments[at] = task.assess(adapt(model, task, model.steps, buffers), buffers);
        });
        return standingOf(assessments, epoch_);
    }

    bool laterTasksAreClear() {
        for (std::size_t first = reviewPages; first < tasks_.size(); first += reviewPages)
            if (!review(first).allClear)
                return false;
        return true;
    }

    /// Keeps the best state, and returns whether this one has diverged from it.
    bool judge(const Standing& batch) {
        if (bestPoint_ && epoch_ % reviewInterval(tasks_.size()) != 0 && !done_)
            return false;
        const Standing standing = tasks_.size() <= metaBatchPages ? batch : review(0);
        if (context_.control.stopRequested())
            return false;
        const bool mayEnd = context_.isExact() && epoch_ >= fewestMetaEpochs;
        const bool exact = mayEnd && standing.allClear && laterTasksAreClear();
        done_ |= exact;
        schedule_.record(epoch_, standing.point.exactShare);
        // Exact nodes come before the loss, which a single tree whose steps overshoot can swamp.
        const auto merit = [](const LossPoint& point) { return std::pair(point.exactShare, -point.total()); };
        if (exact || !bestPoint_ || merit(standing.point) > merit(*bestPoint_)) {
            bestPoint_ = standing.point;
            best_ = optimiser_.model();
        }
        return hasDiverged(standing.point);
    }

    bool hasDiverged(const LossPoint& point) {
        // Both must be far worse, because either alone is the usual noise between batches.
        if (point.total() > 4 * bestPoint_->total() + 1 && point.exactShare < 0.75 * bestPoint_->exactShare + 0.05)
            return true;
        // The paper's recipe never meets a threshold, so only the loss shows that it has lost them. A spike may pass.
        constexpr int patience = 10;
        if (context_.isExact() || point.total() <= 10 * bestPoint_->total())
            lastSound_ = epoch_;
        return epoch_ - lastSound_ > patience;
    }

    void measure() {
        if (!batch_.differentiate(optimiser_.model()))
            return;
        const Standing standing = standingOf(batch_.assessments(), epoch_);
        const bool finite = batch_.isFinite() && std::isfinite(standing.point.total());
        measured_ = true;
        done_ = epoch_ >= schedule_.lastEpoch();
        if (finite)
            history_.curves[0].add(standing.point);
        if (epoch_ % (schedule_.lastEpoch() / mostRatePoints + 1) == 0)
            history_.rates.push_back(
                {epoch_, static_cast<float>(optimiser_.innerRate()), static_cast<float>(optimiser_.outerRate())});
        diverged_ = !finite || judge(standing);
        if (!diverged_)
            return;
        // The best state's inner rates suit it. They are lowered too only when it fails at once itself.
        if (epoch_ == lastRetreat_ + 1)
            halveRates(best_);
        lastRetreat_ = lastSound_ = epoch_;
        history_.rollbacks.push_back(epoch_);
        optimiser_.retreat(best_);
    }

    /// A gain puts the end off, so the fraction may stand still, and cannot tell the time left.
    void report() {
        constexpr const char* phase = "Training the meta-model";
        const double epochs = epoch_ - context_.firstEpoch();
        const double epochsLeft = done_ ? 0 : schedule_.lastEpoch() - epoch_;
        progress_ = std::max(progress_, epochs / std::max(epochs + epochsLeft, 1.0));
        if (bestPoint_)
            context_.control.foresee({phase, bestPoint_->exactShare, clock_.seconds() * epochsLeft / (epochs + 1)});
        context_.control.report(phase, progress_);
    }

    ImplicitForest modelWith(const MetaModel& meta) const {
        return {context_.plan.spec, std::vector<std::shared_ptr<const Pages>>(context_.request.forest.size()), meta};
    }

    ImplicitForest adaptedToTasks() {
        ImplicitForest model = modelWith(optimiser_.model());
        const auto wave = std::span(context_.plan.pages).first(context_.waveEnd(0));
        Pages adapted(std::reduce(wave.begin(), wave.end()));
        context_.pool.forEach(adapted.size(), [&](std::size_t page, std::size_t worker) {
            adapted[page] = adapt(*model.meta, tasks_[page], model.meta->steps, context_.buffers[worker]);
        });
        auto next = std::make_move_iterator(adapted.begin());
        for (std::size_t tree = 0; next.base() != adapted.end(); ++tree) {
            const auto pages = static_cast<std::ptrdiff_t>(context_.plan.pages[tree]);
            model.trees[tree] = std::make_shared<const Pages>(next, next + pages);
            next += pages;
        }
        return model;
    }

    FitContext& context_;
    History& history_;
    std::vector<PageTask> tasks_;
    MetaOptimiser optimiser_;
    MetaModel best_;
    std::optional<LossPoint> bestPoint_;
    MetaSchedule schedule_;
    MetaBatch batch_;
    int epoch_;
    int lastRetreat_ = -1;
    int lastSound_ = epoch_; ///< when the loss was last near its best
    bool measured_ = false;  ///< the gradient at the current state is at hand
    bool diverged_ = false;
    bool done_ = false;
    Stopwatch clock_;
    double progress_ = 0;
    std::optional<ImplicitForest> result_;
};

} // namespace

std::unique_ptr<Fitter> makeMetaFitter(FitContext& context, History& history) {
    return std::make_unique<MetaFitter>(context, history);
}

} // namespace indt
