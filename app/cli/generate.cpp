#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/generating.h"

namespace indt::cli {

void generate(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    GenerateOptions options{.trees = arguments.count, .seed = arguments.seed, .threads = arguments.settings.threads};
    options.candidates = arguments.candidates.value_or(options.candidates);
    const Run run = openRun(arguments.run, options.threads, console.control());
    const Generation result = generateForest(run, options, console.control());
    saveIfAsked(result.run, arguments, console);
    console.note(caveatsOf(run));
    if (arguments.json) {
        Json report{{"trees", options.trees},
                    {"candidates", options.candidates},
                    {"novel_trees", result.novelTrees},
                    {"split", run.forest->split.method.kind()},
                    {"constant_score", result.constant.forest},
                    {"original", toJson(result.original)},
                    {"generated", toJson(result.generated)},
                    {"without_relabelling", toJson(result.withoutRelabelling)}};
        addClassScores(report, result.generated);
        console.print(jsonText(report));
        return;
    }
    const Report report = reportOf(result);
    console.print(report.remark + "\n\n" + tabulate(report.table));
}

} // namespace indt::cli
