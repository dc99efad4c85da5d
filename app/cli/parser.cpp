#include "base/text.h"
#include "cli/command.h"
#include "data/limits.h"
#include "reading/cells/cells.h"
#include "reading/source/records.h"
#include "workflow/sweeping.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <filesystem>

namespace indt::cli {
namespace {

using Group = Setting::Group;

/// CLI11 would read 010 as octal.
CLI::Validator decimalFrom(int least, int most) {
    const auto dropZeros = [](std::string& text) {
        const std::size_t first = text.starts_with('+') ? 1 : 0;
        while (text.size() > first + 1 && text[first] == '0')
            text.erase(first, 1);
        return std::string();
    };
    return CLI::Validator(dropZeros, "") & CLI::Range(least, most);
}

/// An option that takes one of these names. `choose` gets its position.
CLI::Option* addChoice(CLI::App& command, const char* flag, const char* help, const std::vector<std::string>& names,
                       const std::function<void(std::size_t)>& choose) {
    const auto set = [names, choose](const std::string& name) {
        choose(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
    };
    return command.add_option_function<std::string>(flag, set, help)->check(CLI::IsMember(names));
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "indt " INDT_VERSION);
        app_.add_option("FILE", arguments().data, "A data set or a saved run, to open in the window");
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 done, 1 bad input or a failed read or write, 2 wrong usage, 130 interrupted.");
        addDataCommands();
        addRunCommands();
        addExplainCommand();
        addSmallTreeCommands();
    }

    Invocation parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& success) {
            std::ostringstream reply;
            app_.exit(success, reply);
            return {.reply = reply.str()};
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            const bool unknownCommand = chosen.empty() && argc > 1 && argv[1][0] != '-';
            throw UsageError((unknownCommand ? inQuotes(argv[1]) + " is not a command" : singleLine(error.what())) +
                             ". See indt " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help.");
        }
        return invocation_;
    }

private:
    Arguments& arguments() { return invocation_.arguments; }

    CLI::App& addCommand(const char* name, Command command, const char* help, std::initializer_list<Group> groups) {
        CLI::App& sub = *app_.add_subcommand(name, help);
        sub.callback([this, command] { invocation_.command = command; });
        for (const Setting& setting : allSettings())
            if (std::find(groups.begin(), groups.end(), setting.group) != groups.end())
                addSetting(sub, setting);
        return sub;
    }

    CLI::Option* addSetting(CLI::App& command, const Setting& setting) {
        const auto set = [this, &setting](const std::string& text) {
            setting.set(arguments().settings, text);
            arguments().given.insert(setting.name);
        };
        const std::string flag = "--" + setting.name;
        CLI::Option* option = setting.valueName.empty()
                                  ? command.add_flag_callback(
                                        flag, [set] { set("yes"); }, setting.help)
                                  : command.add_option_function<std::string>(flag, set, setting.help);
        option->type_name(setting.valueName)->default_str(setting.get({}));
        if (setting.isList) // repeats are joined by line breaks, which also part a list's items
            option->multi_option_policy(CLI::MultiOptionPolicy::Join);
        return option->group(std::array{"Reading", "Forest", "Fitting", "Search", "Options",
                                        "Importing"}[static_cast<std::size_t>(setting.group)]);
    }

    void addJson(CLI::App& command) { command.add_flag("--json", arguments().json, "Print the result as JSON"); }
    void addData(CLI::App& command) { command.add_option("DATA", arguments().data, "A data file")->required(); }
    void addDataOrRun(CLI::App& command) {
        command.add_option("DATA", arguments().data, "A data file, or a saved run")->required();
    }
    void addRun(CLI::App& command) { command.add_option("RUN", arguments().run, "A saved run")->required(); }

    CLI::Option* addOutput(CLI::App& command, const std::string& help) {
        const auto named = [](const std::string& path) { return std::string(path.empty() ? "needs a file name" : ""); };
        return command.add_option("-o,--output", arguments().output, help + "; - for standard output")
            ->type_name("FILE")
            ->check(named);
    }

