#include "state/fit_advisor.h"

#include "look/setting_words.h"
#include "workflow/fit_advice.h"

namespace indt::ui {

FitAdvisor::FitAdvisor(const Document& document) : document_(document) {
    connect(&document, &Document::runChanged, this, &FitAdvisor::refresh);
    connect(&document, &Document::settingsChanged, this, &FitAdvisor::refresh);
    connect(&jobs_, &JobRunner::failed, this, &FitAdvisor::advised); // as the fit itself would
}

void FitAdvisor::refresh() {
    const auto& forest = document_.run().forest;
    if (forest && forest == forest_.lock() && options_ == document_.settings().fitting)
        return;
    forest_ = forest;
    options_ = document_.settings().fitting;
    jobs_.cancel();
    emit advised({});
    if (forest)
        jobs_.start([this, forest, options = options_](const JobContext& job) -> Delivery {
            return [this, advice = worded(onSharedCoordinates(*forest, options, job))] { emit advised(advice); };
        });
}

} // namespace indt::ui
