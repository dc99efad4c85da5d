#pragma once

#include "cli/console.h"
#include "formats/export.h"
#include "formats/table_text.h"
#include "run/notebook.h"
#include "workflow/effects.h"

#include <set>

namespace indt::cli {

/// Everything that the command line can say. Each command takes a part of it.
struct Arguments {
    Settings settings;
    std::set<std::string> given; ///< the settings that the command line names
    std::string data;
    std::vector<std::string> dataFiles;
    std::string run;
    std::string output;
    std::string importedForest;
    bool json = false;
    bool probabilities = false;
    bool withInput = false;
    ExportOptions exporting;
    TableFormat table = TableFormat::Text;
    int folds = 5;
    bool withFolds = false;
    int count = 0; ///< of trees to make
    std::uint64_t seed = 0;
    std::optional<int> steps;
    std::optional<int> candidates;
    std::vector<Variation> variations;
    int seeds = 3;
    std::vector<Figure> figures; ///< by default the usual ones
    std::string plot;
    std::string explainedClass;
    bool flip = false;
    bool effects = false;
    std::string column;
    int explainedRows = EffectsOptions().rows;
};

/// Thrown by a command that was stopped, and has written what it had.
struct Interrupted : std::exception {};

using Command = void (*)(const Arguments&, Console&);

void inspect(const Arguments& arguments, Console& console);
void train(const Arguments& arguments, Console& console);
void fit(const Arguments& arguments, Console& console);
void predict(const Arguments& arguments, Console& console);
void scoreRows(const Arguments& arguments, Console& console);
void explain(const Arguments& arguments, Console& console);
void exportRun(const Arguments& arguments, Console& console);
void adapt(const Arguments& arguments, Console& console);
void generate(const Arguments& arguments, Console& console);
void induce(const Arguments& arguments, Console& console);
void evaluateSets(const Arguments& arguments, Console& console);
void summarize(const Arguments& arguments, Console& console);
void sweep(const Arguments& arguments, Console& console);
void reproduce(const Arguments& arguments, Console& console);

struct Invocation {
    Command command = nullptr; ///< null for the window, on `arguments.data` if that is given
    Arguments arguments;
    std::string reply; ///< help or the version: print it and do nothing else
};

/// Throws `UsageError`.
Invocation parse(int argc, const char* const* argv);

} // namespace indt::cli