    void addModel(CLI::App& command) {
        addChoice(command, "--model", "By default the reconstruction, where there are networks",
                  {"reconstructed", "original"},
                  [this](std::size_t at) { arguments().exporting.side = at == 0 ? Reconstructed : Original; });
    }

    void addCount(CLI::App& command, const char* help) {
        command.add_option("--trees", arguments().count, help)->required()->transform(decimalFrom(1, limits::trees));
        const auto set = [this](const std::string& text) {
            Settings settings;
            settingNamed("seed").set(settings, text);
            arguments().seed = settings.forest.seed;
        };
        command.add_option_function<std::string>("--seed", set, "One seed gives one result")
            ->type_name("N")
            ->default_str("0");
    }

    void addDataCommands() {
        CLI::App& inspecting = addCommand("inspect", inspect, "Show how a data file is read", {Group::Reading});
        CLI::App& training =
            addCommand("train", train, "Grow a random forest", {Group::Reading, Group::Forest, Group::Machine});
        CLI::App& fitting = addCommand("fit", fit, "Fit the networks that store a new forest, or a saved run's",
                                       {Group::Reading, Group::Forest, Group::Fitting, Group::Machine});
        CLI::App& sweeping = addCommand("sweep", sweep, "Fit under several settings and seeds, and compare the results",
                                        {Group::Reading, Group::Forest, Group::Fitting, Group::Machine});
        for (CLI::App* command : {&inspecting, &training})
            addData(*command);
        addDataOrRun(fitting);
        sweeping.add_option("DATA", arguments().dataFiles, "Data files or saved runs. Several get a mean too")
            ->required();
        for (CLI::App* command : {&training, &fitting})
            addOutput(*command, "Save the run, which includes the data");
        for (CLI::App* command : {&training, &fitting, &sweeping})
            addImport(*command);
        addSweepOptions(sweeping);
        CLI::App& reproducing = addCommand("reproduce", reproduce, "Run the paper's experiment and print its table",
                                           {Group::Reading, Group::Fitting, Group::Machine});
        reproducing.add_option("DATA", arguments().dataFiles, "Data files")->required();
        addSetting(reproducing, settingNamed("seed"));
        addSetting(reproducing, settingNamed("split"));
        for (CLI::App* command : {&sweeping, &reproducing}) {
            command->add_option("--seeds", arguments().seeds, "How many seeds, counted up from --seed")
                ->transform(decimalFrom(1, static_cast<int>(limits::sweepFits)))
                ->capture_default_str();
            addTableFormat(*command);
        }
        for (CLI::App* command : {&inspecting, &training, &fitting, &sweeping, &reproducing})
            addJson(*command);
    }

    void addImport(CLI::App& command) {
        CLI::Option* imported = command.add_option("--forest", arguments().importedForest,
                                                   "Import a model in place of growing a forest: XGBoost's JSON or "
                                                   "UBJSON, LightGBM's text, indt's JSON or ONNX");
        imported->type_name("MODEL")->group("Importing");
        for (const Setting& setting : allSettings())
            if (setting.group == Group::Import)
                addSetting(command, setting)->needs(imported);
        for (const Setting& setting : allSettings())
            if (setting.group == Group::Forest && setting.name != "seed" && setting.name != "test-fraction" &&
                setting.name != "split" && setting.name != "vote")
                imported->excludes("--" + setting.name);
    }

