#include "workflow/reproducing.h"

#include "workflow/evaluation.h"
#include "workflow/training.h"

namespace indt {
namespace {

constexpr std::size_t repeats = 3;
using Samples = std::array<double, repeats>;

ExperimentRow rowOf(const std::array<Run, repeats>& runs, const JobControl& control) {
    Samples loss{};
    Samples forestScore{};
    Samples treeScore{};
    Samples exactTrees{};
    Samples seconds{};
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
        const Run& run = runs[repeat];
        const Evaluation evaluation = evaluate(run, control);
        const Scores scores = evaluation.reconstructed.value_or(evaluation.original);
        loss[repeat] = run.fit ? run.fit->loss : missingValue;
        forestScore[repeat] = scores.forest;
        treeScore[repeat] = scores.meanTree;
        exactTrees[repeat] = run.fit ? static_cast<double>(evaluation.exact.trees) : missingValue;
        seconds[repeat] = run.fit ? run.fit->seconds : run.forest->seconds;
    }
    return {runs[0].fit ? std::optional(runs[0].fit->options) : std::nullopt,
            statisticsOf(loss),
            statisticsOf(forestScore),
            statisticsOf(treeScore),
            statisticsOf(exactTrees),
            statisticsOf(seconds)};
}

} // namespace

std::vector<ExperimentRow> reproducePaper(const std::shared_ptr<const Dataset>& data, const Settings& settings,
                                          const JobControl& control) {
    std::array<Run, repeats> runs;
    for (std::size_t repeat = 0; repeat < repeats; ++repeat)
        runs[repeat] = trainForest(data, {.trees = 10, .depth = 5, .seed = settings.forest.seed + repeat},
                                   settings.threads, control);
    std::vector<ExperimentRow> rows{rowOf(runs, control)};
    for (const Recipe recipe : {Recipe::Paper, Recipe::Exact})
        for (const Method method : {Method::Single, Method::Meta}) {
            for (Run& run : runs) {
                run = fitRun(run, {method, recipe, settings.fitting.epochs}, settings.threads, control,
                             {.abandon = control.stop});
            }
            rows.push_back(rowOf(runs, control));
        }
    return rows;
}

} // namespace indt
