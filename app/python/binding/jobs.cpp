#include "binding.h"

#include <future>
#include <mutex>

namespace indt::python {
namespace {

/// The job's thread writes it, and Python's reads it.
class LatestProgress {
public:
    void set(std::string_view phase, double fraction) {
        const std::lock_guard lock(mutex_);
        latest_.emplace(phase, fraction);
    }

    std::optional<std::pair<std::string, double>> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(latest_, std::nullopt);
    }

private:
    std::mutex mutex_;
    std::optional<std::pair<std::string, double>> latest_;
};

bool endsSoon(const std::future<void>& job) {
    const py::gil_scoped_release released;
    return job.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
}

} // namespace

void runJob(const py::object& progress, const std::function<void(const JobControl&)>& work) {
    std::stop_source stop;
    LatestProgress latest;
    JobControl control{stop.get_token()};
    if (!progress.is_none())
        control.progress = [&](std::string_view phase, double fraction) { latest.set(phase, fraction); };
    std::future<void> job = std::async(std::launch::async, [&] { work(control); });
    try {
        for (bool ended = false; !ended;) {
            ended = endsSoon(job);
            if (PyErr_CheckSignals() != 0)
                throw py::error_already_set();
            if (const auto report = latest.take())
                progress(report->first, report->second);
        }
    } catch (const py::error_already_set&) {
        stop.request_stop();
        while (!endsSoon(job))
            continue;
        throw;
    }
    job.get();
}

} // namespace indt::python
