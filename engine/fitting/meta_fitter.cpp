#include "fitting/adaptation.h"
#include "fitting/meta_optimiser.h"
#include "fitting/page_fitter.h"
#include "siren/meta_gradient.h"
#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

/// The paper's.
constexpr std::size_t batchPages = 10;
/// More pages than a batch are judged this often, on this many of them. That adds a tenth to the time.
constexpr int reviewEpochs = 100;
constexpr std::size_t reviewPages = 200;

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

/// Classes get room: there the rare bad page is what keeps the rates from growing too large for pages not yet seen.
/// Words that must generalise get hardly any. Their gradients shrink a thousandfold during a fit, and Adam, which
/// remembers the early ones, would stop moving long before the steps meet a fine grid.
double longestGradient(const siren::Batch& batch, bool generalises) {
    if (batch.objective == siren::Objective::CrossEntropy)
        return 100.0 * batch.weight;
    return (generalises ? 3e-4 : 0.3) * batch.weight;
}

/// Per page and network, because one page whose steps overshoot would drown out the rest of its batch.
void clip(siren::Floats& byWeights, siren::Floats& byRates, const siren::Floats& rates, double longest) {
    for (std::size_t i = 0; i < rates.size(); ++i)
        byRates[i] *= rates[i]; // ∂J/∂log α = α ∂J/∂α
    const double length = std::sqrt(siren::dot(byWeights, byWeights));
    if (length <= longest)
        return;
    const auto scale = static_cast<float>(longest / length);
    for (siren::Floats* part : {&byWeights, &byRates})
        for (float& value : *part)
            value = std::isfinite(length) ? scale * value : 0;
}

/// The rate, scaled down for a heavy loss weight, and halved until the steps lower the first page's loss.
float stableRate(const siren::Network& network, Head head, const PageTask& task, const FitContext& context) {
    constexpr float lowest = 1e-8F;
    PassBuffers buffers;
    siren::InnerLoop loop;
    float rate = (context.isExact() ? 1e-2F : 1e-3F) / std::max(task.batch(head).weight, 1.0F);
    const auto lossAfter = [&](int taken) {
        context.control.throwIfStopped();
        const siren::Pass start{network.shape, network.weights.data(), task.batch(head), buffers.workspace};
        return task.run(head, network.shape,
                        loop.descend(start, siren::Floats(network.weights.size(), rate), taken).data(), buffers,
                        nullptr);
    };
    const float before = lossAfter(0);
    while (rate > lowest && !(lossAfter(context.request.options.steps) <= before))
        rate /= 2;
    return rate;
}

/// Large inner rates reach known trees soonest. But with them the classes of a tree that was not in the last batches
/// overshoot, and no solve mends a class.
PerHead<double> paceOfRates(const FitContext& context, std::size_t pages) {
    const bool cautious = pages > batchPages && context.request.options.rates == Rates::PerWeight;
    PerHead<double> pace{};
    for (const Head head : heads)
        pace[head] = cautious && context.codec.objective(head) == siren::Objective::CrossEntropy ? 6 : 100;
    return pace;
}

/// Trees are alike, so a fit that would take long ends early and leaves more to the pages' own training.
int metaCeiling(const FitContext& context, std::span<const PageTask> tasks) {
    constexpr double mostWork = 2e10; // weights × samples × steps: a few seconds
    constexpr double fewestEpochs = 50;
    double work = 0;
    for (const PageTask& task : tasks)
        for (const Head head : heads)
            work += static_cast<double>(task.batch(head).count * context.codec.shape(head).size());
    const auto batchShare = std::min(1.0, batchPages / static_cast<double>(tasks.size()));
    const double affordable = mostWork / (work * batchShare * context.request.options.steps);
    return context.ceiling(
        static_cast<int>(std::clamp(affordable, fewestEpochs, tasks.size() > batchPages ? 4'000.0 : 1'500.0)));
}

