#include "base/text.h"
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
        console.print(jsonText({{"trees", options.trees},
                                {"candidates", options.candidates},
                                {"novel_trees", toJson(result.novelTrees)},
                                {"original", toJson(result.original)},
                                {"generated", toJson(result.generated)},
                                {"without_relabelling", toJson(result.withoutRelabelling)}}));
        return;
    }
    const Task task = run.forest->schema.task;
    const auto row = [&](const char* name, const Scores& scores) {
        return std::vector<std::string>{name, scoreText(task, scores.forest), scoreText(task, scores.meanTree)};
    };
    console.print(counted(options.trees, "tree") + ", " + countText(result.novelTrees) + " new; each is the best of " +
                  counted(options.candidates, "candidate") + " by training score\n\n" +
                  tabulate({{"held-out " + scoreName(task), "forest", "mean tree"},
                            row("original", result.original),
                            row("generated", result.generated),
                            row("without relabelling", result.withoutRelabelling)}));
}

} // namespace indt::cli
