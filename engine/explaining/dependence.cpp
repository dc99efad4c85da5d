#include "explaining/dependence.h"

#include "base/thread_pool.h"
#include "explaining/dial.h"

#include <unordered_map>

namespace indt {
namespace {

/// What some trees add to one output: at the dial's lowest value, at each step, and where the cell is missing.
struct Rises {
    double first = 0;
    std::vector<std::pair<double, double>> steps;
    double ifMissing = 0;
};

std::vector<Rises> risesOfTree(const Ensemble& ensemble, std::size_t number, std::span<const ModelOutput> outputs,
                               const LabelledRows& data, const Dial& dial, const Feature& column) {
    const Tree& tree = ensemble.trees()[number];
    const bool numeric = column.kind == ColumnKind::Numeric;
    const double low = numeric ? -infinity : -0.5;
    const double high = numeric ? infinity : static_cast<double>(column.categories.size()) - 0.5;
    const double totalWeight = data.totalWeight();
    std::vector<Rises> rises(outputs.size());
    std::unordered_map<double, std::size_t> placeOfStep;
    for (const Row row : data.rows) {
        const double weight = data.weightOf(row) / totalWeight;
        const Node* before = nullptr;
        dial.sweep(tree, row, low, high, [&](double step, const Node& leaf) {
            const std::size_t place = before ? placeOfStep.try_emplace(step, placeOfStep.size()).first->second : 0;
            for (std::size_t at = 0; at < outputs.size(); ++at) {
                const double addend = outputs[at].addend(number, leaf);
                if (!before) {
                    rises[at].first += weight * addend;
                    continue;
                }
                if (place == rises[at].steps.size())
                    rises[at].steps.emplace_back(step, 0);
                rises[at].steps[place].second += weight * (addend - outputs[at].addend(number, *before));
            }
            before = &leaf;
        });
        const Node& leaf = dial.leafIfMissing(tree, row);
        for (std::size_t at = 0; at < outputs.size(); ++at)
            rises[at].ifMissing += weight * outputs[at].addend(number, leaf);
    }
    return rises;
}

StepCurve curveOf(Rises rises, const Feature& column) {
    std::ranges::stable_sort(rises.steps, {}, &std::pair<double, double>::first);
    StepCurve curve{.levels = {rises.first}, .ifMissing = rises.ifMissing};
    for (const auto& [step, rise] : rises.steps) {
        if (rise == 0)
            continue;
        if (curve.steps.empty() || curve.steps.back() != step) {
            curve.steps.push_back(step);
            curve.levels.push_back(curve.levels.back());
        }
        curve.levels.back() += rise;
    }
    if (column.kind == ColumnKind::Numeric)
        return curve;
    StepCurve byCategory{.ifMissing = curve.ifMissing};
    for (std::size_t category = 0; category < column.categories.size(); ++category)
        byCategory.levels.push_back(curve.levelAt(static_cast<double>(category)));
    return byCategory;
}

} // namespace

std::vector<StepCurve> partialDependence(const Ensemble& ensemble, std::span<const ModelOutput> outputs,
                                         const LabelledRows& data, std::size_t feature, int threads,
                                         const JobControl& control) {
    const Feature& column = ensemble.schema().features[feature];
    const Dial dial(ensemble.schema(), data.features, feature);
    const std::size_t trees = ensemble.trees().size();
    std::vector<std::vector<Rises>> byTree(trees);
    ThreadPool(threads, trees).forEach(trees, [&](std::size_t tree, std::size_t worker) {
        control.throwIfStopped();
        if (std::ranges::any_of(outputs, [&](const ModelOutput& output) { return output.takesFrom(tree); }))
            byTree[tree] = risesOfTree(ensemble, tree, outputs, data, dial, column);
        if (worker == 0)
            control.report("Following a column", static_cast<double>(tree) / static_cast<double>(trees));
    });
    std::vector<StepCurve> curves;
    for (std::size_t at = 0; at < outputs.size(); ++at) {
        Rises all{.first = outputs[at].start(), .ifMissing = outputs[at].start()};
        for (const std::vector<Rises>& own : byTree) {
            if (own.empty())
                continue;
            all.first += own[at].first;
            all.ifMissing += own[at].ifMissing;
            all.steps.insert(all.steps.end(), own[at].steps.begin(), own[at].steps.end());
        }
        curves.push_back(curveOf(std::move(all), column));
    }
    return curves;
}

} // namespace indt
