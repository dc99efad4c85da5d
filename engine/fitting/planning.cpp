#include "fitting/planning.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "data/limits.h"
#include "implicit/implicit_forest.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t leastWidth = 32;

/// The time to fit one network grows about as the 2.5th power of its nodes. So a large tree is dealt out over pages
/// of a fixed size, which train by themselves.
struct PageSize {
    std::size_t nodes;
    std::size_t width;
};

/// Fuller pages take fewer numbers per node, and more time.
constexpr PageSize separatePage{640, leastWidth};
/// One network holds all that three would.
constexpr PageSize jointPage{320, leastWidth};
/// A few gradient steps hold much less than a whole fit.
constexpr PageSize metaPage{256, 64};
/// A network's two shifts are 128 numbers. The hash overfills some page of a large forest by nearly a half.
constexpr PageSize sharedPage{40, 64};
/// Beyond this width, short codes take longer to fit than a code per page, and soon much longer.
constexpr std::size_t widestWithShortCodes = 96;

/// What a tree asks of its networks.
struct Load {
    std::size_t nodes = 0;
    std::size_t thresholdValues = 0;
    std::size_t leafValues = 0;              ///< real numbers; a leaf's class is none
    PerHead<std::size_t> mostWords{1, 1, 1}; ///< of one node

    /// The nodes of an ordinary tree that would fill the fullest network as much.
    std::size_t inNodes() const { return std::max({nodes, 2 * thresholdValues, 2 * leafValues}); }
    std::size_t pages(std::size_t pageNodes) const { return (inNodes() + pageNodes - 1) / pageNodes; }
};

Load loadOf(const Tree& tree, const Schema& schema, const NetworkSpec& spec) {
    Load load{tree.size()};
    for (const Node& node : tree.nodes()) {
        if (node.isLeaf() && !schema.hasValueLeaves() && !spec.listsShares) {
            load.leafValues += schema.hasSoftLeaves() ? schema.classes.size() : 0;
            continue;
        }
        const std::size_t words = spec.recipe == Recipe::Exact ? wordCount(node, schema, spec) : 1;
        (node.isLeaf() ? load.leafValues : load.thresholdValues) += words;
        load.mostWords[contentHeadOf(node)] = std::max(load.mostWords[contentHeadOf(node)], words);
    }
    return load;
}

/// Enough to give the hidden layer so many weights for each real number of the largest tree. Outputs per class need
/// less precision, and count half.
std::size_t widthForTrees(std::span<const Load> loads, const NetworkSpec& spec, double weightsPerValue) {
    std::size_t values = 0;
    for (const Load& load : loads)
        values = std::max({values, load.thresholdValues, load.leafValues / (spec.listsShares ? 1 : 2)});
    const auto needed = static_cast<std::size_t>(std::sqrt(weightsPerValue * static_cast<double>(values)));
    return std::clamp<std::size_t>(siren::padded(needed), leastWidth, limits::width);
}

/// The narrowest shared network with a few free numbers for each real number that it must hold.
std::size_t widthForShortCodes(std::span<const Load> loads, std::size_t width) {
    std::size_t values = 0;
    for (const Load& load : loads)
        values += std::max(load.thresholdValues, load.leafValues);
    const auto capacity = [&] { return width * (width + 2 * std::min(loads.size(), SharedModel::shortCode)); };
    while (5 * values > 2 * capacity() && width < limits::width)
        width += siren::lanes;
    return width;
}

std::size_t onePageWidth(std::span<const Load> loads, const NetworkSpec& spec, Method method) {
    const std::size_t width =
        spec.recipe == Recipe::Exact ? widthForTrees(loads, spec, method == Method::Meta ? 32 : 4) : leastWidth;
    return method == Method::Shared ? widthForShortCodes(loads, width) : width;
}

/// Shifts alone choose less easily among many columns or classes.
PageSize sharedPageFor(const Codec& codec) {
    constexpr double easyBits = 4;
    const std::size_t choices = std::max(codec.shape(FeatureHead).outputs, codec.shape(LeafHead).outputs);
    const double share = std::min(1.0, easyBits / std::log2(static_cast<double>(choices)));
    return {static_cast<std::size_t>(share * sharedPage.nodes), sharedPage.width};
}

