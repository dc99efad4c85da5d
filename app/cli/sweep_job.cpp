#include "cli/sweep_job.h"

#include "cli/command.h"

namespace indt::cli {

void SweepJob::run(const SweepPlan& plan, bool keepFits) {
    const auto keep = [&](const Sweep& soFar, const std::vector<Experiment>& fits) {
        notebook_.sweep = std::make_shared<const Sweep>(soFar);
        anyCell_ = true;
        for (const Experiment& fit : fits)
            notebook_.add(fit);
    };
    const auto advise = [&](const Message& advice) {
        if (std::ranges::count(notes_, advice.withFlags()) == 0) // an earlier file may have had the same
            console_.note({notes_.emplace_back(advice.withFlags())});
    };
    notebook_.sweep = nullptr;
    try {
        runSweep(plan, console_.control(), {.onCell = keep, .keepFits = keepFits, .onAdvice = advise});
    } catch (const Error&) {
        failure_ = std::current_exception();
    }
}

bool SweepJob::isWhole() const {
    return notebook_.sweep && notebook_.sweep->cells.size() == notebook_.sweep->plannedCells;
}

void SweepJob::end() const {
    if (failure_)
        std::rethrow_exception(failure_);
    if (!anyCell_)
        throw Stopped();
    if (!isWhole())
        throw Interrupted();
}

} // namespace indt::cli
