#include "base/text.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/summarising.h"

namespace indt::cli {
namespace {

QJsonObject treeJson(const SmallTree& small) {
    return {{"leaves", toJson(small.tree.leaves())},
            {"score", small.score},
            {"agreement", small.agreement},
            {"fidelity", small.fidelity}};
}

} // namespace

void summarize(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const int threads = arguments.settings.threads;
    const Run run = openRun(arguments.run, threads, console.control());
    const Summary summary = summariseForest(run, {arguments.count, arguments.seed, threads}, console.control());
    saveIfAsked(summary.run, arguments, console);
    console.note(caveatsOf(run));
    if (arguments.json) {
        QJsonObject report = treeJson(summary.searched);
        report["baseline"] = treeJson(summary.greedy);
        report["verdict"] = toJson(summary.verdict());
        console.print(jsonText(report));
        return;
    }
    const Report report = reportOf(summary);
    console.print(exportBytes(summary.run, {Format::Rules}) + "\n" + tabulate(report.table) + "\n" + report.remark +
                  "\n");
}

} // namespace indt::cli
