#include "workflow/sweeping.h"

#include "base/text.h"
#include "base/unicode.h"
#include "data/limits.h"
#include "workflow/adapting.h"
#include "workflow/evaluation.h"
#include "workflow/fit_advice.h"
#include "workflow/published.h"
#include "workflow/training.h"

#include <algorithm>
#include <set>

namespace indt {
namespace {

struct PlannedCell {
    std::vector<std::string> values;
    Settings settings;
};

void apply(const std::string& name, const std::string& value, Settings& settings) {
    const Setting& setting = settingNamed(name);
    const bool unsets = setting.get({}).empty() && value == shownValue(setting, {});
    setting.set(settings, unsets ? "" : value);
}

/// Whether a varied value is one that the cell's method does not read, so that its row would mislead.
bool isMoot(const PlannedCell& cell, std::span<const Variation> variations) {
    Settings applied = cell.settings;
    applied.fitting = applied.fitting.applicable();
    return std::ranges::any_of(variations, [&](const Variation& variation) {
        const Setting& setting = settingNamed(variation.setting);
        return setting.get(applied) != setting.get(cell.settings);
    });
}

/// The last variation changes fastest.
std::vector<PlannedCell> allCells(const SweepPlan& plan) {
    if (plan.seeds < 1)
        throw UsageError("A sweep needs at least one seed.");
    std::vector<PlannedCell> cells{{{}, plan.settings}};
    for (const Variation& variation : plan.variations) {
        if (std::ranges::count(plan.variations, variation.setting, &Variation::setting) > 1)
            throw UsageError(Message(Mention{variation.setting}) + " is varied twice. List all its values at once.");
        if (cells.size() * variation.values.size() * static_cast<std::size_t>(plan.seeds) > limits::sweepFits)
            throw UsageError("A sweep can have at most " + countText(limits::sweepFits) +
                             " fits. Give fewer values or fewer seeds.");
        std::vector<PlannedCell> longer;
        for (const PlannedCell& cell : cells)
            for (const std::string& value : variation.values) {
                longer.push_back(cell);
                longer.back().values.push_back(value);
                apply(variation.setting, value, longer.back().settings);
            }
        cells = std::move(longer);
    }
    return cells;
}

std::vector<PlannedCell> cellsToRun(const SweepPlan& plan) {
    std::vector<PlannedCell> cells = allCells(plan);
    std::erase_if(cells, [&](const PlannedCell& cell) { return isMoot(cell, plan.variations); });
    return cells;
}

/// Grows each forest once, as long as a cell or a kept fit still has it.
class ForestSource {
public:
    explicit ForestSource(const SweepPlan& plan)
        : plan_(plan), latest_(static_cast<std::size_t>(plan.seeds)),
          grown_(plan.knownForests.begin(), plan.knownForests.end()) {}

    std::shared_ptr<const TrainedForest> forestFor(const Settings& settings, std::size_t repeat,
                                                   const JobControl& control) {
        if (plan_.forest)
            return plan_.forest;
        for (const auto& known : grown_)
            if (auto forest = known.lock(); forest && forest->wasGrownFrom(plan_.data, settings.forest))
                return latest_[repeat] = std::move(forest);
        latest_[repeat] =
            trainForestToFit(plan_.data, settings.forest, settings.fitting, settings.threads, control).forest;
        grown_.push_back(latest_[repeat]);
        return latest_[repeat];
    }

private:
    const SweepPlan& plan_;
    std::vector<std::shared_ptr<const TrainedForest>> latest_; ///< per seed
    std::vector<std::weak_ptr<const TrainedForest>> grown_;
};

Settings withSeed(const SweepPlan& plan, Settings settings, std::size_t repeat) {
    if (plan.forest)
        settings.fitting.seed = settings.fitting.seed.value_or(plan.forest->options.seed);
    settings.forest.seed += repeat;
    if (settings.fitting.seed)
        *settings.fitting.seed += repeat;
    return settings;
}

} // namespace

Variation variationOf(const std::string& setting, const std::string& values) {
    const Setting::Group group = settingNamed(setting).group;
    const Message name = Mention{setting};
    if (group != Setting::Group::Forest && group != Setting::Group::Fitting)
        throw UsageError(name + " cannot be varied. Choose an option of the forest or of fitting.");
    // Loss weights have commas of their own, so they are read in threes, whatever parts them.
    const std::size_t perValue = setting == "loss-weights" ? heads.size() : 1;
    const std::vector<std::string> words = Pattern(R"([^\s,;:/"]+)").matchesIn(values);
    if (words.empty())
        throw UsageError(name + " is given no values to take. List them with commas between.");
    Variation variation{setting};
    for (std::size_t first = 0; first < words.size(); first += perValue) {
        variation.values.push_back(
            joined(std::span(words).subspan(first, std::min(perValue, words.size() - first)), ","));
        Settings scratch;
        apply(setting, variation.values.back(), scratch);
        if (variation.values.size() > limits::sweepFits)
            break; // and the plan is refused
        if (std::ranges::count(variation.values, variation.values.back()) > 1)
            throw UsageError(name + " is given the value " + inQuotes(variation.values.back()) + " twice.");
    }
    return variation;
}

