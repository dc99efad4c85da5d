#pragma once

#include "implicit/codec.h"
#include "siren/kernels.h"

namespace indt {

using NetworkSet = PerHead<siren::Network>;

/// How well three networks hold a tree, judged from the training kernel's outputs.
struct Assessment {
    PerHead<float> loss{};
    std::size_t exactNodes = 0;
    /// Whether every output of a network is right with room to spare, so that no rounding can change the tree.
    PerHead<bool> clear{};

    bool allClear() const { return clear[FeatureHead] && clear[ThresholdHead] && clear[LeafHead]; }
    double totalLoss() const { return double{loss[FeatureHead]} + loss[ThresholdHead] + loss[LeafHead]; }
};

/// One thread's buffers for passes over trees.
struct PassBuffers {
    siren::Workspace workspace;
    PerHead<siren::Floats> outputs;
    std::vector<std::uint8_t> reached;
};

/// A tree as something to learn: each network's samples, and the judge of their outputs. Tree and codec must outlive
/// it.
class TreeTask {
public:
    TreeTask(const Tree& tree, const Codec& codec, const PerHead<double>& lossWeights);

    const Tree& tree() const { return *tree_; }
    const siren::Batch& batch(Head head) const { return batches_[head]; }

    /// Runs one network on its nodes and keeps its outputs in `buffers`. Adds to `gradient` unless it is null.
    float run(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers, float* gradient) const;
    /// Judges the outputs that `run` left for all three networks.
    Assessment judge(const PerHead<float>& loss, PassBuffers& buffers) const;
    bool isClear(Head head, const PassBuffers& buffers) const;

    /// `run` and `judge` together.
    Assessment assess(const NetworkSet& networks, PassBuffers& buffers,
                      PerHead<siren::Floats>* gradients = nullptr) const;

private:
    /// `slack` is the room to spare: in cells for a value, and in logits for a class.
    bool isRight(Head head, std::size_t sample, const Node& node, const PassBuffers& buffers, double slack) const;

    const Tree* tree_;
    const Codec* codec_;
    PerHead<siren::Batch> batches_;
    PerHead<std::size_t> outputs_{};
};

} // namespace indt
