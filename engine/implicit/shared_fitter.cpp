#include "implicit/fitter.h"
#include "implicit/shared_pass.h"
#include "implicit/solve.h"
#include "siren/adam.h"

#include <algorithm>

namespace indt {
namespace {

constexpr int sharedCeiling = 4'000;
constexpr std::size_t codeSize = SharedModel::codeSize;
/// Trees are summed in this many groups whatever the number of threads, so that the rounding is always the same.
constexpr std::size_t mostGroups = 8;
constexpr double codeScale = 0.1;
constexpr double modulationScale = 0.1;

SharedModel randomModel(const FitContext& context) {
    const std::size_t width = context.codec.spec().width;
    context.requireRoom(6.0 * mostGroups);
    const std::uint64_t seed = context.request.seed;
    SharedModel model{randomNetworks(context.codec, Random(seed, Stream::Weights), firstLayerLimit(context))};
    Random random(seed, Stream::Codes);
    const std::size_t stride = siren::padded(width);
    for (siren::Floats& modulation : model.modulations)
        for (std::size_t at = 0; at < 2 * stride * codeSize; ++at)
            modulation.push_back(at % stride < width ? static_cast<float>(random.within(modulationScale)) : 0);
    for (std::size_t at = 0; at < context.tasks.size() * codeSize; ++at)
        model.codes.push_back(static_cast<float>(codeScale * random.normal()));
    return model;
}

class SharedFitter : public Fitter {
public:
    explicit SharedFitter(FitContext& context)
        : context_(context), ceiling_(context.ceiling(sharedCeiling)), epoch_(context.firstEpoch()),
          assessments_(context.tasks.size()), groups_(std::min(mostGroups, context.tasks.size())) {
        const Fit* resumed = context.request.resume;
        const SharedModel model = resumed != nullptr ? *resumed->model->shared : randomModel(context);
        for (const Head head : heads) {
            shapes_[head] = model.networks[head].shape;
            parameters_[head] = model.networks[head].weights;
            parameters_[head].insert(parameters_[head].end(), model.modulations[head].begin(),
                                     model.modulations[head].end());
            gradients_[head].resize(parameters_[head].size());
            adam_[head] = siren::Adam(parameters_[head].size());
            passes_[head].assign(groups_, SharedPass(head, shapes_[head]));
        }
        codes_ = model.codes;
        codeGradient_.resize(codes_.size());
        codeAdam_ = siren::Adam(codes_.size());
        context.history.curves.resize(context.tasks.size());
        for (Curve& curve : context.history.curves)
            curve.reserve(context.curveCapacity(context.tasks.size(), ceiling_));
    }

    int ceiling() const override { return ceiling_; }
    int epoch() const override { return epoch_; }
    Exactness finish() override { return context_.exactness(exactBeforeSolve_); }

    bool advance(int toEpoch) override {
        while (!done_ && (exactBeforeSolve_.empty() || epoch_ < toEpoch) && !stopped()) {
            if (!exactBeforeSolve_.empty())
                update();
            measure(gradients_, codeGradient_.data());
            if (stopped()) // the pass was cut short
                break;
            record();
            exactBeforeSolve_.resize(assessments_.size());
            std::transform(assessments_.begin(), assessments_.end(), exactBeforeSolve_.begin(),
                           [](const Assessment& a) { return a.exactNodes; });
            const bool classesClear = std::all_of(assessments_.begin(), assessments_.end(),
                                                  [&](const Assessment& a) { return context_.classesClear(a); });
            if (context_.solveIsDue(classesClear, epoch_, nextSolve_, ceiling_))
                solve();
            done_ |= epoch_ >= ceiling_;
        }
        return !done_;
    }

    ImplicitForest snapshot() override {
        SharedModel shared{.codes = codes_};
        for (const Head head : heads) {
            const auto border = parameters_[head].begin() + static_cast<std::ptrdiff_t>(shapes_[head].size());
            shared.networks[head] = {shapes_[head], {parameters_[head].begin(), border}};
            shared.modulations[head].assign(border, parameters_[head].end());
        }
        ImplicitForest model = context_.emptyModel();
        model.shared = std::move(shared);
        return model;
    }

private:
    bool stopped() const { return context_.control.stopRequested(); }
    std::span<const float> codeOf(std::size_t tree) const { return {&codes_[tree * codeSize], codeSize}; }

    /// Calls `body(pass group, tree, buffers)` for every tree, until the fit is stopped.
    template <class Body>
    void forEachTree(const Body& body) {
        context_.pool.forEach(groups_, [&](std::size_t group, std::size_t worker) {
            for (std::size_t tree = group; tree < context_.tasks.size() && !stopped(); tree += groups_)
                body(group, tree, context_.buffers[worker]);
        });
    }