MetaOptimiser startingPoint(const FitContext& context, std::span<const PageTask> tasks) {
    const FitRequest& request = context.request;
    context.requireRoom(2.0 * static_cast<double>(tasks.size()) + 50.0 * request.options.steps);
    // Many pages take longer to learn than the epochs allow, and bear a higher rate.
    const double usual = !context.isExact() ? 1e-5 : tasks.size() > batchPages ? 2e-4 : 1e-4;
    const double first = request.options.learningRate.value_or(usual);
    const MetaOptimiser::OuterRate outerRate{first, first * (context.isExact() ? 6 : 60)};
    if (request.resume != nullptr) // gently, since Adam starts without its moments
        return {*request.resume->model->meta, {first / 10, outerRate.highest}, paceOfRates(context, tasks.size())};
    MetaModel model{randomNetworks(context.codec, Random(request.seed, Stream::Weights)),
                    {},
                    request.options.rates,
                    request.options.steps};
    PerHead<float> rates{};
    for (const Head head : heads)
        rates[head] = stableRate(model.start[head], head, tasks.front(), context);
    for (const Head head : heads)
        model.rates[head].assign(model.start[head].weights.size(),
                                 model.kind == Rates::Scalar ? std::ranges::min(rates) : rates[head]);
    return {model, outerRate, paceOfRates(context, tasks.size())};
}

/// The pages of the forest's first wave, and then those of the extra trees.
std::vector<PageTask> metaTasks(FitContext& context) {
    std::vector<PageTask> tasks = context.tasksOf(0, context.waveEnd(0));
    for (const Tree& tree : context.request.extraTrees) {
        JobControl{context.request.abandon}.throwIfStopped();
        const std::size_t pages = pagesFor(tree, context.request.schema, context.plan.spec);
        std::ranges::move(PageTask::of(tree, pages, context.codec, context.request.options.lossWeights),
                          std::back_inserter(tasks));
    }
    return tasks;
}

/// Learns from the first wave of trees and the extra ones, and then adapts to every page of the forest.
class MetaFitter : public Fitter {
public:
    MetaFitter(FitContext& context, History& history)
        : context_(context), history_(history), tasks_(metaTasks(context)), optimiser_(startingPoint(context, tasks_)),
          best_(optimiser_.model()), ceiling_(metaCeiling(context, tasks_)), epoch_(context.firstEpoch()),
          batch_(std::min(batchPages, tasks_.size())), gradients_(batch_.size()), assessments_(batch_.size()),
          loops_(context.pool.size()), random_(context.request.seed, Stream::Batches, epoch_), order_(tasks_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        history.curves.resize(1);
        history.curves[0].allow(curveCapacity(1, ceiling_));
    }

    int epoch() const override { return epoch_; }
    bool keepsInStep() const override { return context_.waveEnd(0) == context_.request.forest.size(); }

