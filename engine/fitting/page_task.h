#pragma once

#include "implicit/implicit_forest.h"
#include "siren/kernels.h"

namespace indt {

/// Whether a network's one output has weights so small that the rounding of floats cannot change a clear word.
bool hasTameOutputLayer(const siren::Shape& shape, const float* weights);

/// A node that a network has wrong.
struct Fault {
    enum class Kind : std::uint8_t { Content, Feature, CalledLeaf };

    std::uint32_t position = 0; ///< in the tree
    Kind kind = Kind::Content;
};

/// How many nodes would decode exactly, from networks with these faults and coordinates for this depth.
std::size_t exactNodesDespite(std::span<const Fault> faults, const Tree& tree, int depth);

/// How well three networks hold a page, judged from the training kernel's outputs.
struct Assessment {
    PerHead<float> loss{};
    /// The share of exact nodes. For a part of a tree it is an estimate, since a node's way there is on other pages.
    float exactShare = 0;
    float rightShare = 0; ///< of all three networks' samples
    /// Whether every output of a network is right with room to spare, so that no rounding can change the tree.
    PerHead<bool> clear{};

    bool allClear() const { return clear[FeatureHead] && clear[ThresholdHead] && clear[LeafHead]; }
};

/// One thread's buffers for passes over pages.
struct PassBuffers {
    siren::Workspace workspace;
    PerHead<siren::Floats> outputs;
    PerHead<siren::Floats> gradients; ///< for a `PageTrainer`
    std::vector<Fault> faults;        ///< of the page that was judged last
};

/// A page as something to learn: each network's samples, and the judge of their outputs. Tree and codec must outlive
/// it.
class PageTask {
public:
    /// The tree, dealt out over so many pages.
    static std::vector<PageTask> of(const Tree& tree, std::size_t pages, const Codec& codec,
                                    const PerHead<double>& lossWeights);
    /// A tree that the fit did not plan for, on as many pages as the codec's networks need for it.
    static std::vector<PageTask> of(const Tree& tree, const Codec& codec, const PerHead<double>& lossWeights);

    const NetworkSpec& spec() const { return codec_->spec(); }
    const Tree& tree() const { return *tree_; }
    const siren::Batch& batch(Head head) const { return batches_[head]; }
    std::size_t samples() const;

    /// Runs one network on its nodes and keeps its outputs in `buffers`. Adds to `gradient` unless it is null.
    /// Words that it leaves clear are also right when they are decoded, in double.
    float run(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers, float* gradient) const;
    /// Judges the outputs that `run` left for all three networks.
    Assessment judge(const PerHead<float>& loss, PassBuffers& buffers) const;
    bool isClear(Head head, const PassBuffers& buffers) const;
    /// Whether the networks that choose among classes are right. The solve sets only the others.
    bool classesClear(const Assessment& assessment) const;

    /// `run` and `judge` together. The gradients must arrive cleared.
    Assessment assess(const NetworkSet& networks, PassBuffers& buffers,
                      PerHead<siren::Floats>* gradients = nullptr) const;

private:
    enum class Margin { None, Spare };

    PageTask(const Tree& tree, bool wholeTree, const Codec& codec, const PerHead<double>& lossWeights);

    /// For about so many nodes, and an eighth more where the hash decides.
    void reserve(std::size_t nodes);
    siren::Batch& addSample(Head head, const Node& node, std::uint32_t place);
    void addUnspelt(const Node& node);
    void confirmInDouble(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers) const;
    bool isRight(Head head, std::size_t sample, const PassBuffers& buffers, Margin margin) const;
    bool hasProbabilities(std::size_t sample, const float* outputs, Margin margin) const;
    Fault faultAt(Head head, std::size_t sample, const PassBuffers& buffers) const;

    const Tree* tree_;
    bool wholeTree_;
    const Codec* codec_;
    PerHead<siren::Batch> batches_;
    PerHead<std::vector<std::uint32_t>> positions_; ///< each sample's node
    PerHead<std::vector<Word>> words_;              ///< each sample's, where one output gives a word
    PerHead<std::size_t> outputs_{};
};

} // namespace indt
