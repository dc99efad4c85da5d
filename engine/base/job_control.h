#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace indt {

/// Thrown by a job that is stopped before it has anything to keep.
struct Stopped : std::exception {
    const char* what() const noexcept override { return "stopped"; }
};

/// How a caller watches and stops a long operation. `progress` is called on the thread that started the job.
struct JobControl {
    std::stop_token stop;
    std::function<void(std::string_view phase, double fraction)> progress;

    bool stopRequested() const { return stop.stop_requested(); }
    void throwIfStopped() const {
        if (stopRequested())
            throw Stopped();
    }
    void report(std::string_view phase, double fraction) const {
        if (progress)
            progress(phase, fraction);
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
