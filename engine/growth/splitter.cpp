#include "growth/splitter.h"

#include "data/grids.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace indt {
namespace {

constexpr std::size_t countSlot = 0;
constexpr std::size_t weightSlot = 1;
constexpr std::size_t firstSum = 2;
constexpr std::size_t wordBits = 64;

std::size_t columnsPerSplit(const ColumnsPerSplit& option, const Schema& schema) {
    using Rule = ColumnsPerSplit::Rule;
    const std::size_t columns = schema.features.size();
    if (option.rule == Rule::Fixed)
        return static_cast<std::size_t>(option.count);
    if (option.rule == Rule::All || (option.rule == Rule::ByTask && schema.task == Task::Regression))
        return columns;
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(columns)));
}

double xLogX(double x) {
    return x > 1e-12 ? x * std::log2(x) : 0;
}

} // namespace

Splitter::Splitter(const TrainingSet& set, const ForestOptions& options)
    : set_(set), regression_(set.schema.task == Task::Regression),
      entropy_(!regression_ && options.criterion == Criterion::Entropy), minLeaf_(options.minLeaf.value_or(1)),
      columnsPerSplit_(columnsPerSplit(options.columnsPerSplit, set.schema)), labelWeights_(set.classWeights),
      rowWeights_(set.rowWeights.empty() ? nullptr : set.rowWeights.data()),
      talliesSuffice_(!regression_ && minLeaf_ == 1 && set.classWeights.empty() && set.rowWeights.empty()),
      slots_(regression_ ? 1 : set.schema.classes.size(), firstSum), classTotals_(slots_.size()),
      total_(firstSum + slots_.size()), left_(total_.size()), withMissing_(total_.size()) {
    std::size_t bins = 0;
    for (const Feature& feature : set.schema.features)
        bins = std::max<std::size_t>(bins, TrainingSet::missingBin(feature) + 1);
    histogram_.resize(bins * total_.size());
    labelWeights_.resize(slots_.size(), 1);
    tallies_.resize(wordBits * slots_.size());
    occupiedBits_.resize(bins / 64 + 1);
}

void Splitter::sumClasses() {
    if (!set_.classWeights.empty() || !set_.rowWeights.empty()) {
        std::fill(classTotals_.begin(), classTotals_.end(), 0);
        for (const Draw& draw : draws_)
            classTotals_[draw.label] += weightOf(draw);
        return;
    }
    for (const Draw& draw : draws_)
        tallies_[draw.label] += draw.times;
    for (std::size_t label = 0; label < classTotals_.size(); ++label)
        classTotals_[label] = std::exchange(tallies_[label], 0);
}

void Splitter::enter(std::span<const Draw> draws) {
    draws_ = draws;
    sumClasses();
    present_.clear();
    total_[countSlot] = static_cast<double>(draws.size());
    total_[weightSlot] = 0;
    stride_ = firstSum;
    for (std::size_t label = 0; label < slots_.size(); ++label)
        if (classTotals_[label] > 0) {
            present_.push_back(static_cast<std::uint32_t>(label));
            slots_[label] = static_cast<std::uint32_t>(stride_);
            total_[stride_++] = classTotals_[label];
            total_[weightSlot] += classTotals_[label];
        }
    pure_ = stride_ == firstSum + 1;
    if (!regression_)
        return;
    centre_ = set_.target[draws.front().row];
    total_[firstSum] = 0;
    for (const Draw& draw : draws) {
        total_[firstSum] += weightOf(draw) * (set_.target[draw.row] - centre_);
        pure_ &= set_.target[draw.row] == centre_;
    }
}

void Splitter::summarise(std::vector<double>& summary) const {
    if (regression_) {
        summary.assign(1, centre_ + total_[firstSum] / weight());
        return;
    }
    summary = classTotals_;
    for (double& share : summary)
        share /= weight();
}

std::optional<Split> Splitter::bestSplit(std::vector<int>& order, Random& random) {
    best_.reset();
    bestPurity_ = -infinity;
    aroundBest_.feature = -1;
    for (std::size_t tried = 0, useful = 0; tried < order.size() && (useful < columnsPerSplit_ || !best_); ++tried) {
        std::swap(order[tried], order[tried + random.below(order.size() - tried)]);
        useful += scan(order[tried]) ? 1 : 0;
    }
    if (best_ && aroundBest_.feature == best_->feature)
        scanWindow(aroundBest_);
    if (best_)
        best_->gain = std::max(0.0, (bestPurity_ - purity(total_.data())) / weight());
    return best_;
}

