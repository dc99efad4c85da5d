#include "splitting/row_splitter.h"

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "splitting/groups_in_time.h"
#include "splitting/repeats.h"
#include "splitting/time_order.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <unordered_map>
#include <utility>

namespace indt {
namespace {

/// Joins the rows of each group to the blocks that `originals` has, if it has any. Null if no rows belong together.
std::shared_ptr<const Rows> joinedBlocks(const Dataset& data, Rows originals, bool byGroup) {
    if (!byGroup)
        return originals.empty() ? nullptr : std::make_shared<const Rows>(std::move(originals));
    Rows parents = originals.empty() ? allRows(data.rows()) : std::move(originals);
    const auto rootOf = [&](Row row) {
        while (parents[row] != row)
            row = parents[row] = parents[parents[row]];
        return row;
    };
    std::unordered_map<double, Row> firstOfGroup;
    for (Row row = 0; row < data.rows(); ++row) {
        const double group = (*data.groups.front().values)[row];
        const Row own = rootOf(row);
        const Row other = std::isnan(group) ? own : rootOf(firstOfGroup.try_emplace(group, row).first->second);
        parents[std::max(own, other)] = std::min(own, other);
    }
    for (Row row = 0; row < data.rows(); ++row)
        parents[row] = rootOf(row);
    return std::make_shared<const Rows>(std::move(parents));
}

std::size_t largestBlock(const Rows& firstOfBlock) {
    Rows sizes(firstOfBlock.size());
    for (const Row first : firstOfBlock)
        ++sizes[first];
    return std::ranges::max(sizes);
}

/// Groups that outlast the split by time give way to it, or it to them. What was asked for never does.
void settleGroupsAndTime(SplitMethod& method, const Dataset& data, SplitRule rule, const std::vector<double>& times) {
    const bool groupAsked = !data.reading.group.empty();
    const bool timeAsked = rule == SplitRule::Time;
    const auto groups = joinedBlocks(data, {}, true);
    if ((groupAsked && timeAsked) || blocksAreBrief(*groups, times))
        return;
    if (groupAsked || (!timeAsked && blocksTellMoreThanTime(data, *groups, times)))
        method.byTime = false;
    else
        method.partedGroups = std::exchange(method.groupColumn, "");
}

} // namespace

RowSplitter::RowSplitter(const Dataset& data, SplitRule rule) : data_(data), rows_(allRows(data.rows())) {
    const auto time = rule == SplitRule::Random ? std::nullopt : timeColumnOf(data);
    method_.byTime = rule == SplitRule::Time || (time && time->ordersTheFile);
    std::vector<double> times;
    if (method_.byTime && time) {
        method_.timeColumn = data.inputs[time->input].name;
        times = *data.values.columns[time->input];
    } else if (method_.byTime) {
        times.resize(data.rows());
        std::iota(times.begin(), times.end(), 0);
    }
    if (!data.groups.empty() && (rule != SplitRule::Random || !data.reading.group.empty()))
        method_.groupColumn = data.groups.front().column.name;
    if (method_.byTime && !method_.groupColumn.empty())
        settleGroupsAndTime(method_, data, rule, times);

    formBlocks(rule == SplitRule::Random ? Rows() : originalsOf(data));
    if (method_.byTime)
        sortBlocksByTime(times, time && time->newestFirst);
}

RowSplitter::RowSplitter(const Dataset& data, const RowSplit& outer)
    : data_(data), rows_(outer.training), method_(outer.method), firstOfBlock_(outer.blocks) {
    listBlocks();
    if (!method_.byTime)
        return;
    const auto time = std::ranges::find(data.inputs, method_.timeColumn, &InputColumn::name);
    const Rows places = allRows(data.rows());
    sortBlocksByTime(time != data.inputs.end() ? *data.values.columns[time - data.inputs.begin()]
                                               : std::vector<double>(places.begin(), places.end()),
                     false);
}

void RowSplitter::formBlocks(const Rows& originals) {
    const bool byGroup = !method_.groupColumn.empty();
    method_.copiesTogether = !originals.empty();
    firstOfBlock_ = joinedBlocks(data_, originals, byGroup);
    if (byGroup && !originals.empty()) { // equal rows in different groups may chain them all into one block
        auto groupsAlone = joinedBlocks(data_, {}, true);
        if (largestBlock(*firstOfBlock_) > std::max(largestBlock(*groupsAlone), data_.rows() / 5)) {
            firstOfBlock_ = std::move(groupsAlone);
            method_.copiesTogether = false;
        }
    }
    listBlocks();
}

void RowSplitter::listBlocks() {
    Rows sizes(data_.rows());
    for (const Row row : rows_)
        ++sizes[blockOf(row)];
    for (Row row = 0; row < data_.rows(); ++row)
        if (sizes[row] > 0)
            blocks_.push_back({row, sizes[row]});
}

void RowSplitter::sortBlocksByTime(const std::vector<double>& times, bool newestFirst) {
    std::vector<double> starts(data_.rows(), missingValue);
    for (const Row row : rows_)
        starts[blockOf(row)] = std::fmin(starts[blockOf(row)], times[row]);
    std::ranges::replace_if(
        starts, [](double start) { return std::isnan(start); }, -infinity); // undated rows train
    if (newestFirst)
        std::ranges::reverse(blocks_);
    std::ranges::stable_sort(blocks_, {}, [&](const Block& block) { return starts[block.first]; });
    for (const Block& block : blocks_)
        times_.push_back(starts[block.first]);
}

std::size_t RowSplitter::cutInTime(double rows, double leeway) const {
    std::size_t best = blocks_.size();
    double least = infinity;
    double before = 0;
    for (std::size_t cut = 1; cut < blocks_.size(); ++cut) {
        before += blocks_[cut - 1].rows;
        const double cost = std::abs(before - rows) + (times_[cut] == times_[cut - 1] ? leeway : 0);
        if (cost < least)
            std::tie(best, least) = std::pair(cut, cost);
    }
    return best;
}

/// A block of several classes goes with the rarest of them, so that each side gets some of that.
std::vector<RowSplitter::Blocks> RowSplitter::shuffledStrata(std::uint64_t seed) const {
    const bool stratified = data_.task() == Task::Classification;
    const auto classOf = [&](Row row) { return stratified ? static_cast<Row>((*data_.target)[row]) : 0; };
    std::vector<Blocks> strata(stratified ? data_.targetColumn.categories.size() : 1);
    Rows counts(strata.size());
    for (const Row row : rows_)
        ++counts[classOf(row)];
    const auto none = static_cast<Row>(strata.size());
    Rows rarest(data_.rows(), none);
    for (const Row row : rows_)
        if (Row& label = rarest[blockOf(row)]; label == none || counts[classOf(row)] < counts[label])
            label = classOf(row);
    for (const Block& block : blocks_)
        strata[rarest[block.first]].push_back(block);
    Random random(seed, Stream::Split);
    for (Blocks& stratum : strata)
        random.shuffle(stratum);
    return strata;
}

/// Blocks go one at a time to the class that is furthest below its share, so that rounding does not add up.
std::vector<bool> RowSplitter::drawBlocks(double fraction, std::uint64_t seed) const {
    const std::vector<Blocks> strata = shuffledStrata(seed);
    std::vector<double> shares;
    for (const Blocks& stratum : strata) {
        const auto addRows = [](double sum, const Block& block) { return sum + block.rows; };
        shares.push_back(fraction * std::accumulate(stratum.begin(), stratum.end(), 0.0, addRows));
    }
    std::vector<std::size_t> taken(strata.size());
    std::vector<double> takenRows(strata.size());
    std::priority_queue<std::pair<double, std::size_t>> owed;
    const auto offer = [&](std::size_t stratum) {
        if (taken[stratum] + 1 < strata[stratum].size())
            owed.emplace(shares[stratum] - takenRows[stratum], stratum);
    };
    for (std::size_t stratum = 0; stratum < strata.size(); ++stratum)
        offer(stratum);

    std::vector<bool> drawn(data_.rows());
    const auto all = std::llround(fraction * static_cast<double>(rows_.size()));
    for (auto wanted = all; wanted > 0 && !owed.empty();) {
        const auto [behind, stratum] = owed.top();
        owed.pop();
        const Block& block = strata[stratum][taken[stratum]++];
        const bool isLast = taken[stratum] + 1 == strata[stratum].size();
        if (block.rows <= 2 * wanted || (isLast && wanted == all)) { // a large block would overshoot
            drawn[block.first] = true;
            takenRows[stratum] += block.rows;
            wanted -= block.rows;
        } else if (4 * wanted <= all) { // near enough: to fill the rest would hold out the small blocks by preference
            wanted -= std::llround(std::max(behind, 0.0));
            continue;
        }
        offer(stratum);
    }
    return drawn;
}

RowSplit RowSplitter::holdOut(double fraction, std::uint64_t seed) const {
    const auto rows = static_cast<double>(rows_.size());
    std::vector<bool> drawn(data_.rows());
    if (!method_.byTime)
        drawn = drawBlocks(fraction, seed);
    else if (const double wanted = std::round(fraction * rows); wanted > 0)
        for (const Block& block : std::span(blocks_).subspan(cutInTime(rows - wanted, wanted / 2)))
            drawn[block.first] = true;

    RowSplit split{.method = method_, .blocks = firstOfBlock_};
    for (const Row row : rows_)
        (drawn[blockOf(row)] ? split.heldOut : split.training).push_back(row);
    split.repeats = countRepeats(data_, split.training, split.heldOut);
    return split;
}

std::vector<int> RowSplitter::assignFolds(int folds, std::uint64_t seed) const {
    const auto parts = static_cast<std::size_t>(folds) + (method_.byTime ? 1 : 0);
    if (blocks_.size() < parts)
        throw Error({data_.source}, counted(blocks_.size(), firstOfBlock_ ? "group" : "row") +
                                        " cannot be dealt into " + counted(folds, "fold") +
                                        ". Ask for fewer {folds}."_message);
    std::vector<int> foldOfRow(data_.rows(), -1);
    if (method_.byTime) {
        const double size = static_cast<double>(rows_.size()) / static_cast<double>(parts);
        std::size_t cut = 0;
        for (int fold = 0; fold < folds; ++fold) {
            cut = std::clamp(cutInTime(size * (fold + 1), size / 3), cut + 1,
                             blocks_.size() - static_cast<std::size_t>(folds - fold));
            for (const Block& block : std::span(blocks_).subspan(cut))
                foldOfRow[block.first] = fold;
        }
    } else {
        std::vector<std::size_t> sizes(parts);
        for (const Blocks& stratum : shuffledStrata(seed))
            for (const Block& block : stratum) {
                const auto smallest = std::ranges::min_element(sizes);
                foldOfRow[block.first] = static_cast<int>(smallest - sizes.begin());
                *smallest += block.rows;
            }
    }
    for (const Row row : rows_)
        foldOfRow[row] = foldOfRow[blockOf(row)];
    return foldOfRow;
}

RowSplit RowSplitter::splitAt(const std::vector<int>& foldOfRow, int fold) const {
    RowSplit split{.method = method_, .blocks = firstOfBlock_};
    for (const Row row : rows_)
        if (foldOfRow[row] == fold)
            split.heldOut.push_back(row);
        else if (foldOfRow[row] < fold || !method_.byTime)
            split.training.push_back(row);
    split.repeats = countRepeats(data_, split.training, split.heldOut);
    return split;
}

RowSplit completedSplit(const Dataset& data, RowSplit split) {
    split.blocks = joinedBlocks(data, split.method.copiesTogether ? originalsOf(data) : Rows(),
                                !split.method.groupColumn.empty() && !data.groups.empty());
    split.repeats = countRepeats(data, split.training, split.heldOut);
    return split;
}

} // namespace indt
