#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/adapting.h"
#include "workflow/evaluation.h"

namespace indt::cli {
namespace {

Json attemptJson(const Attempt& attempt) {
    Json object = toJson(attempt.afterSolve);
    object["before_solve"] = toJson(attempt.beforeSolve);
    return object;
}

} // namespace

void adapt(const Arguments& arguments, Console& console) {
    const int threads = arguments.settings.threads;
    const Run run = openRun(arguments.run, threads, console.control());
    const Adaptation result =
        adaptToNewTrees(run, {arguments.count, arguments.seed, arguments.steps, threads}, console.control());
    if (learnedFromFewTrees(run) && result.meta.beforeSolve.trees < result.trees.size())
        console.note({"The meta-model has seen few trees. To reach more of new ones, fit it with --extra-trees " +
                      std::to_string(enoughExtraTrees) + "."});
    if (arguments.json) {
        Json report = attemptJson(result.meta);
        report["trees"] = result.trees.size();
        report["nodes"] = nodeCount(result.trees);
        report["steps"] = result.steps;
        if (result.untrained)
            report["untrained"] = attemptJson(*result.untrained);
        report["scratch"] = attemptJson(result.scratch);
        console.print(jsonText(report));
        return;
    }
    console.print(tabulate(reportOf(result).table));
}

} // namespace indt::cli
