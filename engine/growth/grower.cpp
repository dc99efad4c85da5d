#include "growth/grower.h"

#include "data/grids.h"
#include "data/limits.h"
#include "growth/pruning.h"
#include "tree/prediction.h"
#include "tree/shares.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

/// The most that a tree without bootstrap grows on, when it needs other rows to be pruned by.
constexpr double growingShare = 0.75;

} // namespace

void setAnswer(Node& leaf, const Schema& schema, std::span<const double> summary) {
    if (schema.task == Task::Regression)
        leaf.value = leafValueFor(summary[0], schema);
    else if (schema.vote == Vote::Soft)
        setShares(leaf, summary);
    else
        leaf.value = static_cast<double>(likeliestClass(summary));
}

Grower::Grower(const TrainingSet& set, const ForestOptions& options)
    : set_(set), options_(options), splitter_(set, options) {}

void Grower::drawSample(Random& random) {
    const std::size_t rows = set_.rows.size();
    const double share = options_.prune && !options_.bootstrap ? std::min(options_.sampleFraction, growingShare)
                                                               : options_.sampleFraction;
    std::size_t wanted = std::max<std::size_t>(1, std::llround(share * static_cast<double>(rows)));
    std::vector<std::uint32_t> times(rows);
    for (; options_.bootstrap && wanted > 0; --wanted)
        ++times[random.below(rows)];
    for (std::size_t row = 0; wanted > 0; ++row)
        if (random.below(rows - row) < wanted) {
            times[row] = 1;
            --wanted;
        }
    addDraws(times);
}

void Grower::addDraws(const std::vector<std::uint32_t>& times) {
    const bool classes = set_.schema.task == Task::Classification;
    draws_.clear();
    unseen_.clear();
    for (Row row = 0; row < times.size(); ++row)
        if (times[row] > 0)
            draws_.push_back({row, static_cast<std::uint16_t>(classes ? set_.target[row] : 0),
                              static_cast<std::uint16_t>(times[row])});
        else
            unseen_.push_back(row);
}

void Grower::start(std::size_t features) {
    featureOrder_.resize(features);
    std::iota(featureOrder_.begin(), featureOrder_.end(), 0);
    spare_.resize(draws_.size());
    nodes_.assign(1, {});
    ranges_.assign(1, {0, draws_.size()});
    answers_.assign(1, 0);
}

std::optional<Split> Grower::examine(std::size_t position, Random& random) {
    const Range range = ranges_[position];
    splitter_.enter(std::span(draws_).subspan(range.begin, range.end - range.begin));
    nodes_[position].cover = splitter_.weight();
    if (splitter_.isPure() || depthOf(nodes_[position].index) >= (options_.depth > 0 ? options_.depth : limits::depth))
        return std::nullopt;
    return splitter_.bestSplit(featureOrder_, random);
}

void Grower::answer(std::size_t position) {
    splitter_.summarise(summary_);
    setAnswer(nodes_[position], set_.schema, summary_);
    answers_[position] = nodes_[position].value;
}

/// All cuts between two occupied bins part the rows alike: take the one nearest the middle of the gap.
double Grower::thresholdOf(const Split& split, std::span<const Draw> draws) const {
    const std::vector<double>& cuts = set_.schema.features[split.feature].cuts;
    if (split.threshold)
        return *split.threshold;
    if (split.nextBin <= split.cut + 1)
        return cuts[split.cut];
    double low = -infinity;
    double high = infinity;
    for (const Draw& draw : draws) {
        const Bin bin = set_.bins[split.feature][draw.row];
        if (bin == split.cut)
            low = std::max(low, set_.cellOf(draw.row, split.feature));
        else if (bin == split.nextBin)
            high = std::min(high, set_.cellOf(draw.row, split.feature));
    }
    const auto alike = std::span(cuts).subspan(split.cut, split.nextBin - split.cut);
    return alike[nearestIndex(alike, std::midpoint(low, high))];
}

void Grower::apply(std::size_t position, const Split& split) {
    const Range range = ranges_[position];
    Node& node = nodes_[position];
    const auto draws = std::span(draws_).subspan(range.begin, range.end - range.begin);
    node.test = split.presence ? Test::isPresent(split.feature)
                               : Test::atCut(set_.schema, split.feature, thresholdOf(split, draws), split.missingLeft);
    node.gain = split.gain;
    node.left = static_cast<int>(nodes_.size());

    // A stable partition keeps rows ascending, so that every later pass over a column runs forwards.
    const Feature& feature = set_.schema.features[split.feature];
    const Bin missing = TrainingSet::missingBin(feature);
    const unsigned first = split.presence || feature.kind == ColumnKind::Numeric ? 0 : split.cut;
    const unsigned span = (split.presence ? missing - 1 : split.cut) - first;
    const unsigned alsoLeft = split.missingLeft ? missing : first;
    const unsigned partedBin = split.threshold ? split.cut : missing + 1U;
    const Bin* bins = set_.bins[split.feature].data();
    std::size_t middle = range.begin;
    std::size_t moved = 0;
    for (std::size_t at = range.begin; at < range.end; ++at) {
        const Draw draw = draws_[at];
        const unsigned bin = bins[draw.row];
        auto left = static_cast<std::size_t>(bin - first <= span) | static_cast<std::size_t>(bin == alsoLeft);
        if (bin == partedBin) [[unlikely]]
            left = set_.cellOf(draw.row, split.feature) <= node.test.threshold() ? 1 : 0;
        draws_[middle] = spare_[moved] = draw;
        middle += left;
        moved += 1 - left;
    }
    std::copy_n(spare_.data(), moved, draws_.data() + middle);

    const NodeIndex index = node.index;
    nodes_.push_back({.index = 2 * index});
    nodes_.push_back({.index = 2 * index + 1});
    ranges_.insert(ranges_.end(), {{range.begin, middle}, {middle, range.end}});
    answers_.resize(nodes_.size());
}

Tree Grower::finish() {
    for (Node& node : nodes_)
        if (!node.isLeaf()) {
            node.value = 0;
            node.shares = std::vector<Share>(); // clearing would keep the memory
        }
    return Tree({std::make_move_iterator(nodes_.begin()), std::make_move_iterator(nodes_.end())});
}

Tree Grower::grow(Random random, const JobControl& control) {
    drawSample(random);
    start(set_.schema.features.size());
    for (std::size_t position = 0; position < nodes_.size(); ++position) {
        control.throwIfStopped();
        const auto split = examine(position, random);
        if (!split || options_.prune)
            answer(position);
        if (split)
            apply(position, *split);
    }
    if (options_.prune)
        prune(nodes_, answers_, set_, unseen_);
    return finish();
}

Tree Grower::growBestFirst(std::size_t leaves, std::size_t features, const JobControl& control) {
    struct Candidate {
        double worth;
        std::size_t position;
        Split split;
    };
    Random random(options_.seed, Stream::Growth);
    addDraws(std::vector<std::uint32_t>(set_.rows.size(), 1));
    start(features);
    std::vector<Candidate> candidates;
    for (std::size_t examined = 0;;) {
        control.throwIfStopped();
        for (; examined < nodes_.size(); ++examined) {
            if (const auto split = examine(examined, random))
                candidates.push_back({split->gain * splitter_.weight(), examined, *split});
            answer(examined);
        }
        if (candidates.empty() || (nodes_.size() + 1) / 2 >= leaves)
            return finish();
        const auto best = std::max_element(candidates.begin(), candidates.end(),
                                           [](const Candidate& a, const Candidate& b) { return a.worth < b.worth; });
        apply(best->position, best->split);
        candidates.erase(best);
    }
}

} // namespace indt
