#include "induction/pair_choice.h"

#include "base/digits.h"
#include "base/thread_pool.h"
#include "compare/scores.h"
#include "data/round_thresholds.h"
#include "data/schema_builder.h"
#include "growth/forest_trainer.h"
#include "induction/polisher.h"
#include "induction/screening.h"

#include <numbers>

namespace indt {
namespace {

constexpr double firstStep = std::numbers::pi / 8;

/// Two columns, and the angle between their sum's direction and the first of them, in standard units.
struct Direction {
    std::size_t first = 0;
    std::size_t second = 0;
    double angle = 0;
};

/// The factor has two digits and is at least 1 in size, which is how people write such sums. One that is nearly 1 is 1.
ColumnPair pairFor(const Direction& direction, const Schema& schema) {
    const auto deviationOf = [&](std::size_t feature) { return schema.features[feature].spread.deviation; };
    ColumnPair pair{direction.first, direction.second,
                    std::tan(direction.angle) * deviationOf(direction.first) / deviationOf(direction.second)};
    if (std::abs(pair.factor) < 1)
        pair = {pair.second, pair.first, 1 / pair.factor};
    if (std::abs(pair.factor) < 1.1)
        return {direction.first, direction.second, std::copysign(1.0, pair.factor)};
    pair.factor = roundedToDigits(pair.factor, 2);
    return pair;
}

std::vector<std::size_t> importantColumns(const Problem& problem, const SearchOptions& options,
                                          const JobControl& control) {
    constexpr std::size_t most = 8;
    const Schema& schema = *problem.schema;
    const TrainingSet set(problem.labelled(), problem.objective.classWeights, options.threads, control);
    const int third = std::max(1, static_cast<int>(schema.features.size() / 3));
    const ForestOptions growth{
        .trees = 16, .depth = 5, .seed = options.seed, .columnsPerSplit = {ColumnsPerSplit::Rule::Fixed, third}};
    const std::vector<double> importance =
        columnImportance(growForest(set, growth, options.threads, {control.stop}), problem.labelled(), control);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < importance.size(); ++column) {
        const Feature& feature = schema.features[column];
        const bool isTame = feature.spread.deviation > 1e-100 && feature.spread.deviation < 1e100; // for its factors
        if (mayBeRounded(feature) && isTame)
            columns.push_back(column);
    }
    std::ranges::stable_sort(columns, std::greater(), [&](std::size_t column) { return importance[column]; });
    columns.resize(std::min(columns.size(), most));
    return columns;
}

/// A sample with ever more candidates. Their numbers and grids never change, so sketches carry over.
class Candidates {
public:
    explicit Candidates(Problem sample) : sample_(std::move(sample)), schema_(*sample_.schema) {}

    /// Returns its feature.
    int add(const Direction& direction) {
        const ColumnPair pair = pairFor(direction, schema_);
        const auto position = std::ranges::find(schema_.pairs, pair) - schema_.pairs.begin();
        if (position == std::ssize(schema_.pairs)) {
            addPairs(schema_, sample_.features, {&pair, 1}, sample_.rows);
            directions_.push_back(direction);
        }
        return static_cast<int>(schema_.inputs() + position);
    }

    Direction directionOf(int feature) const { return directions_[feature - schema_.inputs()]; }
    ColumnPair pairOf(int feature) const { return *schema_.pairAt(feature); }

    /// For a search among these candidates and these other columns.
    std::unique_ptr<PreparedProblem> prepared(std::vector<int> features, int threads, const JobControl& control) {
        std::ranges::sort(features);
        features.erase(std::unique(features.begin(), features.end()), features.end());
        std::erase_if(features, [&](int feature) { return schema_.features[feature].cuts.empty(); });
        sample_.schema = std::make_shared<const Schema>(schema_);
        return std::make_unique<PreparedProblem>(sample_, std::move(features), threads, control);
    }

