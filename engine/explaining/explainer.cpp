#include "explaining/explainer.h"

#include "base/thread_pool.h"

namespace indt {
namespace {

/// Lists the splits from this node down, and gives the most features that a path below it adds. `latest` has for each
/// feature the node below its last test, or 0.
std::size_t traceSplits(const Tree& tree, std::uint32_t position, std::vector<std::uint32_t>& latest,
                        std::span<ShapleySplit> splits) {
    const Node& node = tree.nodes()[position];
    if (node.isLeaf())
        return 0;
    std::uint32_t& own = latest[node.test.feature()];
    const std::uint32_t earlier = own;
    splits[node.left / 2] = {position, earlier}; // children stand in pairs, in the order of their parents
    std::size_t below = 0;
    for (const int child : {node.left, node.left + 1}) {
        own = static_cast<std::uint32_t>(child);
        below = std::max(below, traceSplits(tree, own, latest, splits));
    }
    own = earlier;
    return below + (earlier == 0 ? 1 : 0);
}

double meanBelow(const Tree& tree, std::span<const double> numbers, std::size_t position) {
    const Node& node = tree.nodes()[position];
    if (node.isLeaf())
        return numbers[position];
    const double right = meanBelow(tree, numbers, node.left + 1);
    return right + numbers[position] * (meanBelow(tree, numbers, node.left) - right);
}

/// Places among the rows, in blocks of one class each.
std::vector<std::vector<std::size_t>> blocksByLabel(std::span<const std::size_t> labels) {
    std::vector<std::size_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t at) { return labels[at]; });
    std::vector<std::vector<std::size_t>> blocks;
    for (const std::size_t at : order) {
        if (blocks.empty() || blocks.back().size() == blockRows || labels[blocks.back().front()] != labels[at])
            blocks.emplace_back();
        blocks.back().push_back(at);
    }
    return blocks;
}

} // namespace

struct Explainer::Room {
    ShapleyRoom kernel;
    std::vector<std::int64_t> keys;
    std::vector<double> sums;
};

Explainer::Explainer(Ensemble ensemble, ForestCovers covers)
    : ensemble_(std::move(ensemble)), covers_(std::move(covers)), packed_(ensemble_.trees(), ensemble_.schema()) {
    std::vector<std::uint32_t> latest(ensemble_.schema().features.size());
    for (const Tree& tree : ensemble_.trees())
        rules_.push_back(&quadratureFor(traceSplits(tree, 0, latest, splits_.emplace_back(tree.size() / 2))));
}

std::shared_ptr<const Explainer::Numbers> Explainer::numbersFor(std::size_t label) const {
    constexpr std::size_t mostKept = 8;
    const std::scoped_lock lock(mutex_);
    if (const auto known = recentNumbers_.find(label); known != recentNumbers_.end())
        return known->second;
    const ModelOutput output = outputFor(label);
    Numbers numbers{.base = output.start()};
    for (std::size_t number = 0; number < ensemble_.trees().size(); ++number) {
        const Tree& tree = ensemble_.trees()[number];
        std::vector<double>& own = numbers.trees.emplace_back();
        if (!output.takesFrom(number))
            continue;
        own.reserve(tree.size());
        for (const Node& node : tree.nodes())
            own.push_back(node.isLeaf() ? output.addend(number, node) : leftShareOf(node, covers_[number]));
        const double mean = meanBelow(tree, own, 0);
        for (const Node& node : tree.nodes())
            own[tree.positionOf(node)] -= node.isLeaf() ? mean : 0;
        numbers.base += mean;
    }
    if (recentNumbers_.size() == mostKept)
        recentNumbers_.erase(recentNumbers_.begin());
    return recentNumbers_[label] = std::make_shared<const Numbers>(std::move(numbers));
}

ShapleyTree Explainer::kernelTree(std::size_t tree, const Numbers& numbers) const {
    return {packed_,       packed_.nodesOf(tree), numbers.trees[tree],
            splits_[tree], *rules_[tree],         static_cast<std::size_t>(ensemble_.trees()[tree].depth())};
}