    void addSweepOptions(CLI::App& command) {
        const auto vary = [this](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) {
                const std::size_t sign = text.find('=');
                if (sign == std::string::npos)
                    throw UsageError("--vary is " + inQuotes(text) +
                                     ", but must be a name and values, as in omega=10,30.");
                arguments().variations.push_back(variationOf(text.substr(0, sign), text.substr(sign + 1)));
            }
        };
        command
            .add_option_function<std::vector<std::string>>(
                "--vary", vary,
                "An option of the forest or of fitting, and its values. Give it again for another. Loss weights come "
                "in threes, as in loss-weights=1:1:1,1:10:1")
            ->type_name("NAME=A,B")
            ->allow_extra_args(false);
        const auto choose = [this](const std::string& text) {
            for (const std::string& key : splitList(text))
                arguments().figures.push_back(figureNamed(key));
        };
        command
            .add_option_function<std::string>("--figures", choose,
                                              "The table's columns, by their JSON keys. The first is plotted")
            ->type_name("A,B");
        command.add_option("--plot", arguments().plot, "Plot a figure against the settings, as PDF, SVG or PNG")
            ->type_name("FILE");
        addFigureWidth(command, "The plot's width in centimetres; 17 by default");
        addOutput(command, "Save a run that holds the table and every fit, with the data");
    }

    void addFigureWidth(CLI::App& command, const char* help) {
        const auto set = [this](const std::string& text) {
            const double width = parseNumber(text, {}).value_or(-1);
            if (width != 0 && !(width >= leastFigureWidth && width <= mostFigureWidth))
                throw UsageError("--figure-width is " + inQuotes(text) + ", but must be a number of centimetres from " +
                                 exactText(leastFigureWidth) + " to " + exactText(mostFigureWidth) + ", or 0.");
            arguments().exporting.width = width;
        };
        command.add_option_function<std::string>("--figure-width", set, help)->type_name("CM");
    }

    void addRunCommands() {
        CLI::App& predicting =
            addCommand("predict", predict, "Predict a file's rows, as CSV", {Group::Reading, Group::Machine});
        CLI::App& scoring = addCommand("score", scoreRows, "Score the answers to a file's rows against its target",
                                       {Group::Reading, Group::Machine});
        CLI::App& exporting = addCommand("export", exportRun,
                                         "Write trees, SQL, a report, weights, history or a picture", {Group::Machine});
        CLI::App& adapting = addCommand("adapt", adapt, "Try a meta-model on newly grown trees", {Group::Machine});
        CLI::App& generating = addCommand("generate", generate, "Draw new trees from a shared model", {Group::Machine});
        for (CLI::App* command : {&predicting, &scoring, &exporting, &adapting, &generating})
            addRun(*command);
        for (CLI::App* command : {&scoring, &adapting, &generating})
            addJson(*command);
        for (CLI::App* command : {&predicting, &scoring}) {
            addData(*command);
            addModel(*command);
        }
        predicting.add_flag("--probabilities", arguments().probabilities, "Add a column per class");
        predicting.add_flag("--with-input", arguments().withInput, "Begin each row with the file's own cells");
        addExportOptions(exporting);
        addCount(adapting, "How many new trees to grow");
        adapting
            .add_option_function<int>(
                "--steps", [this](int steps) { arguments().steps = steps; },
                "By default, as many as the meta-model was fitted for")
            ->transform(decimalFrom(0, 100));
        addCount(generating, "How many trees to generate");
        generating
            .add_option("--candidates", arguments().candidates,
                        "Draws per tree, of which the best by training score is kept")
            ->transform(decimalFrom(1, 1000));
        addOutput(generating, "Save the generated forest as a run");
    }

    void addExplainCommand() {
        CLI::App& command =
            addCommand("explain", explain, "Give each column's contribution to each row of a file, as CSV",
                       {Group::Reading, Group::Machine});
        addRun(command);
        CLI::Option* data = command.add_option("DATA", arguments().data, "A data file");
        addModel(command);
        CLI::Option* label =
            command.add_option("--class", arguments().explainedClass,
                               "The class to explain. By default the positive one, or among several each row's answer");
        label->type_name("NAME");
        command
            .add_flag("--flip", arguments().flip, "Give each row's nearest change of one column that alters its class")
            ->needs(data)
            ->excludes(label);
        CLI::Option* effects = command.add_flag("--effects", arguments().effects,
                                                "Rank the columns by their contributions to the run's own rows");
        effects->excludes(data);
        command.add_option("--rows", arguments().explainedRows, "How many rows --effects draws")
            ->transform(decimalFrom(1, 100'000'000))
            ->capture_default_str();
        command.add_option("--column", arguments().column, "Only this column, and a plot of its partial dependence")
            ->type_name("NAME");
        command.add_option("--plot", arguments().plot, "Plot the effects, as PDF, SVG or PNG")->type_name("FILE");
        addFigureWidth(command, "The plot's width in centimetres; 17 by default");
        addJson(command);
        for (const char* flag : {"--rows", "--column", "--plot", "--figure-width", "--json"})
            command.get_option(flag)->needs(effects);
    }

    void addSmallTreeCommands() {
        CLI::App& inducing = addCommand("induce", induce, "Find one small tree for a data file or a run",
                                        {Group::Reading, Group::Search, Group::Machine});
        addDataOrRun(inducing);
        addSetting(inducing, settingNamed("test-fraction"));
        addOutput(inducing, "Save the tree as a run, which includes the data");

        CLI::App& summarizing = addCommand("summarize", summarize, "Find one small tree that stands for the forest",
                                           {Group::Search, Group::Machine});
        addRun(summarizing);
        addOutput(summarizing, "Save the summary tree as a run");

        CLI::App& evaluating = addCommand("evaluate", evaluateSets, "Cross-validate CART, the small tree and a forest",
                                          {Group::Reading, Group::Search, Group::Machine});
        evaluating.add_option("DATA", arguments().dataFiles, "Data files")->required();
        evaluating.add_option("--folds", arguments().folds, "How many folds")
            ->transform(decimalFrom(2, 100))
            ->capture_default_str();
        evaluating.add_flag("--with-folds", arguments().withFolds,
                            "Put each row's fold in the JSON, to score other models alike");
        addTableFormat(evaluating);

        for (CLI::App* command : {&inducing, &evaluating})
            for (const char* name : {"split", "class-weight"})
                addSetting(*command, settingNamed(name));
        for (CLI::App* command : {&inducing, &summarizing, &evaluating}) {
            addSetting(*command, settingNamed("min-leaf"));
            addSetting(*command, settingNamed("seed"));
            addJson(*command);
        }
    }

    void addTableFormat(CLI::App& command) {
        addChoice(command, "--table", "How to write the table", {tableFormatNames.begin(), tableFormatNames.end()},
                  [this](std::size_t at) { arguments().table = static_cast<TableFormat>(at); })
            ->default_str("text");
    }

    void addExportOptions(CLI::App& command) {
        std::vector<std::string> names;
        for (const FormatInfo& format : formats)
            names.emplace_back(format.name);
        const auto setFormat = [this](std::size_t at) { arguments().exporting.format = formats[at].format; };
        addChoice(command, "--format", "What to write", names, setFormat)->required();
        addModel(command);
        command
            .add_option_function<int>(
                "--tree", [this](int number) { arguments().exporting.tree = number - 1; },
                "One tree, counted from 1. By default all, and the first for a picture")
            ->transform(decimalFrom(1, limits::trees));
        addFigureWidth(command, "A picture's width in centimetres, or 0 for the size that it has on screen. By default "
                                "17 for PDF, and otherwise 0");
        const auto named = [](const std::string& name) { return std::string(name.empty() ? "needs a name" : ""); };
        command.add_option("--table-name", arguments().exporting.table, "The table that SQL selects from")
            ->type_name("NAME")
            ->capture_default_str()
            ->check(named);
        addOutput(command, "The file to write")->required();
    }

    CLI::App app_{"Implicit Neural Decision Trees. Without a command, opens the window.", "indt"};
    Invocation invocation_;
};

} // namespace

Invocation parse(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

} // namespace indt::cli
