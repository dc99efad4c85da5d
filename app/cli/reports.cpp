#include "cli/reports.h"

#include "base/output_file.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/run_file.h"
#include "reading/columns/table_notes.h"
#include "reading/table_reader.h"
#include "workflow/importing.h"

#include <filesystem>

namespace indt::cli {

NotedData readData(const std::string& path, const Arguments& arguments, Console& console) {
    if (isModelFile(path))
        throw modelWithoutData(path);
    const Table table = readTable(path, arguments.settings.reading, console.control());
    NotedData read{std::make_shared<const Dataset>(makeDataset(table)), withFlags(notesOn(table))};
    if (arguments.dataFiles.size() > 1)
        for (std::string& note : read.notes)
            note.insert(0, path + ": ");
    console.note(read.notes);
    return read;
}

std::vector<NotedData> readAllData(const Arguments& arguments, Console& console) {
    std::vector<NotedData> sets;
    for (const std::string& path : arguments.dataFiles)
        sets.push_back(readData(path, arguments, console));
    return sets;
}

Run openSourceRun(const Arguments& arguments, Console& console, Notebook* notebook) {
    if (!arguments.importedForest.empty())
        throw UsageError("--forest is for a data file, and a run has its own forest.");
    for (const std::string& name : arguments.given)
        if (settingNamed(name).group == Setting::Group::Reading)
            throw UsageError("--" + name + " is for a data file, and a run's data is already read.");
    Run run = openRun(arguments.data, arguments.settings.threads, console.control(), notebook);
    if (notebook != nullptr && run.fit && notebook->rowOf(run) == nullptr)
        notebook->add(experimentOf(run, evaluate(run, console.control()), console.control()));
    return run;
}

void requireNoInput(const std::string& path, const std::string& flag, const Arguments& arguments) {
    std::vector<std::string> inputs = arguments.dataFiles;
    inputs.insert(inputs.end(), {arguments.data, arguments.run, arguments.importedForest});
    for (const std::string& input : inputs)
        if (std::error_code absent; std::filesystem::equivalent(input, path, absent))
            throw Error({path},
                        "this is the command's own input, which would be lost. Give " + flag + " another name.");
}

void checkOutput(const Arguments& arguments, Console& console) {
    if (arguments.output.empty())
        return;
    requireNoInput(arguments.output, "-o", arguments);
    requireWritable(arguments.output);
    if (isStandardOutput(arguments.output))
        console.setResultsAside();
}

void saveIfAsked(const Run& run, const Arguments& arguments, Console& console, const Notebook& notebook) {
    console.control().throwIfStopped();
    if (!arguments.output.empty())
        saveRun(run, arguments.output, notebook);
}

Query readNewRows(const Run& run, RowExtras extras, const Arguments& arguments, const Console& console) {
    ReadingOptions reading = arguments.settings.reading;
    if (!arguments.given.contains("missing"))
        reading.missing = readingForNewRows(run).missing;
    Query query = readQuery(run, arguments.data, reading, extras, console.control());
    for (const std::string name : {"ignore", "keep", "categorical", "numeric", "task", "group", "target", "weights"})
        if (arguments.given.contains(name) && !((name == "target" || name == "weights") && extras.target))
            query.rows.warnings.push_back("--" + name +
                                          " changes nothing here, since the run has settled its columns.");
    const Forest& trees = run.forest->trees;
    if (run.fit && !arguments.exporting.side)
        if (const std::size_t inexact = trees.size() - exactnessOf(trees, run.reconstruction->trees).trees; inexact > 0)
            query.rows.warnings.push_back("These are the reconstruction's answers, and " +
                                          counted(inexact, "tree is", "trees are") +
                                          " not exact. For the original's, give --model original.");
    return query;
}

Format plotFormatOf(const std::string& path) {
    for (const FormatInfo& info : formats)
        if (isPicture(info.format) && lowerCase(path).ends_with(std::string(".") + info.extension))
            return info.format;
    throw UsageError("--plot is " + inQuotes(path) + ", but must end in .pdf, .svg or .png.");
}

void checkPlot(const Arguments& arguments) {
    plotFormatOf(arguments.plot);
    if (!arguments.output.empty() && isSameOutput(arguments.plot, arguments.output))
        throw UsageError("--plot and -o name the same file, and the run would replace the plot. Give them two names.");
    requireNoInput(arguments.plot, "--plot", arguments);
    requireWritable(arguments.plot);
}

double plotWidthOf(const Arguments& arguments) {
    const double width = arguments.exporting.width.value_or(0);
    return width > 0 ? width : usualFigureWidth;
}

std::string confusionTable(const std::vector<std::string>& names, const Scores& scores) {
    constexpr std::size_t mostClasses = 12;
    const std::size_t classes = names.size();
    if (classes == 0 || classes > mostClasses)
        return {};
    TextTable rows(classes + 1);
    rows[0].emplace_back("true \\ predicted");
    for (std::size_t truth = 0; truth < classes; ++truth) {
        rows[0].push_back(shortened(names[truth], 20));
        rows[truth + 1].push_back(rows[0].back());
        for (std::size_t predicted = 0; predicted < classes; ++predicted)
            rows[truth + 1].push_back(weightText(scores.confusion[truth * classes + predicted]));
    }
    return "\n" + tabulate(rows);
}

Json commonSplit(const Json& reports) {
    if (reports.empty())
        return {};
    const Json& first = reports.front().at("split");
    const auto isAlike = [&](const Json& report) { return report.at("split") == first; };
    return std::all_of(reports.begin(), reports.end(), isAlike) ? first : Json();
}

Json toJson(const Scores& scores) {
    Json object{{"forest_score", scores.forest}, {"tree_score", scores.meanTree}};
    if (scores.confusion.empty())
        return object;
    const auto classes = static_cast<std::ptrdiff_t>(std::lround(std::sqrt(scores.confusion.size())));
    Json confusion = Json::array();
    for (auto row = scores.confusion.begin(); row != scores.confusion.end(); row += classes)
        confusion.push_back(std::vector(row, row + classes));
    object["balanced_accuracy"] = scores.balancedAccuracy;
    object["confusion"] = confusion;
    addClassScores(object, scores);
    return object;
}

void addClassScores(Json& object, const Scores& scores) {
    if (scores.confusion.empty())
        return;
    object["auc"] = scores.auc;
    object["log_loss"] = scores.logLoss;
    if (!std::isnan(scores.cost))
        object["cost"] = scores.cost;
}

Json toJson(const Exactness& exactness) {
    return {{"exact_trees", exactness.trees}, {"exact_nodes", exactness.nodes}};
}

Json toJson(const MeanAndDeviation& statistics) {
    return {{"mean", statistics.mean}, {"deviation", statistics.deviation}};
}

} // namespace indt::cli
