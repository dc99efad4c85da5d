#include "fitting/shared_fitter.h"

#include "fitting/shared_pass.h"
#include "fitting/solve.h"
#include "siren/adam.h"

#include <algorithm>

namespace indt {
namespace {

/// Above that of separate networks, since every tree pulls on the same weights.
constexpr int sharedCeiling = 4'000;
constexpr std::size_t codeSize = SharedModel::shortCode;
/// Trees are summed in this many groups whatever the number of threads, so that the rounding is always the same.
constexpr std::size_t mostGroups = 8;
/// The first shifts then spread about as widely as SIREN's own biases, so trees differ from the start.
constexpr double codeScale = 0.1;
constexpr double modulationScale = 0.1;

SharedModel withRandomCodes(NetworkSet networks, std::size_t count, std::uint64_t seed) {
    const siren::Shape shape = networks[FeatureHead].shape;
    SharedModel model{std::move(networks)};
    Random random(seed, Stream::Codes);
    for (siren::Floats& modulation : model.modulations)
        for (std::size_t at = 0; at < 2 * shape.stride() * codeSize; ++at)
            modulation.push_back(at % shape.stride() < shape.width ? static_cast<float>(random.within(modulationScale))
                                                                   : 0);
    while (model.codes.size() < count) {
        Code code(codeSize);
        for (float& number : code)
            number = static_cast<float>(codeScale * random.normal());
        model.codes.push_back(std::make_shared<const Code>(std::move(code)));
    }
    return model;
}

/// Fits networks, modulations and a short code per tree, all together.
class SharedFitter : public Fitter {
public:
    struct Options {
        int firstEpoch = 0;
        int ceiling = 0;
        bool solve = false;
        const char* phase = "Fitting networks";
    };

    SharedFitter(FitContext& context, History& history, const SharedModel& model, std::vector<PageTask> tasks,
                 Options options)
        : context_(context), history_(history), tasks_(std::move(tasks)), options_(options), epoch_(options.firstEpoch),
          solveClock_(options.solve ? SolveClock(0, options.ceiling) : SolveClock()), assessments_(tasks_.size()),
          groups_(std::min(mostGroups, tasks_.size())) {
        for (const Head head : heads) {
            shapes_[head] = model.networks[head].shape;
            parameters_[head] = model.networks[head].weights;
            parameters_[head].insert(parameters_[head].end(), model.modulations[head].begin(),
                                     model.modulations[head].end());
            gradients_[head].resize(parameters_[head].size());
            adam_[head] = siren::Adam(parameters_[head].size());
            passes_[head].assign(groups_, SharedPass(head, shapes_[head]));
        }
        for (const auto& code : model.codes)
            codes_.insert(codes_.end(), code->begin(), code->end());
        codeGradient_.resize(codes_.size());
        codeAdam_ = siren::Adam(codes_.size());
        history.curves.resize(tasks_.size());
        for (Curve& curve : history.curves)
            curve.allow(curveCapacity(tasks_.size(), options.ceiling));
    }

    int epoch() const override { return epoch_; }

    Outcome finish() override {
        Exactness beforeSolve;
        for (std::size_t tree = 0; tree < exactBeforeSolve_.size(); ++tree) {
            const Tree& whole = tasks_[tree].tree();
            beforeSolve.add(std::lround(exactBeforeSolve_[tree] * static_cast<double>(whole.size())), whole);
        }
        return outcomeOf(history_, beforeSolve);
    }

    bool advance(int epochs) override {
        const int toEpoch = epoch_ + epochs;
        while (!done_ && (exactBeforeSolve_.empty() || epoch_ < toEpoch) && !stopped()) {
            if (!exactBeforeSolve_.empty())
                update();
            measure(gradients_, codeGradient_.data());
            if (stopped()) // the pass was cut short
                break;
            record();
            exactBeforeSolve_.clear();
            bool classesClear = true;
            for (std::size_t tree = 0; tree < tasks_.size(); ++tree) {
                exactBeforeSolve_.push_back(assessments_[tree].exactShare);
                classesClear &= tasks_[tree].classesClear(assessments_[tree]);
            }
            context_.control.report(options_.phase, progress());
            if (solveClock_.isDue(classesClear, epoch_))
                solve();
            done_ |= epoch_ >= options_.ceiling;
        }
        return !done_;
    }

    ImplicitForest snapshot() override {
        SharedModel shared;
        for (std::size_t tree = 0; tree < tasks_.size(); ++tree)
            shared.codes.push_back(std::make_shared<const Code>(codeOf(tree).begin(), codeOf(tree).end()));
        for (const Head head : heads) {
            const auto border = parameters_[head].begin() + static_cast<std::ptrdiff_t>(shapes_[head].size());
            shared.networks[head] = {shapes_[head], {parameters_[head].begin(), border}};
            shared.modulations[head].assign(border, parameters_[head].end());
        }
        return {.spec = context_.plan.spec, .shared = std::move(shared)};
    }

private:
    bool stopped() const { return context_.control.stopRequested(); }
    std::span<const float> codeOf(std::size_t tree) const { return {&codes_[tree * codeSize], codeSize}; }

