#include "implicit/adaptation.h"
#include "implicit/fitter.h"
#include "implicit/meta_optimiser.h"
#include "implicit/solve.h"
#include "siren/meta_gradient.h"
#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t batchTrees = 10;
/// A forest larger than a batch is judged this often, on this many of its trees.
constexpr int reviewEpochs = 100;
constexpr std::size_t reviewTrees = 200;

/// The mean over some trees, after the gradient steps.
struct Standing {
    LossPoint point;
    bool allClear = true;
};

Standing standingOf(std::span<const Assessment> assessments, std::size_t nodes, int epoch) {
    Standing standing{{epoch}};
    std::size_t exact = 0;
    for (const Assessment& assessment : assessments) {
        for (const Head head : heads)
            standing.point.loss[head] += assessment.loss[head] / static_cast<float>(assessments.size());
        exact += assessment.exactNodes;
        standing.allClear &= assessment.allClear();
    }
    standing.point.exactShare = static_cast<float>(exact) / static_cast<float>(nodes);
    return standing;
}

/// Per tree and network, because one tree whose steps overshoot would drown out the rest of its batch. Classes get
/// more room: there the rare bad tree is what keeps the rates from growing too large for trees not yet seen.
void clip(siren::Floats& byWeights, siren::Floats& byRates, const siren::Floats& rates, const siren::Batch& batch) {
    const double longest = batch.weight * (batch.objective == siren::Objective::SquaredError ? 0.3 : 100);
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

/// The rate, scaled down for a heavy loss weight, and halved until the steps lower the first tree's loss.
float stableRate(const siren::Network& network, Head head, const FitContext& context) {
    constexpr float lowest = 1e-8F;
    const TreeTask& task = context.tasks.front();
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
PerHead<double> paceOfRates(const FitContext& context) {
    const bool cautious = context.tasks.size() > batchTrees && context.request.options.rates == Rates::PerWeight;
    PerHead<double> pace{};
    for (const Head head : heads)
        pace[head] = cautious && context.codec.objective(head) == siren::Objective::CrossEntropy ? 6 : 100;
    return pace;
}

MetaOptimiser startingPoint(const FitContext& context) {
    const FitRequest& request = context.request;
    context.requireRoom(2.0 * static_cast<double>(context.tasks.size()) + 50.0 * request.options.steps);
    const double outerRate = context.isExact() ? 1e-4 : 1e-5;
    if (request.resume != nullptr)
        return {*request.resume->model->meta, outerRate / 10, paceOfRates(context)};
    MetaModel model{randomNetworks(context.codec, Random(request.seed, Stream::Weights), firstLayerLimit(context)),
                    {},
                    request.options.rates,
                    request.options.steps};
    PerHead<float> rates{};
    for (const Head head : heads)
        rates[head] = stableRate(model.start[head], head, context);
    for (const Head head : heads)
        model.rates[head].assign(model.start[head].weights.size(),
                                 model.kind == Rates::Scalar ? std::ranges::min(rates) : rates[head]);
    return {model, outerRate, paceOfRates(context)};
}

class MetaFitter : public Fitter {
public:
    explicit MetaFitter(FitContext& context)
        : context_(context), optimiser_(startingPoint(context)), best_(optimiser_.model()),
          ceiling_(context.ceiling(context.tasks.size() > batchTrees ? 4'000 : 1'500)), epoch_(context.firstEpoch()),
          batch_(std::min(batchTrees, context.tasks.size())), gradients_(batch_.size()), assessments_(batch_.size()),
          loops_(context.pool.size()), random_(context.request.seed, Stream::Batches, epoch_),
          order_(context.tasks.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        context.history.curves.resize(1);
        context.history.curves[0].reserve(context.curveCapacity(1, ceiling_));
        context.history.rates.reserve(context.history.rates.size() + mostRatePoints + 2);
    }

    int ceiling() const override { return ceiling_; }
    int epoch() const override { return epoch_; }

    bool advance(int toEpoch) override {
        while (!done_ && (!measured_ || epoch_ < toEpoch) && !context_.control.stopRequested()) {
            if (measured_) {
                if (!diverged_)
                    optimiser_.step(gradients_.front(), static_cast<double>(epoch_) / ceiling_);
                ++epoch_;
            }
            measure();
        }
        return !done_;
    }

    ImplicitForest snapshot() override { return result_ ? *result_ : adaptAll(optimiser_.model(), false); }

    Exactness finish() override {
        result_ = adaptAll(best_, context_.isExact());
        return beforeSolve_;
    }

private:
    static constexpr int mostRatePoints = 10'000;

    void drawBatch() {
        for (std::size_t& tree : batch_) {
            if (next_ == 0 && order_.size() > batchTrees)
                random_.shuffle(order_);
            tree = order_[next_];
            next_ = (next_ + 1) % order_.size();
        }
    }

    void differentiate(std::size_t slot, std::size_t worker) {
        const MetaModel& model = optimiser_.model();
        const TreeTask& task = context_.tasks[batch_[slot]];
        PassBuffers& buffers = context_.buffers[worker];
        PerHead<float> loss{};
        // One large tree takes longer than Stop may, so it is left halfway. `measure` then drops the batch.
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
            clip(gradient, gradients_[slot].rates[head], model.rates[head], start.batch);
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

    Standing review(std::size_t trees) {
        std::vector<Assessment> assessments(std::min(trees, context_.tasks.size()));
        const MetaModel& model = optimiser_.model();
        context_.pool.forEach(assessments.size(), [&](std::size_t tree, std::size_t worker) {
            const TreeTask& task = context_.tasks[tree];
            if (!context_.control.stopRequested())
                assessments[tree] =
                    task.assess(adapt(model, task, model.steps, context_.buffers[worker]), context_.buffers[worker]);
        });
        return standingOf(assessments, nodeCount({context_.request.forest.data(), assessments.size()}), epoch_);
    }

    /// Keeps the best state, and returns whether this one has diverged from it.
    bool judge(const Standing& batch) {
        const bool wholeForest = order_.size() <= batchTrees;
        if (!wholeForest && epoch_ % reviewEpochs != 0 && epoch_ < ceiling_)
            return false;
        const Standing standing = wholeForest ? batch : review(reviewTrees);
        if (context_.control.stopRequested())
            return false;
        const bool exact =
            context_.isExact() && standing.allClear && (order_.size() <= reviewTrees || review(order_.size()).allClear);
        done_ |= exact;
        // Exact nodes come before the loss, which a single tree whose steps overshoot can swamp.
        const auto merit = [](const LossPoint& point) { return std::pair(point.exactShare, -point.total()); };
        if (exact || !bestPoint_ || merit(standing.point) > merit(*bestPoint_)) {
            bestPoint_ = standing.point;
            best_ = optimiser_.model();
        }
        return standing.point.total() > 4 * bestPoint_->total() + 1 &&
               standing.point.exactShare < 0.75 * bestPoint_->exactShare + 0.05;
    }

    void measure() {
        drawBatch();
        context_.pool.forEach(batch_.size(),
                              [this](std::size_t slot, std::size_t worker) { differentiate(slot, worker); });
        if (context_.control.stopRequested())
            return;
        std::size_t nodes = 0;
        for (const std::size_t tree : batch_)
            nodes += context_.tasks[tree].tree().size();
        const Standing standing = standingOf(assessments_, nodes, epoch_);
        const bool finite = averageGradients() && std::isfinite(standing.point.total());
        measured_ = true;
        done_ = epoch_ >= ceiling_;
        if (finite)
            context_.history.curves[0].add(standing.point);
        if (epoch_ % (ceiling_ / mostRatePoints + 1) == 0)
            context_.history.rates.push_back(
                {epoch_, static_cast<float>(optimiser_.innerRate()), static_cast<float>(optimiser_.outerRate())});
        diverged_ = !finite || judge(standing);
        if (!diverged_)
            return;
        // The best state's inner rates suit it. They are lowered too only when it fails at once itself.
        for (siren::Floats& rates : best_.rates)
            for (float& rate : rates)
                rate *= epoch_ == lastRetreat_ + 1 ? 0.5F : 1;
        lastRetreat_ = epoch_;
        optimiser_.retreat(best_);
    }

    ImplicitForest adaptAll(const MetaModel& meta, bool solve) {
        ImplicitForest model = context_.emptyModel();
        model.meta = meta;
        model.trees.resize(context_.tasks.size());
        std::vector<std::size_t> exactNodes(model.trees.size());
        context_.pool.forEach(model.trees.size(), [&](std::size_t tree, std::size_t worker) {
            const TreeTask& task = context_.tasks[tree];
            PassBuffers& buffers = context_.buffers[worker];
            NetworkSet networks = adapt(meta, task, meta.steps, buffers);
            const Assessment assessment = task.assess(networks, buffers);
            exactNodes[tree] = assessment.exactNodes;
            if (solve && !assessment.allClear() && !context_.control.stopRequested())
                solveValues(networks, task, buffers, context_.control);
            model.trees[tree] = std::make_shared<const NetworkSet>(std::move(networks));
        });
        beforeSolve_ = context_.exactness(exactNodes);
        return model;
    }

    FitContext& context_;
    MetaOptimiser optimiser_;
    MetaModel best_;
    std::optional<LossPoint> bestPoint_;
    int ceiling_;
    int epoch_;
    int lastRetreat_ = -1;
    bool measured_ = false; ///< the gradient at the current state is at hand
    bool diverged_ = false;
    bool done_ = false;
    std::vector<std::size_t> batch_;
    std::vector<MetaGradient> gradients_;
    std::vector<Assessment> assessments_;
    std::vector<siren::InnerLoop> loops_; ///< per worker
    Random random_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
    Exactness beforeSolve_;
    std::optional<ImplicitForest> result_;
};

} // namespace

std::unique_ptr<Fitter> makeMetaFitter(FitContext& context) {
    return std::make_unique<MetaFitter>(context);
}

} // namespace indt