    /// Those that the sketches test, in the sketches' order.
    std::vector<int> testedBy(std::span<const Sketch> sketches) const {
        std::vector<int> tested;
        for (const Sketch& sketch : sketches)
            for (const Sketch::Part& part : sketch.parts)
                if (!part.isLeaf() && schema_.pairAt(part.test.feature) != nullptr &&
                    std::ranges::count(tested, part.test.feature) == 0)
                    tested.push_back(part.test.feature);
        return tested;
    }

private:
    Problem sample_;
    Schema schema_;
    std::vector<Direction> directions_;
};

std::vector<Sketch> polishedAgain(std::vector<Sketch> sketches, const SearchSet& set, const SearchOptions& options,
                                  const JobControl& control) {
    ThreadPool(options.threads, sketches.size()).forEach(sketches.size(), [&](std::size_t at, std::size_t) {
        for (Sketch::Part& part : sketches[at].parts)
            part.settledOn = 0; // since there are new tests to try
        sketches[at] = Polisher(set, options.size, control.stop).polish(sketches[at]);
    });
    std::ranges::stable_sort(sketches, {}, &Sketch::loss);
    return sketches;
}

} // namespace

std::vector<ColumnPair> choosePairs(const Problem& problem, const SearchOptions& options, const JobControl& control) {
    constexpr std::size_t sampleRows = 4'000;
    constexpr int refinements = 3;
    Problem sample = problem;
    sample.pins = {};
    sample = withPairsInstead(sample, {});
    sample = sample.gathered(sample.sampleOf(std::min(sampleRows, sample.mostSearchRows()), options.seed));
    const std::vector<std::size_t> columns = importantColumns(sample, options, control);
    if (columns.size() < 2)
        return {};
    std::vector<int> plain(sample.schema->features.size());
    std::iota(plain.begin(), plain.end(), 0);
    plain = screenColumns(sample, options.seed, options.threads, control).value_or(plain);

    Candidates candidates(sample);
    std::vector<int> features = plain;
    for (std::size_t second = 1; second < columns.size(); ++second)
        for (std::size_t first = 0; first < second; ++first)
            for (const int steps : {-3, -2, -1, 1, 2, 3})
                features.push_back(candidates.add({columns[first], columns[second], steps * firstStep}));
    SearchOptions brief = options;
    brief.brief = true;
    std::vector<Sketch> sketches =
        searchTrees(candidates.prepared(features, options.threads, control)->set, brief, {control.stop});

    double step = firstStep;
    for (int round = 0; round < refinements; ++round) {
        step /= 2;
        features = plain;
        for (const int tested : candidates.testedBy(sketches)) {
            features.push_back(tested);
            const auto [first, second, angle] = candidates.directionOf(tested);
            for (const double turn : {-step, step})
                features.push_back(candidates.add({first, second, angle + turn}));
        }
        sketches = polishedAgain(std::move(sketches), candidates.prepared(features, options.threads, control)->set,
                                 options, control);
    }
    control.throwIfStopped();

    // Each pair is a column over all the rows, so large data gets fewer.
    const std::size_t most = std::clamp<std::size_t>(5'000'000 / problem.features.rows(), 4, limits::pairs);
    std::vector<ColumnPair> pairs;
    for (const int tested : candidates.testedBy(sketches))
        if (const auto& pinned = problem.schema->pairs;
            pairs.size() + pinned.size() < most && std::ranges::count(pinned, candidates.pairOf(tested)) == 0)
            pairs.push_back(candidates.pairOf(tested));
    return pairs;
}

Problem withPairsInstead(const Problem& problem, std::span<const ColumnPair> pairs) {
    Problem changed = problem;
    Schema schema = *problem.schema;
    std::size_t kept = schema.inputs();
    for (const auto& [node, condition] : problem.pins.tests)
        kept = std::max(kept, static_cast<std::size_t>(condition.feature) + 1);
    schema.pairs.resize(kept - schema.inputs());
    schema.features.resize(kept);
    changed.features.columns.resize(kept);
    addPairs(schema, changed.features, pairs, changed.rows);
    changed.schema = std::make_shared<const Schema>(std::move(schema));
    return changed;
}

} // namespace indt