    /// Calls `body(pass group, tree, buffers)` for every tree, until the fit is stopped.
    template <class Body>
    void forEachTree(const Body& body) {
        context_.pool.forEach(groups_, [&](std::size_t group, std::size_t worker) {
            for (std::size_t tree = group; tree < tasks_.size() && !stopped(); tree += groups_)
                body(group, tree, context_.buffers[worker]);
        });
    }

    void begin(Head head, const siren::Floats& parameters, const siren::Floats* direction = nullptr) {
        for (SharedPass& pass : passes_[head])
            pass.begin(parameters, direction);
    }

    void addMean(Head head, siren::Floats& total) {
        for (SharedPass& pass : passes_[head])
            pass.finish(total, 1 / static_cast<double>(tasks_.size()));
    }

    void measure(PerHead<siren::Floats>& gradients, float* codeGradient) {
        for (const Head head : heads)
            begin(head, parameters_[head]);
        forEachTree([&](std::size_t group, std::size_t tree, PassBuffers& buffers) {
            PerHead<float> loss{};
            for (const Head head : heads)
                loss[head] =
                    passes_[head][group].add(tasks_[tree], codeOf(tree), buffers,
                                             codeGradient != nullptr ? codeGradient + tree * codeSize : nullptr);
            assessments_[tree] = tasks_[tree].judge(loss, buffers);
        });
        for (const Head head : heads)
            addMean(head, gradients[head]);
    }

    void record() {
        for (std::size_t tree = 0; tree < assessments_.size(); ++tree)
            history_.curves[tree].add({epoch_, assessments_[tree].loss, assessments_[tree].exactShare});
    }

    /// A fit with the solve usually ends long before its ceiling, soon after the last class is right.
    double progress() {
        double right = 0;
        for (const Assessment& assessment : assessments_)
            right += assessment.rightShare / static_cast<double>(assessments_.size());
        const double byEpochs = static_cast<double>(epoch_) / options_.ceiling;
        progress_ = std::max({progress_, byEpochs, options_.solve && epoch_ > 0 ? 0.95 * right * right : 0});
        return progress_;
    }

    void update() {
        constexpr double caution = 0.8; // one overshoot here upsets every tree
        const NetworkSpec& spec = context_.plan.spec;
        const double firstRate = context_.request.options.learningRate.value_or(usualRate(spec, caution));
        const double rate = adamRate(firstRate, spec.recipe, epoch_, options_.firstEpoch);
        for (const Head head : heads)
            adam_[head].step(parameters_[head], gradients_[head].data(), rate);
        codeAdam_.step(codes_, codeGradient_.data(), rate);
        ++epoch_;
    }

    /// With the codes held still, so that the other networks are not disturbed.
    void solveHead(Head head) {
        const auto evaluate = [&](const siren::Floats& parameters, siren::Floats& gradient) {
            std::vector<siren::LeastSquares::Evaluation> trees(tasks_.size());
            begin(head, parameters);
            forEachTree([&](std::size_t group, std::size_t tree, PassBuffers& buffers) {
                trees[tree].loss = passes_[head][group].add(tasks_[tree], codeOf(tree), buffers);
                trees[tree].goodEnough = tasks_[tree].isClear(head, buffers);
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
                passes_[head][group].add(tasks_[tree], codeOf(tree), buffers);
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
        if (!stopped() && (done_ || epoch_ >= options_.ceiling))
            record();
        else
            parameters_ = unsolved;
    }

    FitContext& context_;
    History& history_;
    std::vector<PageTask> tasks_;
    Options options_;
    int epoch_;
    SolveClock solveClock_;
    double progress_ = 0;
    bool done_ = false;
    std::vector<Assessment> assessments_;
    std::vector<double> exactBeforeSolve_; ///< each tree's share; empty until the first measurement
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

std::unique_ptr<Fitter> makeSharedFitter(FitContext& context, History& history) {
    const FitRequest& request = context.request;
    context.requireRoom(6.0 * mostGroups);
    const std::size_t trees = request.forest.size();
    const SharedModel model =
        request.resume != nullptr
            ? *request.resume->model->shared
            : withRandomCodes(randomNetworks(context.codec, Random(request.seed, Stream::Weights)), trees,
                              request.seed);
    const SharedFitter::Options options{context.firstEpoch(), context.ceiling(sharedCeiling), context.solves()};
    return std::make_unique<SharedFitter>(context, history, model, context.tasksOf(0, trees), options);
}

NetworkSet trainSharedNetworks(FitContext& context, NetworkSet networks, std::vector<PageTask> tasks, int epochs) {
    const SharedModel model = withRandomCodes(std::move(networks), tasks.size(), context.request.seed);
    History history;
    SharedFitter fitter(context, history, model, std::move(tasks),
                        {.ceiling = epochs, .phase = "Training the shared networks"});
    fitter.advance(epochs);
    return fitter.snapshot().shared->networks;
}

} // namespace indt
