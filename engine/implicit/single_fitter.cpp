#include "implicit/fitter.h"
#include "implicit/solve.h"
#include "siren/adam.h"

#include <algorithm>

namespace indt {
namespace {

constexpr int singleCeiling = 3'000;

struct TreeState {
    std::shared_ptr<NetworkSet> networks;
    bool published = false; ///< a snapshot holds the networks, so they are copied before they change
    PerHead<siren::Adam> adam;
    int epoch = 0;
    int firstEpoch = 0;
    int nextSolve = 0;

    bool started = false;
    bool done = false;
};

/// Three networks per tree. Trees are independent, so the result does not depend on threads or rounds.
class SingleFitter : public Fitter {
public:
    explicit SingleFitter(FitContext& context)
        : context_(context), ceiling_(context.ceiling(singleCeiling)), states_(context.tasks.size()),
          exactBeforeSolve_(states_.size()), gradients_(context.pool.size()) {
        context.requireRoom(4.0 * static_cast<double>(states_.size()));
        context.history.curves.resize(states_.size());
        context.pool.forEach(states_.size(), [this](std::size_t tree, std::size_t) { initialise(tree); });
        std::fill(gradients_.begin(), gradients_.end(), zerosLike(*states_.front().networks));
        largestFirst_.resize(states_.size());
        std::iota(largestFirst_.begin(), largestFirst_.end(), 0);
        std::ranges::stable_sort(largestFirst_, std::greater(),
                                 [&](std::size_t tree) { return context.request.forest[tree].size(); });
    }

    int ceiling() const override { return ceiling_; }

    int epoch() const override {
        int most = 0;
        for (const TreeState& state : states_)
            most = std::max(most, state.epoch);
        return most;
    }

    bool advance(int toEpoch) override {
        context_.pool.forEach(states_.size(),
                              [&](std::size_t at, std::size_t worker) { train(largestFirst_[at], worker, toEpoch); });
        return std::any_of(states_.begin(), states_.end(), [](const TreeState& state) { return !state.done; });
    }

    ImplicitForest snapshot() override {
        ImplicitForest model = context_.emptyModel();
        for (TreeState& state : states_) {
            model.trees.push_back(state.networks);
            state.published = true;
        }
        return model;
    }

    Exactness finish() override { return context_.exactness(exactBeforeSolve_); }

private:
    void initialise(std::size_t tree) {
        context_.control.throwIfStopped();
        const FitRequest& request = context_.request;
        TreeState& state = states_[tree];
        state.networks = std::make_shared<NetworkSet>(
            request.resume != nullptr ? *request.resume->model->trees[tree]
                                      : randomNetworks(context_.codec, Random(request.seed, Stream::Weights, tree),
                                                       firstLayerLimit(context_)));
        if (const auto& points = context_.history.curves[tree].points(); !points.empty())
            state.epoch = state.firstEpoch = points.back().epoch;
    }

    /// A solve that falls short is dropped, unless it is the last, so that Adam goes on from its own path.
    void solve(std::size_t tree, std::size_t worker) {
        TreeState& state = states_[tree];
        const TreeTask& task = context_.tasks[tree];
        NetworkSet solved = *state.networks;
        solveValues(solved, task, context_.buffers[worker], context_.control);
        const Assessment assessment = task.assess(solved, context_.buffers[worker]);

        state.done = assessment.allClear();
        if (state.done || state.epoch >= ceiling_) {
            *state.networks = std::move(solved);
            context_.history.curves[tree].add(pointOf(state.epoch, assessment, task.tree()));
        }
    }

    void train(std::size_t tree, std::size_t worker, int toEpoch) {
        TreeState& state = states_[tree];
        if (state.done || context_.control.stopRequested())
            return;
        if (std::exchange(state.published, false))
            state.networks = std::make_shared<NetworkSet>(*state.networks);
        Curve& curve = context_.history.curves[tree];
        const TreeTask& task = context_.tasks[tree];
        PerHead<siren::Floats>& gradients = gradients_[worker];
        bool recorded = std::exchange(state.started, true); // the last round ended by judging this very epoch
        if (!recorded)
            curve.reserve(context_.curveCapacity(states_.size(), ceiling_));
        for (;; ++state.epoch, recorded = false) {
            const bool last = state.epoch >= toEpoch || context_.control.stopRequested();
            const Assessment assessment =
                task.assess(*state.networks, context_.buffers[worker], last ? nullptr : &gradients);
            if (!recorded) {
                curve.add(pointOf(state.epoch, assessment, task.tree()));
                exactBeforeSolve_[tree] = assessment.exactNodes;
                if (context_.solveIsDue(context_.classesClear(assessment), state.epoch, state.nextSolve, ceiling_))
                    solve(tree, worker);
                state.done |= state.epoch >= ceiling_;
            }
            if (state.done || last)
                break;
            for (const Head head : heads) {
                siren::Floats& weights = (*state.networks)[head].weights;
                if (state.epoch == state.firstEpoch)
                    state.adam[head] = siren::Adam(weights.size());
                state.adam[head].step(weights, gradients[head].data(),
                                      context_.adamRate(1, state.epoch, state.firstEpoch));
            }
        }
        if (state.done) {
            state.adam = {};
            for (siren::Floats& gradient : gradients)
                std::fill(gradient.begin(), gradient.end(), 0.0F);
        }
    }

    FitContext& context_;
    int ceiling_;
    std::vector<TreeState> states_;
    std::vector<std::size_t> largestFirst_; ///< so that the threads end a round together
    std::vector<std::size_t> exactBeforeSolve_;
    std::vector<PerHead<siren::Floats>> gradients_; ///< per worker; all zero between passes
};

} // namespace

std::unique_ptr<Fitter> makeSingleFitter(FitContext& context) {
    return std::make_unique<SingleFitter>(context);
}

} // namespace indt
