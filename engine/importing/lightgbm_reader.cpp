#include "base/memory.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/schema_tensors.h"
#include "importing/model_json.h"
#include "importing/model_readers.h"

#include <charconv>
#include <map>

namespace indt {
namespace {

const std::map<std::string_view, Link> lightGbmRegressions{
    {"regression", Link::Identity},   {"regression_l1", Link::Identity}, {"huber", Link::Identity},
    {"fair", Link::Identity},         {"quantile", Link::Identity},      {"mape", Link::Identity},
    {"poisson", Link::Exponential},   {"gamma", Link::Exponential},      {"tweedie", Link::Exponential},
    {"cross_entropy", Link::Logistic}};

/// Removes the text up to the separator, and the separator, and returns that text.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

double lightGbmNumber(std::string_view word) {
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    require(error == std::errc() && end == word.data() + word.size(), inQuotes(word) + " is not a number");
    return number;
}

/// Old releases go straight on to the importances.
bool endsTrees(std::string_view text) {
    return text.starts_with("end of trees") || text.starts_with("feature importances:") ||
           text.starts_with("feature_importances:");
}

/// The "key=value" lines of the file's head, or of one tree.
class Section {
public:
    /// Takes lines up to the one that begins the next tree, or ends the trees.
    explicit Section(std::string_view& text) {
        constexpr std::size_t mostLines = 100;
        do {
            require(!text.empty(), "it is cut short: the line “end of trees” is missing");
            std::string_view line = takeUntil(text, '\n');
            line.remove_suffix(line.ends_with('\r') ? 1 : 0);
            const std::string_view key = takeUntil(line, '=');
            values_[key] = line;
            require(values_.size() < mostLines, "it has lines that LightGBM does not write");
        } while (!text.starts_with("Tree=") && !endsTrees(text));
    }

    bool has(std::string_view key) const { return values_.contains(key); }
    std::string_view text(std::string_view key) const { return has(key) ? values_.at(key) : std::string_view(); }

    std::vector<double> numbers(std::string_view key, std::optional<double> count = {}) const {
        std::vector<double> numbers;
        for (std::string_view rest = text(key); !rest.empty();)
            numbers.push_back(lightGbmNumber(takeUntil(rest, ' ')));
        require(!count || static_cast<double>(numbers.size()) == count,
                "its line " + std::string(key) + " is missing, or has the wrong length");
        return numbers;
    }

