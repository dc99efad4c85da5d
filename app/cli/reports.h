#pragma once

#include "cli/command.h"
#include "formats/json.h"
#include "workflow/evaluation.h"
#include "workflow/file_query.h"

// The parts that several commands share.
namespace indt::cli {

struct NotedData {
    std::shared_ptr<const Dataset> data;
    std::vector<std::string> notes;
};

/// Reads a data file to train on, and prints the notes on it.
NotedData readData(const std::string& path, const Arguments& arguments, Console& console);
/// All the files first, so that a bad name fails at once.
std::vector<NotedData> readAllData(const Arguments& arguments, Console& console);

/// Opens the run that stands in place of a data file, with a row for its own fit too. Refuses the options that only a
/// data file has a use for.
Run openSourceRun(const Arguments& arguments, Console& console, Notebook* notebook);

/// Throws if the file that this flag would write is one that the command reads.
void requireNoInput(const std::string& path, const std::string& flag, const Arguments& arguments);
/// Fails early if `-o` cannot be written, or is one of the command's own inputs. If it is standard output, the
/// report makes way.
void checkOutput(const Arguments& arguments, Console& console);
void saveIfAsked(const Run& run, const Arguments& arguments, Console& console, const Notebook& notebook = {});

/// Reads the rows of `arguments.data` for a run's model. The warnings are left in the query.
Query readNewRows(const Run& run, RowExtras extras, const Arguments& arguments, const Console& console);

/// By the file's ending. Throws if that is no picture's.
Format plotFormatOf(const std::string& path);
/// Fails early if `--plot` cannot be written.
void checkPlot(const Arguments& arguments);
/// In centimetres.
double plotWidthOf(const Arguments& arguments);

/// After a blank line. Empty for regression, and for more classes than a terminal has room for.
std::string confusionTable(const std::vector<std::string>& names, const Scores& scores);

/// The key `split` of these reports, if they all have the same, and otherwise null.
Json commonSplit(const Json& reports);

Json toJson(const Scores& scores);
/// The keys `auc` and `log_loss`, and under costs `cost`. Regression has none.
void addClassScores(Json& object, const Scores& scores);
Json toJson(const Exactness& exactness);
Json toJson(const MeanAndDeviation& statistics);

} // namespace indt::cli
