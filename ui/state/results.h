#pragma once

#include "workflow/adapting.h"
#include "workflow/evaluation.h"
#include "workflow/generating.h"
#include "workflow/summarising.h"

namespace indt::ui {

/// One fit's history, ready to plot.
struct Curves {
    FitOptions options;
    std::shared_ptr<const History> history;
    std::vector<ForestPoint> forest;
};

std::shared_ptr<const Curves> curvesOf(std::shared_ptr<const History> history, const FitOptions& options);

/// A run, with all that the window has found out about it.
struct Results {
    Run run;
    Evaluation evaluation;
    std::shared_ptr<const Curves> curves;
    bool saved = false;
    std::shared_ptr<const Adaptation> adaptation;
    std::shared_ptr<const Generation> generation;
    std::shared_ptr<const Summary> summary;
};

/// Scores the run, so it belongs in a job.
Results resultsOf(const Run& run, const JobControl& control = {});

} // namespace indt::ui
