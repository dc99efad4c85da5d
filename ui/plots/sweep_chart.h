#pragma once

#include "plots/chart.h"
#include "run/notebook.h"

namespace indt::ui {

/// One figure's mean and deviation against a varied setting, with a series for each combination of the others.
struct SweepChart {
    std::shared_ptr<const Sweep> sweep; ///< may be null
    Figure figure = Figure::Epochs;

    Chart operator()(const Theme& colours) const;
};

/// One in which the cells differ, to begin with.
Figure mostTellingFigure(const Sweep& sweep);

} // namespace indt::ui
