#include "explaining/flips.h"

#include "explaining/dial.h"
#include "tree/prediction.h"

#include <set>
#include <utility>

namespace indt {
namespace {

/// Where one tree goes from one leaf to another.
struct LeafChange {
    double step = 0;
    std::size_t tree = 0;
    const Node* from = nullptr;
    const Node* to = nullptr;
};

Matrix withCell(Matrix row, std::size_t column, double value) {
    row.columns[column] = std::make_shared<const std::vector<double>>(1, value);
    return row;
}

/// The inputs that these features are made of, ascending.
std::set<std::size_t> inputsBehind(const std::map<std::size_t, std::vector<std::size_t>>& features,
                                   const Schema& schema) {
    std::set<std::size_t> inputs;
    for (const auto& [feature, _] : features)
        if (const ColumnPair* pair = schema.pairAt(feature))
            inputs.insert({pair->first, pair->second});
        else
            inputs.insert(feature);
    if (schema.rotation)
        inputs.insert(schema.rotation->columns.begin(), schema.rotation->columns.end());
    return inputs;
}

} // namespace

/// The values above `low` and up to `high`, which all give one class.
struct FlipFinder::Stretch {
    double low = 0;
    double high = 0;
    double lead = 0;
};

struct FlipFinder::Routed {
    const Matrix& inputs;
    const JobControl& control;
    Matrix features;
    std::vector<const Node*> leaves;
    std::vector<double> totals;
    std::size_t label = 0;
    /// By feature, the trees that test it on the row's path. No other tree can answer otherwise.
    std::map<std::size_t, std::vector<std::size_t>> askingTrees;
};

FlipFinder::Routed FlipFinder::routed(const Matrix& row, const JobControl& control) const {
    Routed own{
        .inputs = row, .control = control, .features = ensemble_.schema().featuresOf(row), .totals = ensemble_.start()};
    for (std::size_t number = 0; number < ensemble_.trees().size(); ++number) {
        control.throwIfStopped();
        const Tree& tree = ensemble_.trees()[number];
        const Node* node = tree.nodes().data();
        for (; !node->isLeaf(); node = &tree.next(*node, ensemble_.schema(), own.features, 0))
            own.askingTrees[node->test.feature()].push_back(number);
        own.leaves.push_back(node);
        ensemble_.add(number, *node, own.totals);
    }
    own.label = ensemble_.classOf(own.totals, *own.leaves.back());
    return own;
}

std::vector<FlipFinder::Stretch> FlipFinder::otherClassesAlong(const Routed& row, std::size_t column) const {
    // Nothing can be taken back out of a sum with an infinite term, so the dial starts from a row without it.
    const bool infinite = std::isinf(row.inputs.at(0, column));
    const Matrix inputs = infinite ? withCell(row.inputs, column, missingValue) : row.inputs;
    const Matrix features = infinite ? ensemble_.schema().featuresOf(inputs) : row.features;
    const Dial dial = Dial::ofInput(ensemble_.schema(), features, inputs, column);
    std::vector<std::size_t> trees;
    for (const auto& [feature, asking] : row.askingTrees)
        if (dial.moves(feature))
            trees.insert(trees.end(), asking.begin(), asking.end());
    std::ranges::sort(trees);
    trees.erase(std::unique(trees.begin(), trees.end()), trees.end());

    double low = -0.5;
    double high = static_cast<double>(ensemble_.schema().features[column].categories.size()) - 0.5;
    if (const auto& scale = scales_[column]) {
        const double cell = scale->isNumber(row.inputs.at(0, column)) ? row.inputs.at(0, column) : missingValue;
        low = std::nextafter(std::fmin(scale->low(), cell), -infinity);
        high = std::fmax(scale->high(), cell);
    }
    if (trees.empty() || !(low < high))
        return {};
    std::vector<LeafChange> changes;
    for (const std::size_t tree : trees) {
        row.control.throwIfStopped();
        const Node* before = row.leaves[tree];
        dial.sweep(ensemble_.trees()[tree], 0, low, high, [&](double step, const Node& leaf) {
            changes.push_back({step, tree, std::exchange(before, &leaf), &leaf});
        });
    }
    std::ranges::stable_sort(changes, {}, &LeafChange::step);

    std::vector<Stretch> stretches;
    std::vector<double> totals = row.totals;
    for (std::size_t at = 0; at < changes.size(); ++at) {
        const LeafChange& change = changes[at];
        ensemble_.add(change.tree, *change.from, totals, -1);
        ensemble_.add(change.tree, *change.to, totals);
        const bool isLast = at + 1 == changes.size();
        if (!isLast && changes[at + 1].step == change.step)
            continue;
        if (const std::size_t label = ensemble_.classOf(totals, *change.to); label != row.label)
            stretches.push_back({change.step, isLast ? high : changes[at + 1].step, totals[label] - totals[row.label]});
    }
    return stretches;
}

/// The nearest first. A cell without a number is filled with a value near the mean.
std::vector<double> FlipFinder::valuesToTry(const Stretch& stretch, std::size_t column, double cell) const {
    const auto& scale = scales_[column];
    if (!scale)
        return {stretch.low + 0.5};
    const double anchor = scale->isNumber(cell) ? cell : scale->spread().mean;
    const double nearest = std::clamp(anchor, stretch.low, stretch.high);
    std::vector<double> values;
    for (const double end : {stretch.low, stretch.high})
        if (end != nearest)
            std::ranges::copy(scale->valuesFrom(nearest, end), std::back_inserter(values));
    return values;
}

std::optional<Flip> FlipFinder::nearestIn(const Routed& row, std::size_t column) const {
    const double cell = row.inputs.at(0, column);
    const auto& scale = scales_[column];
    const bool measured = scale && scale->isNumber(cell);
    std::vector<Stretch> stretches = otherClassesAlong(row, column);
    const double anchor = measured || !scale ? cell : scale->spread().mean;
    std::ranges::stable_sort(stretches, {}, [&](const Stretch& stretch) {
        return scale ? std::abs(std::clamp(anchor, stretch.low, stretch.high) - anchor) : -stretch.lead;
    });

    std::optional<Flip> best;
    for (const Stretch& stretch : stretches) {
        // A stretch that begins nearer may still hold its first value further away.
        if (best &&
            (!scale || std::abs(std::clamp(anchor, stretch.low, stretch.high) - anchor) >= std::abs(best->to - anchor)))
            break;
        for (const double value : valuesToTry(stretch, column, cell)) {
            if (best && std::abs(value - anchor) >= std::abs(best->to - anchor))
                continue;
            const Matrix changed = withCell(row.inputs, column, value);
            const auto label =
                static_cast<std::size_t>(predict(ensemble_, ensemble_.schema().featuresOf(changed), {0})[0]);
            if (label == row.label)
                continue;
            const double distance = measured ? std::abs(value - cell) / scale->spread().deviation : 1;
            best = {column, cell, value, label, distance, stretch.lead};
            break;
        }
    }
    return best;
}

RowFlips FlipFinder::flipsOf(const Matrix& row, const JobControl& control) const {
    const Routed own = routed(row, control);
    RowFlips found{own.label};
    for (const std::size_t column : inputsBehind(own.askingTrees, ensemble_.schema()))
        if (const std::optional<Flip> flip = nearestIn(own, column))
            found.flips.push_back(*flip);
    std::ranges::stable_sort(found.flips, {}, [](const Flip& flip) { return std::pair(flip.distance, -flip.lead); });
    return found;
}

} // namespace indt