inline void Splitter::addTo(double* sums, const Draw& draw) const {
    const double weight = weightOf(draw);
    sums[countSlot] += 1;
    sums[weightSlot] += weight;
    sums[slots_[draw.label]] += regression_ ? weight * (set_.target[draw.row] - centre_) : weight;
}

void Splitter::fillHistogram(int feature) {
    const Bin* bins = set_.bins[feature].data();
    const std::size_t binCount = TrainingSet::missingBin(set_.schema.features[feature]) + 1;
    // With few rows, marking their bins is cheaper than looking through all the bins.
    const bool sparse = draws_.size() < binCount && binCount > 64;
    for (const Draw& draw : draws_) {
        const Bin bin = bins[draw.row];
        addTo(binAt(bin), draw);
        if (sparse)
            occupiedBits_[bin / 64U] |= std::uint64_t{1} << (bin % 64U);
    }
    occupied_.clear();
    for (std::size_t bin = 0; !sparse && bin < binCount; ++bin)
        if (binAt(bin)[countSlot] > 0)
            occupied_.push_back(static_cast<Bin>(bin));
    for (std::size_t word = 0; sparse && word <= binCount / 64; ++word)
        for (std::uint64_t& bits = occupiedBits_[word]; bits != 0; bits &= bits - 1)
            occupied_.push_back(static_cast<Bin>(64 * word + std::countr_zero(bits)));
}

/// For at most `wordBits` bins. A bin's count is then 1, which is all that leaves of one row need to know.
void Splitter::fillFromTallies(int feature) {
    const Bin* bins = set_.bins[feature].data();
    std::uint32_t* tallies = tallies_.data();
    std::uint64_t occupied = 0;
    for (const Draw draw : draws_) {
        const std::size_t bin = bins[draw.row];
        tallies[draw.label * wordBits + bin] += draw.times;
        occupied |= std::uint64_t{1} << bin;
    }
    occupied_.clear();
    for (; occupied != 0; occupied &= occupied - 1) {
        const auto bin = static_cast<Bin>(std::countr_zero(occupied));
        occupied_.push_back(bin);
        double* sums = binAt(bin);
        std::uint32_t weight = 0;
        for (std::size_t slot = 0; slot < present_.size(); ++slot) {
            const std::uint32_t tally = std::exchange(tallies[present_[slot] * wordBits + bin], 0);
            sums[firstSum + slot] = tally;
            weight += tally;
        }
        sums[countSlot] = 1;
        sums[weightSlot] = weight;
    }
}

bool Splitter::scan(int feature) {
    const Feature& column = set_.schema.features[feature];
    if (column.cuts.empty())
        return false;
    if (talliesSuffice_ && TrainingSet::missingBin(column) < wordBits)
        fillFromTallies(feature);
    else
        fillHistogram(feature);
    const double* missing = binAt(TrainingSet::missingBin(column));
    const std::size_t present = occupied_.size() - (missing[countSlot] > 0 ? 1 : 0);
    std::fill_n(left_.begin(), stride_, 0);
    for (std::size_t step = 0; step < present; ++step) {
        const Bin bin = occupied_[step];
        const double* sums = binAt(bin);
        std::transform(sums, sums + stride_, left_.begin(), left_.begin(), std::plus());
        if (column.kind == ColumnKind::Numeric && step + 1 < present)
            considerBothSides(left_.data(), missing, feature, bin, occupied_[step + 1]);
        else if (column.kind == ColumnKind::Categorical && present > 1 && bin < column.finiteCuts())
            considerBothSides(sums, missing, feature, bin);
    }
    if (missing[countSlot] > 0 && improves(left_.data()))
        best_ = {.feature = feature, .presence = true};
    if (column.thresholdsBetweenCuts && present < draws_.size())
        lookBetweenCuts(feature, std::span(occupied_).first(present));
    if (column.cuts.size() < wordBits) // one long fill is quicker than many short ones
        std::fill(binAt(occupied_.front()), binAt(occupied_.back()) + stride_, 0);
    else
        for (const Bin bin : occupied_)
            std::fill_n(binAt(bin), stride_, 0);
    return occupied_.size() > 1 || (best_ && best_->feature == feature);
}