    void begin(Head head, const siren::Floats& parameters, const siren::Floats* direction = nullptr) {
        for (SharedPass& pass : passes_[head])
            pass.begin(parameters, direction);
    }

    void addMean(Head head, siren::Floats& total) {
        for (SharedPass& pass : passes_[head])
            pass.finish(total, 1 / static_cast<double>(context_.tasks.size()));
    }

    void measure(PerHead<siren::Floats>& gradients, float* codeGradient) {
        for (const Head head : heads)
            begin(head, parameters_[head]);
        forEachTree([&](std::size_t group, std::size_t tree, PassBuffers& buffers) {
            PerHead<float> loss{};
            for (const Head head : heads)
                loss[head] =
                    passes_[head][group].add(context_.tasks[tree], codeOf(tree), buffers,
                                             codeGradient != nullptr ? codeGradient + tree * codeSize : nullptr);
            assessments_[tree] = context_.tasks[tree].judge(loss, buffers);
        });
        for (const Head head : heads)
            addMean(head, gradients[head]);
    }

    void record() {
        for (std::size_t tree = 0; tree < assessments_.size(); ++tree)
            context_.history.curves[tree].add(pointOf(epoch_, assessments_[tree], context_.tasks[tree].tree()));
    }

    void update() {
        constexpr double caution = 0.8;
        const double rate = context_.adamRate(caution, epoch_, context_.firstEpoch());
        for (const Head head : heads)
            adam_[head].step(parameters_[head], gradients_[head].data(), rate);
        codeAdam_.step(codes_, codeGradient_.data(), rate);
        ++epoch_;
    }

    /// With the codes held still, so that the other networks are not disturbed.
    void solveHead(Head head) {
        const auto evaluate = [&](const siren::Floats& parameters, siren::Floats& gradient) {
            std::vector<siren::LeastSquares::Evaluation> trees(context_.tasks.size());
            begin(head, parameters);
            forEachTree([&](std::size_t group, std::size_t tree, PassBuffers& buffers) {
                trees[tree].loss = passes_[head][group].add(context_.tasks[tree], codeOf(tree), buffers);
                trees[tree].goodEnough = context_.tasks[tree].isClear(head, buffers);
            });
            addMean(head, gradient);
            siren::LeastSquares::Evaluation all{0, true};
            for (const auto& tree : trees)
                all = {all.loss + tree.loss / static_cast<double>(trees.size()), all.goodEnough && tree.goodEnough};
            return all;
        };
        const auto curvature = [&](const siren::Floats& parameters, const siren::Floats& direction,
                                   siren::Floats& product) {
            begin(head, parameters, &direction);
            forEachTree([&](std::size_t group, std::size_t tree, PassBuffers& buffers) {
                passes_[head][group].add(context_.tasks[tree], codeOf(tree), buffers);
            });
            addMean(head, product);
        };
        solveAllWeights(parameters_[head], shapes_[head], {evaluate, curvature}, context_.control);
    }

    void solve() {
        const PerHead<siren::Floats> unsolved = parameters_;
        for (const Head head : heads)
            if (context_.codec.objective(head) == siren::Objective::SquaredError &&
                context_.request.options.lossWeights[head] > 0)
                solveHead(head);
        PerHead<siren::Floats> unused = gradients_;
        measure(unused, nullptr);
        done_ = std::all_of(assessments_.begin(), assessments_.end(), [](const Assessment& a) { return a.allClear(); });
        if (!stopped() && (done_ || epoch_ >= ceiling_))
            record();
        else
            parameters_ = unsolved;
    }

    FitContext& context_;
    int ceiling_;
    int epoch_;
    int nextSolve_ = 0;
    bool done_ = false;
    std::vector<Assessment> assessments_;
    std::vector<std::size_t> exactBeforeSolve_; ///< empty until the first measurement
    std::size_t groups_;
    PerHead<siren::Shape> shapes_;
    PerHead<siren::Floats> parameters_;
    PerHead<siren::Floats> gradients_;
    PerHead<siren::Adam> adam_;
    PerHead<std::vector<SharedPass>> passes_;
    siren::Floats codes_;
    siren::Floats codeGradient_;
    siren::Adam codeAdam_;
};

} // namespace

std::unique_ptr<Fitter> makeSharedFitter(FitContext& context) {
    return std::make_unique<SharedFitter>(context);
}

} // namespace indt
