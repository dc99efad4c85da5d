#pragma once

#include "base/report.h"
#include "run/notebook.h"

namespace indt {

/// Those that a table shows unless others are asked for. A sweep with a meta-model has four more.
std::vector<Figure> usualFiguresOf(const Sweep& sweep);

/// A row per cell. The paper's experiment has the paper's columns instead, with the published figures beside ours.
Report reportOf(const Sweep& sweep, Deviations deviations = Deviations::Beside, std::span<const Figure> figures = {});

/// A row per fit, with the settings that differ. `Deviations::Apart` gives every digit.
TextTable tableOf(std::span<const Experiment> experiments, std::span<const Figure> figures, Deviations deviations);

/// A row of the paper's table.
struct PaperRow {
    std::string model;  ///< "original", or the method
    std::string recipe; ///< empty for the original
    SweepCell cell;     ///< for the original, its own scores and time stand in the reconstruction's places
    Figures published;
};

inline constexpr std::array paperFigures{Figure::Loss, Figure::ForestScore, Figure::TreeScore, Figure::ExactTrees,
                                         Figure::Seconds};
inline constexpr std::array publishedColumns{Figure::Loss, Figure::ForestScore, Figure::TreeScore};

std::vector<PaperRow> paperRowsOf(const Sweep& sweep);
TextTable paperTableOf(const Sweep& sweep, Deviations deviations, bool withPublished);

} // namespace indt
