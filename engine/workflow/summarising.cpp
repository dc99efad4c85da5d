#include "workflow/summarising.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "data/schema_builder.h"
#include "growth/grower.h"
#include "growth/refitting.h"
#include "implicit/code_space.h"
#include "tree/prediction.h"
#include "workflow/evaluation.h"
#include "workflow/generating.h"

#include <algorithm>

namespace indt {
namespace {

// Many short searches, of which the better half goes on after each round.
constexpr std::size_t climbers = 64;
constexpr std::size_t stepsPerRound = 4096;
constexpr int rounds = 6;
constexpr double leastStep = 0.01;
constexpr double mostStep = 0.3;
constexpr std::size_t mostSearchRows = 20'000;

struct Climber {
    Code code;
    double error = 0;
};

Tree search(const CodeSpace& space, const TrainedForest& forest, std::span<const double> teacher,
            const SummaryOptions& options, const JobControl& control) {
    Rows rows = forest.split.training;
    Random(options.seed).shuffle(rows);
    rows.resize(std::min(rows.size(), mostSearchRows));
    std::sort(rows.begin(), rows.end());
    const auto treeAt = [&](const Code& code, const Rows& judges) {
        const Tree decoded = space.decode(code, control);
        return Refitter(decoded, forest.schema, forest.features, teacher, judges).prunedTo(options.leaves);
    };
    ThreadPool pool(options.threads, climbers);
    std::vector<Climber> field(std::max(climbers, space.trees()));
    const auto keepBest = [&](std::size_t count) {
        std::ranges::stable_sort(field, {}, &Climber::error);
        field.resize(count);
    };
    pool.forEach(field.size(), [&](std::size_t at, std::size_t) {
        const Code code = space.codeOf(at % space.trees());
        field[at] = {code, treeAt(code, rows).error};
    });
    for (int round = 0; round < rounds; ++round) {
        control.report("Searching the code space", static_cast<double>(round) / rounds);
        keepBest(climbers >> round);
        pool.forEach(field.size(), [&](std::size_t at, std::size_t) {
            Random random(options.seed, Stream::Codes, round * climbers + at);
            for (std::size_t step = 0; step < stepsPerRound / field.size() && field[at].error > 0; ++step) {
                Code code =
                    space.jittered(field[at].code, leastStep * std::pow(mostStep / leastStep, random.unit()), random);
                if (const double error = treeAt(code, rows).error;
                    error <= field[at].error) // equal steps cross plateaus
                    field[at] = {std::move(code), error};
            }
        });
    }
    keepBest(1);
    return treeAt(field.front().code, forest.split.training).tree;
}

Tree growGreedy(const TrainedForest& forest, std::span<const double> teacher, std::size_t leaves, int threads,
                const JobControl& control) {
    // The data's own cuts, which an imported forest's schema does not have.
    const Schema schema =
        makeSchema(*forest.data, forest.features, forest.split.training, {{}, forest.schema.vote, threads}, control);
    const TrainingSet set(schema, forest.features, teacher, forest.split.training, false, threads, control);
    return Grower(set, {.depth = 0, .columnsPerSplit = {ColumnsPerSplit::Rule::All}}).growBestFirst(leaves, control);
}

SmallTree measure(Tree tree, const TrainedForest& forest, std::span<const double> teacher) {
    const Rows& rows = forest.split.heldOut;
    const Scores scores = score({&tree, 1}, forest.labelled(rows));
    const double fidelity = score({&tree, 1}, {forest.schema, forest.features, teacher, rows}).forest;
    std::vector<double> taught;
    for (const Row row : rows)
        taught.push_back(teacher[row]);
    return {std::move(tree), scores.forest, agreement(forest.schema, taught, scores.predictions), fidelity};
}

} // namespace

std::string Summary::verdict() const {
    if (std::isnan(searched.fidelity))
        return "The held-out rows cannot tell the two trees apart.";
    if (searched.fidelity == greedy.fidelity)
        return "The two trees follow the forest equally well on the held-out rows.";
    const Task task = run.forest->schema.task;
    const auto [worse, better] = std::minmax(searched.fidelity, greedy.fidelity);
    return std::string(greedy.fidelity > searched.fidelity ? "The greedy tree" : "The summary") +
           " wins: it follows the forest better on the held-out rows (" + (task == Task::Regression ? "R² " : "") +
           scoreText(task, better) + " against " + scoreText(task, worse) + ").";
}

Summary summariseForest(const Run& run, const SummaryOptions& options, const JobControl& control) {
    const TrainedForest& forest = *run.forest;
    const CodeSpace space(*run.requireFit().model, forest.schema);
    const std::vector<double> teacher =
        predict(forest.trees, forest.schema, forest.features, allRows(forest.data->rows()), control);
    const Tree searched = search(space, forest, teacher, options, control);
    return {withTrees(forest, {searched}, Origin::Summary), measure(searched, forest, teacher),
            measure(growGreedy(forest, teacher, searched.leaves(), options.threads, control), forest, teacher)};
}

Report reportOf(const Summary& found) {
    const Task task = found.run.forest->schema.task;
    const auto row = [&](const char* name, const SmallTree& small) {
        return std::vector<std::string>{name, countText(small.tree.leaves()), scoreText(task, small.score),
                                        scoreText(Task::Classification, small.agreement)};
    };
    return {{{"held-out rows", "leaves", scoreName(task), "agreement"},
             row("summary", found.searched),
             row("greedy tree", found.greedy)},
            found.verdict()};
}

} // namespace indt
