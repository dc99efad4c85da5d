#pragma once

#include "fitting/fitter.h"
#include "fitting/page_trainer.h"

namespace indt {

/// The last epoch of a page that trains by itself, unless the options give one.
constexpr int pageCeiling = 3'000;

/// Trains every page of a forest by itself, a wave of trees at a time. The result depends on neither threads nor
/// rounds.
class PageFitter : public Fitter {
public:
    struct PageId {
        std::size_t tree;
        std::size_t page;
    };
    /// A page's first networks. Called on any thread.
    using Start = std::function<NetworkSet(PageId, const PageTask&, PassBuffers&)>;

    struct Options {
        Start start;
        Training training;
        int firstEpoch = 0;
        const char* phase = "Fitting networks";
    };

    /// Each tree's networks, or its code if the model is a shared one, go into `model`, and its curve into `history`.
    PageFitter(FitContext& context, History& history, ImplicitForest model, Options options);

    int epoch() const override;
    bool keepsInStep() const override { return context_.waveEnd(0) == context_.request.forest.size(); }
    bool advance(int epochs) override;
    ImplicitForest snapshot() override;
    Outcome finish() override;

private:
    struct WaveTree {
        std::size_t tree;
        std::span<std::optional<PageTrainer>> pages;
        bool settled = false; ///< done, and stored in the model
    };

    void openWave();
    void closeWave();
    void trainPage(std::size_t page, std::size_t worker);
    void store(WaveTree& member);

    FitContext& context_;
    History& history_;
    ImplicitForest model_;
    Options options_;
    std::size_t nextTree_ = 0;
    std::vector<std::optional<PageTrainer>> trainers_;
    std::vector<WaveTree> wave_;
    std::vector<std::size_t> largestFirst_; ///< so that the threads end a round together
    int target_ = 0;
    int mostEpochs_ = 0;
    std::vector<double> pageWork_; ///< each trainer's share of the forest's work
    std::vector<double> pageProgress_;
    std::atomic<double> progress_ = 0;
    Exactness beforeSolve_;
    Exactness afterSolve_;
    std::size_t pagesUpdated_ = 0;
};

} // namespace indt