/// While the feature's histogram is filled. `present` are its occupied bins, without the missing one.
void Splitter::lookBetweenCuts(int feature, std::span<const Bin> present) {
    // With more bins than this, the best cut gains nearly as much as the best threshold would.
    constexpr std::size_t fewBins = 16;
    if (present.size() <= fewBins) {
        openWindow(wholeColumn_, feature, present);
        if (wholeColumn_.feature == feature)
            scanWindow(wholeColumn_);
    } else if (best_ && best_->feature == feature && !best_->presence) {
        openWindow(aroundBest_, feature, std::array{best_->cut, best_->nextBin});
    }
}

/// From the first to the last of these ascending bins that may hold several values of the node's rows.
void Splitter::openWindow(Window& window, int feature, std::span<const Bin> bins) {
    window.feature = -1;
    for (const Bin bin : bins)
        if (set_.mixedBins[feature][bin] && binAt(bin)[countSlot] > 1) {
            window.first = window.feature == feature ? window.first : bin;
            window.last = bin;
            window.feature = feature;
        }
    if (window.feature != feature)
        return;
    const double* missing = binAt(TrainingSet::missingBin(set_.schema.features[feature]));
    window.missing.assign(missing, missing + stride_);
    window.before.assign(stride_, 0);
    for (auto bin = occupied_.begin(); *bin < window.first; ++bin)
        std::transform(window.before.begin(), window.before.end(), binAt(*bin), window.before.begin(), std::plus());
}

void Splitter::scanWindow(const Window& window) {
    const Bin* bins = set_.bins[window.feature].data();
    const unsigned first = window.first;
    const unsigned span = window.last - first;
    sorted_.clear();
    for (const Draw& draw : draws_)
        if (const Bin bin = bins[draw.row]; bin - first <= span)
            sorted_.push_back({.value = set_.cellOf(draw.row, window.feature), .draw = draw, .bin = bin});
    std::ranges::sort(sorted_, {}, [](const SortedDraw& entry) { return std::pair(entry.value, entry.draw.row); });
    std::ranges::copy(window.before, left_.begin());
    std::optional<std::size_t> bestGap;
    for (std::size_t at = 0; at + 1 < sorted_.size(); ++at) {
        const SortedDraw& low = sorted_[at];
        addTo(left_.data(), low.draw);
        if (low.bin != sorted_[at + 1].bin || low.value == sorted_[at + 1].value)
            continue;
        if (considerBothSides(left_.data(), window.missing.data(), window.feature, low.bin))
            bestGap = at;
    }
    if (best_ && bestGap)
        best_->threshold = thresholdBetween(sorted_[*bestGap].value, sorted_[*bestGap + 1].value);
}

inline bool Splitter::improves(const double* left) {
    if (left[countSlot] < minLeaf_ || total_[countSlot] - left[countSlot] < minLeaf_)
        return false;
    const double reached = purity(left);
    if (reached <= bestPurity_)
        return false;
    bestPurity_ = reached;
    return true;
}

[[gnu::always_inline]] inline bool Splitter::considerBothSides(const double* left, const double* missing, int feature,
                                                               Bin cut, Bin nextBin) {
    const bool noneMissing = missing[countSlot] == 0;
    bool improved = improves(left);
    // With no missing cells to learn from here, later ones will follow the larger side.
    bool missingLeft =
        improved && noneMissing && set_.schema.features[feature].hasMissing && 2 * left[weightSlot] > weight();
    if (!noneMissing) {
        std::transform(left, left + stride_, missing, withMissing_.begin(), std::plus());
        missingLeft = improves(withMissing_.data());
        improved |= missingLeft;
    }
    if (improved)
        best_ = {.feature = feature, .cut = cut, .nextBin = nextBin, .missingLeft = missingLeft};
    return improved;
}

/// Minus the weighted impurity of both sides, up to a constant. Gini and variance have the same formula.
inline double Splitter::purity(const double* left) const {
    const double leftWeight = left[weightSlot];
    const double rightWeight = weight() - leftWeight;
    double leftSum = 0;
    double rightSum = 0;
    if (entropy_) {
        for (std::size_t slot = firstSum; slot < stride_; ++slot)
            leftSum += xLogX(left[slot]) + xLogX(total_[slot] - left[slot]);
        return leftSum - xLogX(leftWeight) - xLogX(rightWeight);
    }
    for (std::size_t slot = firstSum; slot < stride_; ++slot) {
        leftSum += left[slot] * left[slot];
        rightSum += (total_[slot] - left[slot]) * (total_[slot] - left[slot]);
    }
    return leftSum / leftWeight + (rightWeight > 0 ? rightSum / rightWeight : 0);
}

} // namespace indt
