#pragma once

#include "compare/scores.h"
#include "run/figures.h"
#include "run/settings.h"

namespace indt {

/// One fit among several, as a row to compare. Its trees are decoded only when it is opened.
struct Experiment {
    std::shared_ptr<const TrainedForest> forest;
    std::shared_ptr<const Fit> fit;
    Figures figures;
    std::shared_ptr<const std::vector<ForestPoint>> curve; ///< short enough to plot
    int number = 0;                                        ///< from 1, and rising; it also chooses the colour
    std::string name;                                      ///< the user's, if any
    bool ticked = true;

    std::string title() const { return name.empty() ? "Fit " + std::to_string(number) : name; }
    Settings settings() const { return settingsOf({forest, fit}); }
    /// Takes a continued fit's results, and keeps what the user knows the row by.
    void goOnTo(const Experiment& later) {
        std::tie(forest, fit, figures, curve) = std::tie(later.forest, later.fit, later.figures, later.curve);
    }
    /// Whether these are the run's networks.
    bool isOf(const Run& run) const { return run.fit && run.fit->model == fit->model; }
};

/// A setting and the values that a sweep gives it, as the user wrote them.
struct Variation {
    std::string setting;
    std::vector<std::string> values;
};

struct SweepCell {
    std::vector<std::string> values; ///< per variation
    std::vector<Figures> samples;    ///< per seed

    MeanAndDeviation operator[](Figure figure) const;
};

/// What a sweep found. A stopped one has fewer cells than were planned, and each of them is whole.
struct Sweep {
    std::vector<Variation> variations;
    std::vector<SweepCell> cells;
    std::size_t plannedCells = 0;
    bool oneForest = false;          ///< the seeds changed the networks alone
    bool paperTable = false;         ///< it is the paper's experiment, and is shown as its table
    std::string paperSet;            ///< which of the paper's data sets it ran on, if any
    std::string warning;             ///< on its scores, if its forest was imported
    std::string innerRates;          ///< in the paper's experiment, the option `rates`; unknown in runs of version 2
    std::vector<SplitMethod> splits; ///< the different ones among its forests; unknown in runs of version 2
};

/// The fits and the last sweep that go with a run.
struct Notebook {
    std::vector<Experiment> experiments;
    std::shared_ptr<const Sweep> sweep;

    int nextNumber() const { return experiments.empty() ? 1 : experiments.back().number + 1; }
    /// Gives it the next number.
    void add(Experiment experiment);
    /// Null if there is none.
    const Experiment* find(int number) const;
    Experiment* find(int number);
    const Experiment* rowOf(const Run& run) const;
};

/// With a curve, and a timeline so short that many such rows fit in memory.
Experiment experimentOf(std::shared_ptr<const TrainedForest> forest, Fit fit, const Figures& figures);

/// The options in which the experiments are not all alike.
std::vector<const Setting*> differingSettings(std::span<const Experiment> experiments);
/// An option's value to read: "auto" or "no" where it is not set.
std::string shownValue(const Setting& setting, const Settings& settings);
/// For a legend: "omega 10", or just "hyperbolic".
std::string settingLabel(const std::string& setting, const std::string& value);
/// Each one's name, or else its number and what sets it apart from the others: "Fit 2 (omega 10)".
std::vector<std::string> labelsOf(std::span<const Experiment> experiments);

} // namespace indt