    double number(std::string_view key) const { return numbers(key, 1).front(); }

private:
    std::map<std::string_view, std::string_view> values_;
};

/// Returns the factor that the objective puts on every leaf.
double readLightGbmObjective(const Section& head, ImportedModel& model) {
    std::string_view details = head.text("objective");
    const std::string_view name = takeUntil(details, ' ');
    if (name == "binary" || name == "multiclass") {
        model.setClassCount(name == "binary" ? 2 : head.number("num_class"));
        model.boosting = Boosting{Link::Softmax, std::vector<double>(model.classes.size())};
        return takeUntil(details, ':') == "sigmoid" ? lightGbmNumber(details) : 1;
    }
    if (name.empty() || name == "custom")
        throw Unsupported("it has a custom objective, which is not supported");
    const auto known = lightGbmRegressions.find(name);
    if (known == lightGbmRegressions.end() || !details.empty())
        throw Unsupported((name.find("rank") != std::string_view::npos ? "the ranking objective " : "the objective ") +
                          inQuotes(head.text("objective")) + " is not supported");
    model.task = Task::Regression;
    model.answersAreQuantiles = name == "quantile" || name == "mape";
    model.boosting = Boosting{known->second, {0}};
    return 1;
}

void readLightGbmInputs(const Section& head, ImportedModel& model) {
    model.setInputCount(head.number("max_feature_idx") + 1);
    std::string_view names = head.text("feature_names");
    std::string_view ranges = head.text("feature_infos");
    for (std::size_t at = 0; at < model.inputs.size(); ++at) {
        require(!names.empty() && !ranges.empty(), "its lines feature_names and feature_infos are too short");
        Feature& feature = model.inputs[at].feature;
        if (const std::string_view name = takeUntil(names, ' '); name != "Column_" + std::to_string(at))
            feature.name = name;
        std::string_view range = takeUntil(ranges, ' '); // "[least:greatest]", or codes from −1 for missing
        if (range == "none")
            continue;
        if (range.starts_with('[') && range.ends_with(']'))
            range = range.substr(1, range.size() - 2);
        else
            feature.kind = ColumnKind::Categorical;
        while (!range.empty())
            if (const double number = lightGbmNumber(takeUntil(range, ':'));
                number != -1 || feature.kind == ColumnKind::Numeric)
                model.inputs[at].seen.push_back(number);
    }
}

/// Each is a run of 32-bit words, with a bit per code.
std::vector<CategorySet> lightGbmSetsOf(const Section& tree) {
    const std::vector<double> borders = tree.numbers("cat_boundaries");
    const std::vector<double> words = tree.numbers("cat_threshold");
    const char* damaged = "a tree's categories are damaged";
    std::vector<CategorySet> sets;
    for (std::size_t at = 1; at < borders.size(); ++at) {
        require(isPosition(borders[at - 1], words.size() + 1) && isPosition(borders[at], words.size() + 1) &&
                    borders[at - 1] <= borders[at],
                damaged);
        CategorySet& set = sets.emplace_back();
        std::uint32_t code = 0;
        for (auto word = static_cast<std::size_t>(borders[at - 1]); word < static_cast<std::size_t>(borders[at]);
             ++word) {
            require(isPosition(words[word], std::size_t{1} << 32U), damaged);
            for (unsigned bit = 0; bit < 32; ++bit, ++code)
                if ((static_cast<std::uint32_t>(words[word]) >> bit & 1U) != 0)
                    set.push_back(code);
        }
    }
    return sets;
}

/// The bits of a split's decision_type.
struct Decision {
    enum Missing { None, Zero, NotANumber };

    explicit Decision(unsigned bits) : testsSet((bits & 1U) != 0), defaultLeft((bits & 2U) != 0), missing(bits >> 2U) {}

