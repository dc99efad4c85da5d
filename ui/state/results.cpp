#include "state/results.h"

namespace indt::ui {

std::shared_ptr<const Curves> curvesOf(std::shared_ptr<const History> history, const FitOptions& options) {
    constexpr std::size_t plottedPoints = 500;
    std::vector<ForestPoint> forest = summarise(*history, plottedPoints);
    return std::make_shared<const Curves>(Curves{options, std::move(history), std::move(forest)});
}

Results resultsOf(const Run& run, const JobControl& control) {
    return {run, evaluate(run, control), run.fit ? curvesOf({run.fit, &run.fit->history}, run.fit->options) : nullptr};
}

} // namespace indt::ui
