#pragma once

#include "cli/console.h"
#include "formats/json.h"
#include "workflow/sweeping.h"

namespace indt::cli {

/// Runs sweeps, and keeps their finished cells through Ctrl-C or an error, so that those can still be delivered.
class SweepJob {
public:
    /// Cells and fits go into the notebook, and advice into the notes. All three must outlive the job.
    SweepJob(Console& console, Notebook& notebook, std::vector<std::string>& notes)
        : console_(console), notebook_(notebook), notes_(notes) {}

    /// Afterwards the notebook's sweep is this one, or null if no cell was finished. Advice and errors name `file`, if
    /// it is given.
    void run(const SweepPlan& plan, bool keepFits, const std::string& file = {});
    /// Whether the last sweep has all its cells.
    bool isWhole() const;
    /// Call it after the delivery. It throws whatever cut the last sweep short.
    void end() const;

private:
    Console& console_;
    Notebook& notebook_;
    std::vector<std::string>& notes_;
    std::exception_ptr failure_;
    bool anyCell_ = false;
};

/// The key `split`: null if no rows were held out, or if the forests were split in several ways.
Json splitOf(const Sweep& sweep);

} // namespace indt::cli