    bool testsSet;
    bool defaultLeft;
    unsigned missing;
};

Test lightGbmTest(int position, double threshold, Decision decision, std::vector<CategorySet>& sets,
                  ModelInput& input) {
    require(decision.testsSet == (input.feature.kind == ColumnKind::Categorical),
            "a split does not suit its column's type");
    if (decision.testsSet) {
        require(isPosition(threshold, sets.size()), "a split names a set of categories that is not there");
        return Test::inSet(position, input.addSet(std::move(sets[static_cast<std::size_t>(threshold)])));
    }
    constexpr double beyondAll = 1e300; // which old releases write in place of infinity
    if (decision.missing == Decision::Zero)
        input.missingMarker = 0;
    const bool missingLeft =
        decision.missing == Decision::None ? threshold >= 0 : decision.defaultLeft; // NaN is then 0
    const bool passesAll =
        threshold == infinity || (threshold >= beyondAll && std::ranges::count(input.seen, infinity) == 0);
    return passesAll ? Test::isPresent(position, missingLeft) : Test::atMost(position, threshold, missingLeft);
}

Tree readLightGbmTree(const Section& tree, double factor, ImportedModel& model) {
    if (tree.text("is_linear") == "1")
        throw Unsupported("it has linear leaves, which are not supported. Train without linear_tree");
    const double leafCount = tree.number("num_leaves");
    const std::vector<double> leaves = tree.numbers("leaf_value", leafCount);
    const std::vector<double> inputs = tree.numbers("split_feature", leafCount - 1);
    const std::vector<double> thresholds = tree.numbers("threshold", leafCount - 1);
    const std::vector<double> decisions = tree.numbers("decision_type", leafCount - 1);
    const std::vector<double> lefts = tree.numbers("left_child", leafCount - 1);
    const std::vector<double> rights = tree.numbers("right_child", leafCount - 1);
    std::vector<CategorySet> sets = lightGbmSetsOf(tree);
    const std::size_t splits = inputs.size();
    std::vector<double> splitCounts = tree.numbers("internal_count");
    std::vector<double> leafCounts = tree.numbers("leaf_count");
    splitCounts.resize(splits);
    leafCounts.resize(leaves.size());
    const auto positionOf =
        [&](double child) -> std::int64_t { // leaf k is written as −k − 1, and listed after the splits
        if (isPosition(child, splits))
            return static_cast<std::int64_t>(child);
        return isPosition(-child - 1, leaves.size()) ? std::ssize(inputs) - static_cast<std::int64_t>(child) - 1 : -1;
    };
    return linkTree(splits + leaves.size(), 0, [&](std::size_t at) -> ListedNode {
        if (at >= splits)
            return {{.value = factor * leaves[at - splits], .cover = leafCounts[at - splits]}};
        require(isPosition(decisions[at], 12), "a split's decision_type is unknown");
        const int input = model.inputAt(inputs[at]);
        const Decision decision(static_cast<unsigned>(decisions[at]));
        const Test test = lightGbmTest(input, thresholds[at], decision, sets, model.inputs[input]);
        return {{.test = test, .cover = splitCounts[at]}, positionOf(lefts[at]), positionOf(rights[at])};
    });
}

void readPandasCategories(std::string_view tail, ImportedModel& model) {
    constexpr std::string_view key = "\npandas_categorical:";
    const std::size_t found = tail.rfind(key);
    model.mayBeFromR = found == std::string_view::npos; // Python always writes that line
    if (found == std::string_view::npos || tail.substr(found + key.size()).starts_with("null"))
        return;
    for (const JsonView& list : parseModelJson(tail.substr(found + key.size())).items())
        model.unplacedCategories.push_back(labelsOf(list));
}

} // namespace

ImportedModel readLightGbm(std::string_view text) {
    constexpr double bytesPerCharacter = 16; // for the densest trees, or sets
    requireMemory(bytesPerCharacter * static_cast<double>(text.size()), "This model", "Use fewer or smaller trees.");
    const Section head(text);
    ImportedModel model{.covers = Covers::Rows};
    double factor = readLightGbmObjective(head, model);
    readLightGbmInputs(head, model);
    const std::size_t totals = model.boosting->start.size();
    const std::size_t perRound = head.text("objective").starts_with("binary") ? 1 : totals;
    require(!head.has("num_tree_per_iteration") ||
                head.number("num_tree_per_iteration") == static_cast<double>(perRound),
            "its trees do not fit its classes");

    std::size_t count = 0;
    for (std::string_view rest = text; rest.starts_with("Tree="); ++count)
        static_cast<void>(Section(rest));
    require(!head.has("tree_sizes") || head.numbers("tree_sizes").size() == count, "some of its trees are missing");
    if (head.has("average_output")) // a random forest
        factor *= static_cast<double>(perRound) / static_cast<double>(std::max<std::size_t>(count, 1));
    for (std::size_t tree = 0; tree < count; ++tree) {
        model.addTree(readLightGbmTree(Section(text), factor, model));
        model.boosting->treeClasses.push_back(static_cast<std::uint32_t>(totals - perRound + tree % perRound));
    }
    // These draw some rows more often than others.
    const Pattern uneven(R"(\[(boosting|data_sample_strategy): goss|\[(pos|neg)_bagging_fraction: 0)");
    if (uneven.occursIn(text))
        model.covers = Covers::FirstRoundWeights;
    readPandasCategories(text, model);
    return model;
}

} // namespace indt
