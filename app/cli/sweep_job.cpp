#include "cli/sweep_job.h"

#include "cli/command.h"

namespace indt::cli {

void SweepJob::run(const SweepPlan& plan, bool keepFits, const std::string& file) {
    const auto keep = [&](const Sweep& soFar, const std::vector<Experiment>& fits) {
        notebook_.sweep = std::make_shared<const Sweep>(soFar);
        anyCell_ = true;
        for (const Experiment& fit : fits)
            notebook_.add(fit);
    };
    const auto noteOnce = [&](const std::string& note) {
        if (std::ranges::count(notes_, note) == 0)
            console_.note({notes_.emplace_back(note)});
    };
    const std::string where = file.empty() ? "" : file + ": ";
    notebook_.sweep = nullptr;
    try {
        runSweep(plan, console_.control(),
                 {.onCell = keep,
                  .keepFits = keepFits,
                  .onPlanAdvice = [&](const Message& advice) { noteOnce(advice.withFlags()); },
                  .onForestAdvice = [&](const Message& advice) { noteOnce(where + advice.withFlags()); }});
    } catch (const UsageError&) {
        failure_ = std::current_exception();
    } catch (const Error& error) {
        failure_ = file.empty() ? std::current_exception() : std::make_exception_ptr(Error({file}, error.message()));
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

Json splitOf(const Sweep& sweep) {
    return sweep.splits.size() == 1 ? Json(sweep.splits.front().kind()) : Json();
}

} // namespace indt::cli
