#pragma once

#include "induction/induction_options.h"
#include "run/run.h"

namespace indt {

struct Settings {
    ReadingOptions reading;
    ForestOptions forest;
    FitOptions fitting;
    InductionOptions induction;
    int threads = 0; ///< 0 for all cores; it never changes a result
    ImportOptions importing;
};

/// One option, declared once for the command line, the run file and the window's tooltips.
struct Setting {
    enum class Group { Reading, Forest, Fitting, Search, Machine, Import };

    Group group;
    std::string name;      ///< without the dashes
    std::string valueName; ///< empty for a switch, whose text is "yes" or nothing
    std::string help;
    /// Empty text stands for "not set".
    std::function<std::string(const Settings&)> get;
    /// Throws a `UsageError` that names the option and the value.
    std::function<void(Settings&, const std::string&)> set;
    bool isList = false;                      ///< so that it may be given several times
    std::vector<std::string> choices;         ///< if it takes one of a few words
    std::optional<std::pair<int, int>> range; ///< if it takes a whole number
};

const std::vector<Setting>& allSettings();
const Setting& settingNamed(std::string_view name);

/// Throws if any value is one that its option would refuse.
void validate(const Settings& settings);

Settings settingsOf(const Run& run);

/// A shell command that repeats the work: `indt COMMAND FILE` and the options that differ from their defaults.
std::string commandLine(std::string_view command, const std::string& file, const Settings& settings,
                        const std::string& importedForest = {});

} // namespace indt