    bool advance(int epochs) override {
        const int toEpoch = epoch_ + epochs;
        while (!done_ && (!measured_ || epoch_ < toEpoch) && !context_.control.stopRequested()) {
            if (measured_) {
                if (!diverged_)
                    optimiser_.step(gradients_.front(), static_cast<double>(epoch_) / ceiling_);
                ++epoch_;
            }
            measure();
            context_.control.report("Training the meta-model", progress());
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

    void drawBatch() {
        for (std::size_t& page : batch_) {
            if (next_ == 0 && order_.size() > batchPages)
                random_.shuffle(order_);
            page = order_[next_];
            next_ = (next_ + 1) % order_.size();
        }
    }

    void differentiate(std::size_t slot, std::size_t worker) {
        const MetaModel& model = optimiser_.model();
        const PageTask& task = tasks_[batch_[slot]];
        PassBuffers& buffers = context_.buffers[worker];
        PerHead<float> loss{};
        // One large page takes longer than Stop may, so it is left halfway. `measure` then drops the batch.
        for (const Head head : heads) {
            if (context_.control.stopRequested())
                return;
            const siren::Pass start{model.start[head].shape, model.start[head].weights.data(), task.batch(head),
                                    buffers.workspace};
            const siren::Floats& adapted = loops_[worker].descend(start, model.rates[head], model.steps);
            if (context_.control.stopRequested())
                return;
            siren::Floats& gradient = gradients_[slot].weights[head];
            gradient.assign(adapted.size(), 0);
            loss[head] = task.run(head, start.shape, adapted.data(), buffers, gradient.data());
            loops_[worker].differentiate(start, model.rates[head], gradient, gradients_[slot].rates[head]);
            clip(gradient, gradients_[slot].rates[head], model.rates[head],
                 longestGradient(start.batch, context_.isExact() && order_.size() > batchPages));
        }
        assessments_[slot] = task.judge(loss, buffers);
    }

    /// Leaves the batch's mean in the first slot. The order is fixed, so threads do not change the rounding.
    bool averageGradients() {
        double size = 0;
        for (const auto part : {&MetaGradient::weights, &MetaGradient::rates})
            for (const Head head : heads) {
                siren::Floats& sum = (gradients_.front().*part)[head];
                for (std::size_t slot = 1; slot < gradients_.size(); ++slot)
                    siren::addScaled(sum, (gradients_[slot].*part)[head], 1);
                for (float& value : sum)
                    value /= static_cast<float>(gradients_.size());
                size += siren::dot(sum, sum);
            }
        return std::isfinite(size);
    }

    Standing review(std::size_t pages) {
        std::vector<Assessment> assessments(std::min(pages, tasks_.size()));
        const MetaModel& model = optimiser_.model();
        context_.pool.forEach(assessments.size(), [&](std::size_t page, std::size_t worker) {
            const PageTask& task = tasks_[page];
            if (!context_.control.stopRequested())
                assessments[page] =
                    task.assess(adapt(model, task, model.steps, context_.buffers[worker]), context_.buffers[worker]);
        });
        return standingOf(assessments, epoch_);
    }

    /// Keeps the best state, and returns whether this one has diverged from it.
    bool judge(const Standing& batch) {
        const bool wholeForest = order_.size() <= batchPages;
        if (!wholeForest && epoch_ % reviewEpochs != 0 && epoch_ < ceiling_)
            return false;
        const Standing standing = wholeForest ? batch : review(reviewPages);
        if (context_.control.stopRequested())
            return false;
        const bool exact =
            context_.isExact() && standing.allClear && (order_.size() <= reviewPages || review(order_.size()).allClear);
        done_ |= exact;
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
        drawBatch();
        context_.pool.forEach(batch_.size(),
                              [this](std::size_t slot, std::size_t worker) { differentiate(slot, worker); });
        if (context_.control.stopRequested())
            return;
        const Standing standing = standingOf(assessments_, epoch_);
        const bool finite = averageGradients() && std::isfinite(standing.point.total());
        measured_ = true;
        done_ = epoch_ >= ceiling_;
        if (finite)
            history_.curves[0].add(standing.point);
        if (epoch_ % (ceiling_ / mostRatePoints + 1) == 0)
            history_.rates.push_back(
                {epoch_, static_cast<float>(optimiser_.innerRate()), static_cast<float>(optimiser_.outerRate())});
        diverged_ = !finite || judge(standing);
        if (!diverged_)
            return;
        // The best state's inner rates suit it. They are lowered too only when it fails at once itself.
        for (siren::Floats& rates : best_.rates)
            for (float& rate : rates)
                rate *= epoch_ == lastRetreat_ + 1 ? 0.5F : 1;
        lastRetreat_ = lastSound_ = epoch_;
        history_.rollbacks.push_back(epoch_);
        optimiser_.retreat(best_);
    }

    /// A fit whose batch is the whole forest usually ends early, when the steps alone are exact.
    double progress() const {
        const double byEpochs = static_cast<double>(epoch_) / ceiling_;
        const bool endsEarly = context_.isExact() && order_.size() <= batchPages && bestPoint_ && epoch_ > 0;
        return endsEarly ? std::max(byEpochs, 0.95 * std::pow(bestPoint_->exactShare, 2)) : byEpochs;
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
    int ceiling_;
    int epoch_;
    int lastRetreat_ = -1;
    int lastSound_ = epoch_; ///< when the loss was last near its best
    bool measured_ = false;  ///< the gradient at the current state is at hand
    bool diverged_ = false;
    bool done_ = false;
    std::vector<std::size_t> batch_;
    std::vector<MetaGradient> gradients_;
    std::vector<Assessment> assessments_;
    std::vector<siren::InnerLoop> loops_; ///< per worker
    Random random_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
    std::optional<ImplicitForest> result_;
};

} // namespace

std::unique_ptr<Fitter> makeMetaFitter(FitContext& context, History& history) {
    return std::make_unique<MetaFitter>(context, history);
}

} // namespace indt
