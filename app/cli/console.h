#pragma once

#include "base/job_control.h"
#include "base/time_left.h"

#include <atomic>
#include <string>
#include <thread>
#include <vector>

namespace indt::cli {

/// The terminal's side of a command: results, notes, a progress bar, and Ctrl-C.
class Console {
public:
    /// Create it before any other thread, which then inherit its handling of signals.
    Console();
    ~Console();

    /// Draws progress if standard error is a terminal, and asks the job to stop on Ctrl-C.
    const JobControl& control() const { return control_; }

    /// The job has stopped with results to keep. From now on only a second Ctrl-C cuts the command short.
    void beginDelivery() { delivering_ = true; }

    /// To standard output. Throws if that cannot be written.
    void print(std::string_view text);
    /// From now on `print` goes to standard error, because standard output takes a file.
    void setResultsAside() { resultsAside_ = true; }
    /// A line each, to standard error.
    void note(const std::vector<std::string>& lines);

private:
    void watchSignals();
    void drawProgress(std::string_view phase, double fraction);
    void clearProgress();

    std::stop_source stop_;
    JobControl control_;
    Stopwatch clock_;
    TimeLeft timeLeft_;
    double nextDrawing_ = 0.3; ///< quick commands never show a bar
    bool barShown_ = false;
    bool resultsAside_ = false;
    std::atomic<bool> delivering_ = false;
    std::jthread signalWatcher_;
};

} // namespace indt::cli
