#include "run/notebook.h"

#include "base/text.h"

#include <algorithm>

namespace indt {
namespace {

/// Evenly spread, and always the last.
void thin(std::vector<Snapshot>& snapshots, std::size_t room) {
    if (snapshots.size() <= room)
        return;
    std::vector<Snapshot> kept;
    for (std::size_t at = 0; at + 1 < room; ++at)
        kept.push_back(snapshots[at * (snapshots.size() - 1) / (room - 1)]);
    kept.push_back(snapshots.back());
    snapshots = std::move(kept);
}

} // namespace

MeanAndDeviation SweepCell::operator[](Figure figure) const {
    std::vector<double> values;
    for (const Figures& sample : samples)
        values.push_back(sample[figure]);
    return statisticsOf(values);
}

void Notebook::add(Experiment experiment) {
    experiment.number = nextNumber();
    experiments.push_back(std::move(experiment));
}

const Experiment* Notebook::find(int number) const {
    const auto found = std::ranges::find(experiments, number, &Experiment::number);
    return found == experiments.end() ? nullptr : &*found;
}

Experiment* Notebook::find(int number) {
    return const_cast<Experiment*>(std::as_const(*this).find(number));
}

const Experiment* Notebook::rowOf(const Run& run) const {
    const auto found = std::ranges::find_if(experiments, [&](const Experiment& row) { return row.isOf(run); });
    return found == experiments.end() ? nullptr : &*found;
}

Experiment experimentOf(std::shared_ptr<const TrainedForest> forest, Fit fit, const Figures& figures) {
    constexpr std::size_t timelineBytes = 8'000'000;
    thin(fit.snapshots, std::max<std::size_t>(timelineBytes / std::max<std::size_t>(fit.model->bytes(), 1), 1));
    auto curve = std::make_shared<const std::vector<ForestPoint>>(summarise(fit.history, plottedPoints));
    return {std::move(forest), std::make_shared<const Fit>(std::move(fit)), figures, std::move(curve)};
}

std::vector<const Setting*> differingSettings(std::span<const Experiment> experiments) {
    std::vector<Settings> all;
    for (const Experiment& experiment : experiments)
        all.push_back(experiment.settings());
    std::vector<const Setting*> differing;
    for (const Setting& setting : allSettings())
        if (std::ranges::any_of(all, [&](const Settings& own) { return setting.get(own) != setting.get(all.front()); }))
            differing.push_back(&setting);
    return differing;
}

std::string shownValue(const Setting& setting, const Settings& settings) {
    const std::string text = setting.get(settings);
    return !text.empty() ? text : setting.valueName.empty() ? "no" : "auto";
}

std::string settingLabel(const std::string& setting, const std::string& value) {
    if (setting == "networks")
        return value + (value == "one" ? " network" : " networks");
    const bool speaksForItself = setting == "method" || setting == "recipe" || setting == "coordinates";
    return speaksForItself ? value : setting + " " + value;
}

std::vector<std::string> labelsOf(std::span<const Experiment> experiments) {
    const std::vector<const Setting*> differing = differingSettings(experiments);
    std::vector<std::string> labels;
    for (const Experiment& experiment : experiments) {
        std::vector<std::string> marks;
        for (const Setting* setting : differing)
            if (const std::string text = setting->get(experiment.settings()); !text.empty())
                marks.push_back(settingLabel(setting->name, text));
        const bool plain = !experiment.name.empty() || marks.empty();
        labels.push_back(experiment.title() + (plain ? "" : " (" + shortened(joined(marks, ", "), 48) + ")"));
    }
    return labels;
}

} // namespace indt