std::vector<double> Explainer::totalsOf(std::size_t label, std::span<const std::int64_t> keys, std::size_t rows) const {
    const ModelOutput output = outputFor(label);
    std::vector<double> totals = ensemble_.startFor(rows);
    std::vector<std::uint32_t> leaves(rows);
    for (std::size_t tree = 0; tree < ensemble_.trees().size(); ++tree)
        if (output.takesFrom(tree)) {
            packed_.findLeaves(tree, keys, leaves);
            ensemble_.add(tree, leaves, totals);
        }
    std::vector<double> outputs;
    for (std::size_t row = 0; row < rows; ++row)
        outputs.push_back(output.of(std::span(totals).subspan(row * ensemble_.width(), ensemble_.width())));
    return outputs;
}

void Explainer::explainBlock(const Numbers& numbers, const Matrix& features, std::span<const Row> rows,
                             std::span<const std::size_t> block, Room& room, Explanation& into,
                             const JobControl& control) const {
    Rows own;
    for (const std::size_t at : block)
        own.push_back(rows[at]);
    packed_.readKeys(features, own, room.keys);
    room.kernel.features.resize(into.features);
    room.sums.assign(into.features * blockRows, 0);
    for (std::size_t tree = 0; tree < numbers.trees.size(); ++tree) {
        control.throwIfStopped();
        control.report("Explaining", static_cast<double>(tree) / static_cast<double>(numbers.trees.size()));
        if (!numbers.trees[tree].empty())
            addBlockContributions(kernelTree(tree, numbers), room.keys, own.size(), room.kernel, room.sums);
    }
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        into.bases[block[lane]] = numbers.base;
        for (std::size_t feature = 0; feature < into.features; ++feature)
            into.contributions[block[lane] * into.features + feature] = room.sums[feature * blockRows + lane];
    }
}

Explanation Explainer::explain(const Matrix& features, std::span<const Row> rows, std::span<const std::size_t> labels,
                               int threads, const JobControl& control) const {
    const std::size_t width = ensemble_.schema().features.size();
    Explanation explanation{width, std::vector<double>(rows.size() * width), std::vector<double>(rows.size()),
                            std::vector<double>(rows.size())};
    const std::vector<std::vector<std::size_t>> blocks = blocksByLabel(labels);
    ThreadPool pool(threads, blocks.size());
    std::vector<Room> rooms(pool.size());
    pool.forEach(blocks.size(), [&](std::size_t number, std::size_t worker) {
        // The other workers are about as far in their blocks.
        const auto report = [&](std::string_view phase, double fraction) {
            const auto running = static_cast<double>(std::min(pool.size(), blocks.size() - number));
            if (worker == 0)
                control.report(phase,
                               (static_cast<double>(number) + running * fraction) / static_cast<double>(blocks.size()));
        };
        const std::vector<std::size_t>& block = blocks[number];
        const std::size_t label = labels[block.front()];
        explainBlock(*numbersFor(label), features, rows, block, rooms[worker], explanation, {control.stop, report});
        const std::vector<double> totals = totalsOf(label, rooms[worker].keys, block.size());
        for (std::size_t lane = 0; lane < block.size(); ++lane)
            explanation.totals[block[lane]] = totals[lane];
    });
    return explanation;
}

Explanation Explainer::explainOne(const Matrix& features, Row row, std::size_t label, int threads,
                                  const JobControl& control) const {
    constexpr std::size_t parts = 16; // of the trees, whatever the number of threads
    const std::size_t width = ensemble_.schema().features.size();
    const auto numbers = numbersFor(label);
    std::vector<std::int64_t> keys;
    packed_.readKeys(features, {&row, 1}, keys);
    std::vector<std::vector<double>> sums(parts);
    ThreadPool pool(threads, parts);
    std::vector<ShapleyRoom> rooms(pool.size());
    pool.forEach(parts, [&](std::size_t part, std::size_t worker) {
        sums[part].resize(width);
        for (std::size_t tree = part; tree < numbers->trees.size(); tree += parts) {
            control.throwIfStopped();
            if (!numbers->trees[tree].empty())
                addRowContributions(kernelTree(tree, *numbers), keys, rooms[worker], sums[part]);
        }
    });
    Explanation explanation{width, std::vector<double>(width), {numbers->base}, totalsOf(label, keys, 1)};
    for (const std::vector<double>& part : sums)
        std::ranges::transform(explanation.contributions, part, explanation.contributions.begin(), std::plus());
    return explanation;
}

} // namespace indt
