#pragma once

#include "growth/splitter.h"
#include "tree/tree.h"

namespace indt {

/// Grows trees one after another, reusing its buffers. One per thread.
class Grower {
public:
    Grower(const TrainingSet& set, const ForestOptions& options);

    /// A tree of the forest: draws a sample, grows to the limits, and prunes if asked.
    Tree grow(Random random, const JobControl& control);
    /// One tree on all rows, always splitting the leaf that gains most, until it has `leaves` leaves. It tests only
    /// the first so many features.
    Tree growBestFirst(std::size_t leaves, std::size_t features, const JobControl& control);

private:
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    void drawSample(Random& random);
    void addDraws(const std::vector<std::uint32_t>& times);
    void start(std::size_t features);
    std::optional<Split> examine(std::size_t position, Random& random);
    /// Gives the node that was examined last the answer that it would have as a leaf.
    void answer(std::size_t position);
    void apply(std::size_t position, const Split& split);
    double thresholdOf(const Split& split, std::span<const Draw> draws) const;
    Tree finish();

    const TrainingSet& set_;
    ForestOptions options_;
    Splitter splitter_;
    std::vector<Draw> draws_;
    std::vector<Draw> spare_;
    Rows unseen_; ///< training rows outside the sample
    std::vector<int> featureOrder_;
    std::vector<Node> nodes_;
    std::vector<Range> ranges_;
    std::vector<double> answers_; ///< what each node would predict as a leaf
    std::vector<double> summary_;
};

/// Fills in a leaf's answer from its class shares, or from its mean as the only element.
void setAnswer(Node& leaf, const Schema& schema, std::span<const double> summary);

} // namespace indt