void dealPages(NetworkPlan& plan, std::span<const Load> loads, const Schema& schema, Method method) {
    const Load largest = std::ranges::max(loads, {}, &Load::inNodes);
    if ((method == Method::Meta && largest.inNodes() <= metaPage.nodes) ||
        (method == Method::Shared && plan.spec.width <= widestWithShortCodes))
        return;
    const PageSize page = plan.spec.networks == Networks::One ? jointPage
                          : method == Method::Single          ? separatePage
                          : method == Method::Meta            ? metaPage
                                                              : sharedPageFor({schema, plan.spec});
    plan.spec.width = page.width;
    plan.spec.pageNodes = page.nodes;
    for (std::size_t tree = 0; tree < loads.size(); ++tree) // codes of one length can be compared and mixed
        plan.pages[tree] = (method == Method::Shared ? largest : loads[tree]).pages(page.nodes);
}

/// A meta-model is for trees that it has not seen too, so it has places for the longest number.
void allowWords(NetworkSpec& spec, const Schema& schema, Method method) {
    spec.listsShares = schema.hasProbabilities();
    const auto allow = [&](Head head, std::size_t points, bool betweenPoints) {
        if (points > finestCells)
            spec.placeBits[head] = std::max(spec.placeBits[head], 1);
        if (betweenPoints && method == Method::Meta)
            spec.placeBits[head] = placeBitsBetweenPoints;
    };
    for (const Feature& feature : schema.features)
        allow(ThresholdHead, feature.cuts.size(), feature.thresholdsBetweenCuts);
    if (schema.hasValueLeaves())
        allow(LeafHead, schema.leafLevels.size(), schema.leavesBetweenLevels);
}

/// A few gradient steps cannot place an output within a thousandth, but they can give it its sign.
void giveWordsInBinary(NetworkSpec& spec, const Schema& schema) {
    const Codec codec(schema, spec);
    for (const Head head : heads)
        if (codec.speaksWords(head))
            spec.wordBits[head] = binaryOutputs(head, schema);
}

/// The trees, their reconstruction and the networks, for a forest that is `copies` times these trees.
void requireRoom(const NetworkPlan& plan, std::span<const Tree> forest, const Schema& schema, Method method,
                 double copies) {
    const Codec codec(schema, plan.spec);
    std::size_t pageFloats = 0;
    for (const Head head : heads)
        pageFloats += method == Method::Shared ? 2 * plan.spec.width : codec.shape(head).size();
    double bytes = 0;
    for (std::size_t tree = 0; tree < forest.size(); ++tree)
        bytes += static_cast<double>(2 * forest[tree].bytes() + plan.pages[tree] * pageFloats * sizeof(float));
    requireMemory(copies * bytes, "This fit", "Lower {trees}, {depth} or {width}."_message);
}

} // namespace

NetworkPlan planNetworks(std::span<const Tree> forest, const Schema& schema, const FitOptions& options) {
    NetworkPlan plan{{.recipe = options.recipe,
                      .omega = options.omega,
                      .coordinates = options.coordinates,
                      .networks = options.networks},
                     std::vector<std::size_t>(forest.size(), 1)};
    NetworkSpec& spec = plan.spec;
    const bool exact = options.recipe == Recipe::Exact;
    if (exact)
        allowWords(spec, schema, options.method);
    if (exact && options.method == Method::Meta)
        giveWordsInBinary(spec, schema);
    std::vector<Load> loads;
    for (const Tree& tree : forest) {
        if (tree.size() > limits::treeNodes)
            throw Error("A tree has " + countText(tree.size()) + " nodes, and networks can be fitted to at most " +
                        countText(limits::treeNodes) + ". Lower {depth} or raise {min-leaf}."_message);
        spec.depth = std::max(spec.depth, tree.depth());
        loads.push_back(loadOf(tree, schema, spec));
        for (const Head head : heads)
            spec.placeBits[head] =
                std::max(spec.placeBits[head], static_cast<int>(std::bit_width(loads.back().mostWords[head] - 1)));
    }
    if (spec.networks == Networks::One) // its outputs all follow from the same inputs
        spec.placeBits.fill(std::ranges::max(spec.placeBits));
    spec.width = options.width ? static_cast<std::size_t>(*options.width) : onePageWidth(loads, spec, options.method);
    if (exact && !options.width)
        dealPages(plan, loads, schema, options.method);
    requireRoom(plan, forest, schema, options.method, 1);
    return plan;
}

std::size_t pagesFor(const Tree& tree, const Schema& schema, const NetworkSpec& spec) {
    return spec.pageNodes == 0 ? 1 : loadOf(tree, schema, spec).pages(spec.pageNodes);
}

void requireFittable(const Tree& tree, std::size_t trees, const Schema& schema, const FitOptions& options) {
    const std::span<const Tree> alone(&tree, 1);
    requireRoom(planNetworks(alone, schema, options), alone, schema, options.method, static_cast<double>(trees));
}

} // namespace indt
