#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

namespace indt {

/// Thrown by a job that is stopped before it has anything to keep.
struct Stopped : std::exception {
    const char* what() const noexcept override { return "stopped"; }
};

/// What a fit knows of its present phase, where the fraction of its progress says too little.
struct Outlook {
    std::string phase;
    double exactShare = 0; ///< of the nodes
    double secondsLeft = 0;
};

/// How a caller watches and stops a long operation. The functions are called on the thread that started the job.
struct JobControl {
    std::stop_token stop;
    std::function<void(std::string_view phase, double fraction)> progress;
    std::function<void(const Outlook&)> outlook;

    bool stopRequested() const { return stop.stop_requested(); }
    void throwIfStopped() const {
        if (stopRequested())
            throw Stopped();
    }
    void report(std::string_view phase, double fraction) const {
        if (progress)
            progress(phase, fraction);
    }
    void foresee(const Outlook& latest) const {
        if (outlook)
            outlook(latest);
    }
};

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

} // namespace indt