bool variesForest(std::span<const Variation> variations) {
    return std::ranges::any_of(variations, [](const Variation& variation) {
        return settingNamed(variation.setting).group == Setting::Group::Forest;
    });
}

SweepPlan paperPlan(std::shared_ptr<const Dataset> data, const Settings& settings) {
    // The published figures are of random splits, and only the same split can be set beside them.
    const bool published = data && !paperSetLike(*data).empty() && settings.forest.split == SplitRule::Auto;
    const SplitRule split = published ? SplitRule::Random : settings.forest.split;
    return {.data = std::move(data),
            .settings = {.forest = {.trees = 10, .depth = 5, .seed = settings.forest.seed, .split = split},
                         .fitting = settings.fitting,
                         .threads = settings.threads},
            .variations = {{"recipe", {"paper", "exact"}}, {"method", {"single", "meta"}}},
            .paperTable = true};
}

std::vector<Method> methodsOf(const SweepPlan& plan) {
    std::vector<Method> methods;
    for (const PlannedCell& cell : allCells(plan))
        methods.push_back(cell.settings.fitting.method);
    return methods;
}

std::vector<Message> checkPlan(const SweepPlan& plan) {
    if (plan.forest && variesForest(plan.variations))
        throw UsageError("This sweep keeps one forest, so it cannot vary how forests are grown.");
    const std::vector<PlannedCell> cells = cellsToRun(plan);
    for (std::size_t at = 0; at < plan.variations.size(); ++at)
        for (const std::string& value : plan.variations[at].values)
            if (std::ranges::none_of(cells, [&](const PlannedCell& cell) { return cell.values[at] == value; }))
                throw UsageError(Mention{plan.variations[at].setting, value} +
                                 " means nothing to this method. Choose another {method}."_message);
    std::vector<Message> notes;
    if (const std::size_t moot = allCells(plan).size() - cells.size(); moot > 0)
        notes.emplace_back(counted(moot, "combination is", "combinations are") +
                           " left out, in which the method does not read a varied setting.");
    // Where one network is swept too, the flat rows of three are the control.
    if (std::ranges::all_of(cells, [](const PlannedCell& cell) { return cell.settings.fitting.ignoresLossWeights(); }))
        for (const PlannedCell& cell : cells)
            if (const Message note = onLossWeights(cell.settings.fitting); !note.empty()) {
                notes.push_back(note);
                break;
            }
    return notes;
}

Sweep runSweep(const SweepPlan& plan, const JobControl& control, const SweepWatch& watch) {
    for (const Message& note : checkPlan(plan))
        if (watch.onPlanAdvice)
            watch.onPlanAdvice(note);
    const std::vector<PlannedCell> cells = cellsToRun(plan);
    Sweep sweep{plan.variations,
                {},
                cells.size(),
                plan.forest != nullptr,
                plan.paperTable,
                plan.paperTable ? paperSetLike(*plan.data) : "",
                plan.forest ? scoreWarningOf(*plan.forest) : "",
                plan.paperTable ? settingNamed("rates").get(plan.settings) : ""};
    ForestSource forests(plan);
    const auto seeds = static_cast<std::size_t>(plan.seeds);
    std::set<Coordinates> warnedOf;
    double done = 0;
    const JobControl inner{control.stop, [&](std::string_view phase, double fraction) {
                               const double share =
                                   phase.starts_with("Fitting") || phase.starts_with("Training") ? fraction : 0;
                               const auto fits = static_cast<double>(cells.size() * seeds);
                               done = std::max(done, std::floor(done) + 0.99 * share);
                               control.report("Sweeping", done / fits);
                           }};
    try {
        for (const PlannedCell& planned : cells) {
            SweepCell cell{planned.values};
            std::vector<Experiment> fits;
            for (std::size_t repeat = 0; repeat < seeds; ++repeat) {
                const Settings settings = withSeed(plan, planned.settings, repeat);
                const auto forest = forests.forestFor(settings, repeat, inner);
                if (!forest->split.heldOut.empty() && std::ranges::count(sweep.splits, forest->split.method) == 0)
                    sweep.splits.push_back(forest->split.method);
                if (!warnedOf.contains(settings.fitting.coordinates))
                    if (const Message clash = onSharedCoordinates(*forest, settings.fitting, inner); !clash.empty()) {
                        warnedOf.insert(settings.fitting.coordinates);
                        if (watch.onForestAdvice)
                            watch.onForestAdvice(clash);
                    }
                const Run run = fitRun({forest}, settings.fitting, settings.threads, inner, {.abandon = control.stop});
                cell.samples.push_back(figuresOf(run, evaluate(run, inner), inner));
                if (run.fit->model->meta && !plan.paperTable)
                    cell.samples.back()[Figure::UnseenShare] = unseenShareOf(run, settings.threads, inner);
                if (watch.keepFits)
                    fits.push_back(experimentOf(run.forest, *run.fit, cell.samples.back()));
                done = std::floor(done) + 1;
            }
            for (Experiment& fit : fits) // or their curves would bury those that the user has chosen
                fit.ticked = false;
            sweep.cells.push_back(std::move(cell));
            if (watch.onCell)
                watch.onCell(sweep, fits);
        }
    } catch (const Stopped&) { // the finished cells are kept
    }
    return sweep;
}

} // namespace indt
