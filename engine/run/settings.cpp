#include "run/settings.h"

#include "base/text.h"
#include "base/unicode.h"
#include "data/limits.h"
#include "reading/cells/cells.h"
#include "reading/cells/tokenizer.h"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>
#include <utility>

namespace indt {
namespace {

using Group = Setting::Group;

/// How values of a type are written and read. `expected` finishes the sentence "it must be …".
template <class T>
struct Notation {
    std::string valueName;
    std::string expected;
    std::function<std::string(const T&)> print;
    std::function<std::optional<T>(const std::string&)> parse;
    bool isList = false;
    std::vector<std::string> choices;
    std::optional<std::pair<int, int>> range;
};

template <class T>
Notation<T> whole(T least, T most) {
    Notation<T> notation{"N", "a whole number from " + countText(least) + " to " + countText(most),
                         [](T value) { return std::to_string(value); },
                         [=](const std::string& text) {
                             T value{};
                             const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
                             const bool valid =
                                 failure == std::errc() && *end == '\0' && value >= least && value <= most;
                             return valid ? std::optional(value) : std::nullopt;
                         }};
    if constexpr (std::is_same_v<T, int>)
        notation.range = {least, most};
    return notation;
}

Notation<double> fraction(const char* expected, bool (*allowed)(double)) {
    return {"F", expected, exactText, [=](const std::string& text) {
                const auto value = parseNumber(text, {});
                return value && allowed(*value) ? value : std::nullopt;
            }};
}

Notation<double> anyNumber() {
    Notation<double> notation = fraction("a number", [](double) { return true; });
    notation.valueName = "VALUE";
    return notation;
}

/// `aliases` are accepted but not listed.
template <class T>
Notation<T> oneOf(const std::vector<std::pair<std::string, T>>& names,
                  std::vector<std::pair<std::string, T>> aliases = {}) {
    std::vector<std::string> listed;
    for (const auto& entry : names)
        listed.push_back(entry.first);
    aliases.insert(aliases.begin(), names.begin(), names.end());
    return {joined(listed, "|"),
            "one of " + joined(listed, ", "),
            [=](const T& value) {
                const auto found = std::find_if(names.begin(), names.end(), [&](auto& e) { return e.second == value; });
                return found == names.end() ? "?" : found->first;
            },
            [=](const std::string& text) {
                const auto found =
                    std::find_if(aliases.begin(), aliases.end(), [&](auto& e) { return e.first == text; });
                return found == aliases.end() ? std::nullopt : std::optional<T>(found->second);
            },
            false,
            listed};
}

/// The names are in the order of the enumerators.
template <class Enum>
Notation<Enum> enumerated(std::span<const char* const> names) {
    std::vector<std::pair<std::string, Enum>> pairs;
    for (const char* name : names)
        pairs.emplace_back(name, static_cast<Enum>(pairs.size()));
    return oneOf(pairs);
}

template <class T>
Notation<std::optional<T>> unsettable(const Notation<T>& inner) {
    using Value = std::optional<T>;
    return {inner.valueName,
            inner.expected,
            [=](const Value& value) { return value ? inner.print(*value) : ""; },
            [=](const std::string& text) {
                const Value value = inner.parse(text);
                return value || text.empty() ? std::optional<Value>(value) : std::nullopt;
            },
            false,
            inner.choices,
            inner.range};
}

Notation<bool> switchTo(bool on) {
    Notation<bool> notation = oneOf<bool>({{"yes", on}, {"", !on}});
    notation.valueName.clear();
    return notation;
}

Notation<std::string> anyText(const char* valueName) {
    return {valueName, {}, [](const std::string& text) { return text; }, [](const std::string& text) { return text; }};
}

Notation<std::vector<std::string>> list() {
    return {"A,B",
            {},
            [](std::vector<std::string> items) {
                std::transform(items.begin(), items.end(), items.begin(), quotedCell);
                return joined(items, ",");
            },
            [](const std::string& text) { return splitList(text); },
            true};
}

Notation<ColumnsPerSplit> columnsPerSplit() {
    using Rule = ColumnsPerSplit::Rule;
    const auto named = oneOf<ColumnsPerSplit>({{"", {}}, {"sqrt", {Rule::SquareRoot}}, {"all", {Rule::All}}});
    const auto count = whole(1, static_cast<int>(limits::columns));
    return {"sqrt|all|N", "sqrt, all or " + count.expected,
            [=](const ColumnsPerSplit& value) {
                return value.rule == Rule::Fixed ? count.print(value.count) : named.print({value.rule});
            },
            [=](const std::string& text) {
                const auto fixed = count.parse(text);
                return fixed ? ColumnsPerSplit{Rule::Fixed, *fixed} : named.parse(text);
            }};
}

Notation<PerHead<double>> lossWeights() {
    return {"B,G,D", "three numbers from 0 to 1,000, such as 1,1,1",
            [](const PerHead<double>& w) { return exactText(w[0]) + "," + exactText(w[1]) + "," + exactText(w[2]); },
            [](const std::string& text) -> std::optional<PerHead<double>> {
                const std::vector<std::string> items = splitList(text);
                PerHead<double> weights{};
                for (const Head head : heads) {
                    weights[head] = items.size() == heads.size() ? parseNumber(items[head], {}).value_or(-1) : -1;
                    if (weights[head] < 0 || weights[head] > 1000)
                        return std::nullopt;
                }
                return weights;
            }};
}

Notation<Proposals> proposalList() {
    static constexpr std::array sources{std::pair{"network", &Proposals::network},
                                        std::pair{"mutation", &Proposals::mutation},
                                        std::pair{"restart", &Proposals::restart}};
    return {"A,B", "a list of network, mutation and restart",
            [](const Proposals& proposals) {
                std::vector<std::string> names;
                for (const auto& [name, isOn] : sources)
                    if (proposals.*isOn)
                        names.emplace_back(name);
                return joined(names, ",");
            },
            [](const std::string& text) {
                std::vector<std::string> names = splitList(text);
                Proposals proposals;
                for (const auto& [name, isOn] : sources)
                    proposals.*isOn = std::erase(names, name) > 0;
                return names.empty() && proposals != Proposals{false, false, false} ? std::optional(proposals)
                                                                                    : std::nullopt;
            },
            true};
}

/// A class's name may hold commas, so an item without a cost runs on into the next.
std::optional<std::vector<ClassCost>> costsIn(const std::string& text) {
    std::vector<ClassCost> costs;
    std::string pending;
    for (const std::string& item : splitList(text)) {
        const std::size_t sign = item.rfind('=');
        const auto cost = sign == std::string::npos ? std::nullopt : parseNumber(trimmed(item.substr(sign + 1)), {});
        if (!cost) {
            pending += item + ",";
            continue;
        }
        if (!(*cost >= 1e-6 && *cost <= 1e6))
            return std::nullopt;
        costs.push_back({std::string(trimmed(std::exchange(pending, "") + item.substr(0, sign))), *cost});
    }
    return pending.empty() ? std::optional(costs) : std::nullopt;
}

Notation<std::vector<ClassCost>> costList() {
    return {"CLASS=F", "a class and a cost from 0.000001 to 1,000,000, as in yes=5",
            [](const std::vector<ClassCost>& costs) {
                std::vector<std::string> items;
                for (const auto& [name, cost] : costs)
                    items.push_back(name + "=" + exactText(cost));
                return list().print(items);
            },
            costsIn, true};
}

/// A test may hold commas, so each pin has a line of its own.
Notation<std::vector<Pin>> pinList() {
    const auto print = [](const std::vector<Pin>& pins) {
        std::vector<std::string> lines;
        for (const auto& [node, test] : pins)
            lines.push_back(std::to_string(node) + ":" + test);
        return joined(lines, "\n");
    };
    const auto parse = [](const std::string& text) -> std::optional<std::vector<Pin>> {
        const auto indices = whole<NodeIndex>(1, (NodeIndex{2} << unsigned{limits::depth}) - 1);
        std::vector<Pin> pins;
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const std::size_t colon = line.find(':');
            const auto node = indices.parse(std::string(trimmed(line.substr(0, colon))));
            if (!node || colon == std::string::npos || pins.size() == limits::pins)
                return std::nullopt;
            pins.push_back({*node, std::string(trimmed(line.substr(colon + 1)))});
        }
        return pins;
    };
    return {"INDEX:TEST",
            "a node's index from 1 and its test, as in 1:age<=30, 2:plan=basic|plus or 3:leaf, for up to " +
                countText(limits::pins) + " nodes",
            print, parse, true};
}

template <class Options, class T>
Setting declare(const char* name, T Options::*field, const Notation<T>& notation, const char* help) {
    const auto fieldOf = [field](auto& settings) -> auto& {
        return std::get<std::conditional_t<std::is_const_v<std::remove_reference_t<decltype(settings)>>, const Options&,
                                           Options&>>(std::tie(settings.reading, settings.forest, settings.fitting,
                                                               settings.induction, settings.importing, settings)).*
               field;
    };
    const Group group = std::is_same_v<Options, ReadingOptions>     ? Group::Reading
                        : std::is_same_v<Options, ForestOptions>    ? Group::Forest
                        : std::is_same_v<Options, FitOptions>       ? Group::Fitting
                        : std::is_same_v<Options, InductionOptions> ? Group::Search
                        : std::is_same_v<Options, ImportOptions>    ? Group::Import
                                                                    : Group::Machine;
    return {group,
            name,
            notation.valueName,
            help,
            [=](const Settings& settings) { return notation.print(fieldOf(settings)); },
            [=](Settings& settings, const std::string& text) {
                const std::optional<T> value = notation.parse(text);
                if (!value)
                    throw UsageError(Message(Mention{name}) + " is " + inQuotes(text) + ", but must be " +
                                     notation.expected + ".");
                fieldOf(settings) = *value;
            },
            notation.isList,
            notation.choices,
            notation.range};
}

std::vector<Setting> declareAll() {
    using R = ReadingOptions;
    using F = ForestOptions;
    using N = FitOptions;
    using S = InductionOptions;
    using I = ImportOptions;
    using D = Delimiter;
    const auto delimiters = oneOf<D>(
        {{"comma", D::Comma}, {"semicolon", D::Semicolon}, {"tab", D::Tab}, {"bar", D::Bar}, {"blanks", D::Blanks}},
        {{",", D::Comma},
         {";", D::Semicolon},
         {"\t", D::Tab},
         {"\\t", D::Tab},
         {"|", D::Bar},
         {" ", D::Blanks},
         {"space", D::Blanks}});
    const auto decimals = oneOf<DecimalMark>({{"point", DecimalMark::Point}, {"comma", DecimalMark::Comma}},
                                             {{".", DecimalMark::Point}, {",", DecimalMark::Comma}});
    const auto seeds = whole<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max());
    return {
        declare("target", &R::target, anyText("NAME|N"), "The column to predict. By default, the last usable one."),
        declare("ignore", &R::ignore, list(), "Columns to leave out."),
        declare("keep", &R::keep, list(),
                "Columns to use although they look like row numbers, identifiers or free text."),
        declare("categorical", &R::categorical, list(), "Columns to read as categories although they hold numbers."),
        declare("numeric", &R::numeric, list(),
                "Columns to read as numbers although they look like codes, such as 007."),
        declare("group", &R::group, anyText("NAME|N"),
                "A column whose rows of one value are held out together. By default, one that is named as an "
                "identifier and repeats."),
        declare("weights", &R::weights, anyText("NAME|N"),
                "A column that says how much each row counts, in training and in scores. It is then no input."),
        declare("rename", &R::rename, list(),
                "New names for columns: OLD=NEW, where OLD may be a number, or just the names in order."),
        declare("task", &R::task,
                unsettable(oneOf<Task>({{"classification", Task::Classification}, {"regression", Task::Regression}})),
                "By default, text or up to 20 whole numbers are classes, and anything else is regression."),
        declare("sheet", &R::sheet, anyText("NAME"), "A workbook's sheet. By default, the one that holds a table."),
        declare("delimiter", &R::delimiter, unsettable(delimiters),
                "What separates cells. By default, found from the file."),
        declare("decimal", &R::decimal, unsettable(decimals), "The decimal mark. By default, found from the file."),
        declare("date-order", &R::dateOrder,
                unsettable(oneOf<DateOrder>({{dateOrderNames[0], DateOrder::DayFirst},
                                             {dateOrderNames[1], DateOrder::MonthFirst},
                                             {dateOrderNames[2], DateOrder::YearFirst}})),
                "Whether the day, the month or the year comes first in dates such as 03/04/24. By default, found from "
                "the file."),
        declare("header", &R::header, unsettable(oneOf<bool>({{"yes", true}, {"no", false}})),
                "Whether the first row names the columns. By default, found from the file."),
        declare("encoding", &R::encoding, anyText("NAME"),
                "The text encoding. By default UTF-8, or what a byte-order mark says."),
        declare("missing", &R::missing, list(),
                "What marks a missing value, besides an empty cell. Replaces the usual list."),

        declare("trees", &F::trees, whole(1, limits::trees), "How many trees to grow."),
        declare("depth", &F::depth, whole(0, limits::depth), "The most splits from root to leaf; 0 for no limit."),
        declare("test-fraction", &F::testFraction,
                fraction("at least 0 and below 1", [](double f) { return f >= 0 && f < 1; }),
                "The share of rows held out for scoring. They never steer training."),
        declare("split", &F::split, enumerated<SplitRule>(splitRuleNames),
                "How rows are held out. Auto takes the latest if the file runs in time, and keeps groups and repeated "
                "rows on one side."),
        declare("seed", &F::seed, seeds,
                "Settles the held-out rows and every other random choice. One seed gives one result."),
        declare("criterion", &F::criterion,
                oneOf<Criterion>({{"gini", Criterion::Gini}, {"entropy", Criterion::Entropy}}),
                "How splits between classes are judged. Regression uses variance."),
        declare("min-leaf", &F::minLeaf, unsettable(whole(1, 1'000'000'000)),
                "The fewest distinct training rows in a leaf. By default 1 in a forest, and up to 20 in a small tree."),
        declare("max-features", &F::columnsPerSplit, columnsPerSplit(),
                "How many random columns a split chooses from. By default sqrt, and all for regression."),
        declare("sample-fraction", &F::sampleFraction,
                fraction("above 0 and at most 1", [](double f) { return f > 0 && f <= 1; }),
                "The size of each tree's sample, as a share of the training rows."),
        declare("no-bootstrap", &F::bootstrap, switchTo(false), "Draw each tree's sample without replacement."),
        declare("class-weight", &F::balanceClasses, oneOf<bool>({{"none", false}, {"balanced", true}}),
                "Balanced weights make every class count alike, however rare."),
        declare("prune", &F::prune, switchTo(true),
                "Remove splits that do not help on training rows the tree did not grow on."),
        declare("pca", &F::pca, switchTo(true), "Split on principal components of the standardised numeric columns."),
        declare("vote", &F::vote, oneOf<Vote>({{"majority", Vote::Majority}, {"soft", Vote::Soft}}),
                "Count the trees' classes, or average their class probabilities."),

        declare("method", &N::method,
                oneOf<Method>({{"single", Method::Single}, {"meta", Method::Meta}, {"shared", Method::Shared}}),
                "Separate networks per tree, a meta-model that adapts to each tree, or one shared model with a code "
                "per tree."),
        declare(
            "recipe", &N::recipe, oneOf<Recipe>({{"exact", Recipe::Exact}, {"paper", Recipe::Paper}}),
            "Exact snaps thresholds to the data's cuts and stops when the trees match. Paper is the published method."),
        declare("epochs", &N::epochs, unsettable(whole(0, 1'000'000)),
                "The most epochs. The paper's recipe runs them all (10,000)."),
        declare("width", &N::width, unsettable(whole(1, limits::width)),
                "Units per layer. By default 32, and more where the trees need it."),
        declare("steps", &N::steps, whole(1, 20), "Gradient steps from the meta-model to a tree."),
        declare("rates", &N::rates, oneOf<Rates>({{"scalar", Rates::Scalar}, {"per-weight", Rates::PerWeight}}),
                "One learned inner rate (α-MAML), or one per weight (Meta-SGD)."),
        declare("loss-weights", &N::lossWeights, lossWeights(),
                "Weights β, γ and δ of the feature, threshold and leaf losses. They do nothing for three separate "
                "networks, since Adam divides out the scale of a gradient."),
        declare("coordinates", &N::coordinates, enumerated<Coordinates>(coordinateNames),
                "What the networks read of a node: its index in binary, as in the paper; its turns from the root; its "
                "index as one number; its point in the Poincaré disk; or that point unrolled to its true distance."),
        declare("omega", &N::omega, fraction("from 0.01 to 1,000", [](double f) { return f >= 0.01 && f <= 1'000; }),
                "The frequency ω in each layer's sin(ω(Wx + b))."),
        declare("learning-rate", &N::learningRate,
                unsettable(fraction("above 0 and at most 1", [](double f) { return f > 0 && f <= 1; })),
                "Adam's first rate; for a meta-model, the outer one. By default the recipe's own."),
        declare("networks", &N::networks, oneOf<Networks>({{"three", Networks::Three}, {"one", Networks::One}}),
                "For the single method: a network each for features, thresholds and leaves, or one with all three "
                "outputs."),
        declare("fit-seed", &N::seed, unsettable(seeds),
                "Settles the networks alone, and leaves the forest as it is. By default, the forest's seed."),
        declare("extra-trees", &N::extraTrees, whole(0, limits::trees),
                "For a meta-model: also learn from so many more trees, grown like the forest's."),

        declare("max-depth", &S::maxDepth, unsettable(whole(1, limits::depth)),
                "The most splits from the small tree's root to a leaf."),
        declare("max-leaves", &S::maxLeaves, unsettable(whole(1, static_cast<int>(limits::smallTreeLeaves))),
                "The most leaves of the small tree. With no size given, up to 16, as cross-validation chooses."),
        declare("effort", &S::effort,
                fraction("above 0 and at most 1,000", [](double f) { return f > 0 && f <= 1'000; }),
                "How long to search, as a multiple of the usual."),
        declare("taught-rows", &S::taughtRows, unsettable(whole(0, limits::taughtRows)),
                "Rows to add that mix the training rows' cells and are labelled by a forest, against overfitting. By "
                "default enough for 6,000 rows in all, if cross-validation finds that they help."),
        declare("proposals", &S::proposals, proposalList(),
                "Where candidates come from: any of network, mutation and restart."),
        declare("forbid", &S::forbidden, list(), "Columns that the small tree may not test."),
        declare("loss", &S::loss,
                oneOf<LossChoice>({{"probabilities", LossChoice::Probabilities}, {"errors", LossChoice::Errors}}),
                "For classes: aim at good probabilities and right answers, or at the fewest wrong answers alone."),
        declare("cost", &S::costs, costList(),
                "What it costs to miss a row of a class, such as yes=5. Any other class costs 1."),
        declare("positive", &S::positive, anyText("CLASS"),
                "The class of interest, by whose rate the segments are ordered. By default, the rarer of two."),
        declare("pairs", &S::pairs, switchTo(true), "Also allow tests of two columns, such as a + 2.5 × b ≤ 10."),
        declare("pin", &S::pins, pinList(),
                "A node that the tree must have, such as 1:age<=30, 2:plan=basic|plus or 3:leaf. The root is 1, and "
                "the yes and no branches of i are 2i and 2i + 1. \"COLUMN is present\" is a test too, and \"or "
                "missing\" after a test sends missing values to yes."),

        declare(
            "model-missing", &I::missing, unsettable(anyNumber()),
            "A number that the model took for a missing input, such as -999, or 0 if it trained on a sparse matrix."),
        declare("model-classes", &I::classes, list(), "The model's classes, in its own order. By default, sorted."),
        declare("model-columns", &I::columns, list(),
                "The model's inputs, in its own order. By default the names in its file, or else the data's order."),
        declare("model-rounds", &I::rounds, unsettable(oneOf<Rounds>({{"best", Rounds::Best}, {"all", Rounds::All}})),
                "After early stopping, use the trees up to the best round, or all. By default, as the model's own "
                "predict does."),
        declare("trust-model", &I::trust, switchTo(true),
                "Import the model although it does not seem to fit the data, because the data has really drifted."),
        declare("threads", &Settings::threads, whole(0, 1'024), "How many threads to use; 0 for all cores."),
    };
}

std::string shellWord(const std::string& word) {
    const auto isPlain = [](unsigned char c) {
        return (c < 128 && std::isalnum(c) != 0) ||
               std::string_view("_./,-").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain))
        return word;
    if (!isUtf8(word)) { // as a file's name may be
        std::ostringstream escaped;
        escaped << std::hex << std::uppercase << std::setfill('0');
        for (const unsigned char byte : word)
            if (isPlain(byte) || byte == ' ')
                escaped << byte;
            else
                escaped << "\\x" << std::setw(2) << unsigned{byte};
        return "$'" + escaped.str() + "'";
    }
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

} // namespace

const std::vector<Setting>& allSettings() {
    static const std::vector<Setting> settings = declareAll();
    return settings;
}

const Setting& settingNamed(std::string_view name) {
    for (const Setting& setting : allSettings())
        if (setting.name == name)
            return setting;
    throw UsageError("There is no option " + inQuotes(name) + ".");
}

void validate(const Settings& settings) {
    Settings scratch;
    for (const Setting& setting : allSettings())
        setting.set(scratch, setting.get(settings));
}

Settings settingsOf(const Run& run) {
    return {.reading = run.forest->data->reading,
            .forest = run.forest->options,
            .fitting = run.fit ? run.fit->options : FitOptions(),
            .induction = run.forest->search ? run.forest->search->options : InductionOptions(),
            .importing = run.forest->importOptions};
}

std::string commandLine(std::string_view command, const std::string& file, const Settings& settings,
                        const std::string& importedForest) {
    std::string line = "indt " + std::string(command) + " " + shellWord(file.starts_with('-') ? "./" + file : file);
    for (const Setting& setting : allSettings()) {
        const std::string value = setting.get(settings);
        if (value == setting.get({}) || (setting.group == Group::Import && importedForest.empty()))
            continue;
        if (&setting != &settingNamed("pin")) {
            line += " --" + setting.name + (setting.valueName.empty() ? "" : " " + shellWord(value));
            continue;
        }
        for (const Pin& pin : settings.induction.pins)
            line += " --pin " + shellWord(pinList().print({pin}));
    }
    return importedForest.empty() ? line : line + " --forest " + shellWord(importedForest);
}

} // namespace indt
