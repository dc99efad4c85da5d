#pragma once

#include "base/job_control.h"

namespace indt {

/// Estimates how long a job's present phase will still take, from the pace of its progress.
class TimeLeft {
public:
    /// Takes a report made at `seconds` on any clock. Returns "about 20 s left", or nothing while it is too early to
    /// say.
    std::string after(std::string_view phase, double fraction, double seconds);
    /// For that phase, `after` then gives the job's own word: "97.2% of the nodes exact, about 20 s left".
    void expect(const Outlook& outlook) { outlook_ = outlook; }

private:
    struct Mark {
        double fraction = 0;
        double seconds = 0;
    };

    Outlook outlook_;
    std::string phase_;
    Mark start_;
    Mark older_; ///< the pace is taken from here, so that a quick or slow start is forgotten
    Mark newer_;
};

} // namespace indt
