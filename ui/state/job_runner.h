#pragma once

#include "base/job_control.h"

#include <QObject>

#include <mutex>
#include <thread>
#include <vector>

namespace indt::ui {

/// Work for the GUI thread, which a job hands back.
using Delivery = std::function<void()>;

struct JobContext : JobControl {
    /// Hands over something before the job ends.
    std::function<void(Delivery)> post;
    /// Asked to stop when the job's results will be dropped.
    std::stop_token abandoned;
};

/// Runs one job at a time off the GUI thread. A job captures values, and touches the window only in its deliveries.
class JobRunner : public QObject {
    Q_OBJECT

public:
    using Job = std::function<Delivery(const JobContext&)>;

    JobRunner() { connect(this, &JobRunner::lettersWaiting, this, &JobRunner::deliver, Qt::QueuedConnection); }
    ~JobRunner() override { cancel(); }

    /// Stops the current job and drops its results; the new one starts as soon as that has ended.
    void start(Job job);
    /// Lets the current job deliver first. Of the jobs that wait, only the latest runs.
    void follow(Job job);
    /// Asks the job to stop. What it then returns is still delivered.
    void stop();
    /// Stops the job and drops its results.
    void cancel();
    bool busy() const { return thread_.joinable(); }

signals:
    void progressed(const QString& phase, double fraction);
    void failed(const QString& message);
    /// The last job has ended, in whatever way.
    void idle();
    /// From the job's thread to the runner itself.
    void lettersWaiting(QPrivateSignal);

private:
    struct Letter {
        std::size_t job = 0;
        Delivery delivery;
        bool last = false;
    };

    void launch(Job job);
    Delivery run(const Job& job, std::size_t number, const std::stop_token& stop, const std::stop_token& abandoned);
    void send(Letter letter);
    void deliver();

    std::size_t wanted_ = 0; ///< the number of the job whose results count
    Job waiting_;
    std::stop_source abandon_;
    std::mutex mutex_;
    std::vector<Letter> letters_;
    std::jthread thread_; ///< last, so that it has ended before the rest is destroyed
};

} // namespace indt::ui
