#include "state/job_runner.h"

#include "base/error.h"
#include "base/time_left.h"
#include "look/setting_words.h"

#include <sys/resource.h>
#include <utility>

namespace indt::ui {
namespace {

/// So that the window paints at once while jobs fill every core. On Linux this holds for the calling thread and for
/// those that it starts.
void yieldToTheWindow() {
    constexpr int politeness = 8;
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + politeness);
}

} // namespace

void JobRunner::start(Job job) {
    cancel();
    follow(std::move(job));
}

void JobRunner::follow(Job job) {
    if (busy())
        waiting_ = std::move(job);
    else
        launch(std::move(job));
}

void JobRunner::stop() {
    waiting_ = nullptr;
    thread_.request_stop();
}

void JobRunner::cancel() {
    ++wanted_;
    abandon_.request_stop();
    stop();
}

void JobRunner::launch(Job job) {
    abandon_ = {};
    try {
        thread_ = std::jthread([this, job = std::move(job), number = ++wanted_,
                                abandoned = abandon_.get_token()](const std::stop_token& stop) {
            yieldToTheWindow();
            send({number, run(job, number, stop, abandoned), true});
        });
    } catch (const std::system_error&) {
        const auto giveUp = [this] {
            emit failed("The system could not start a thread. Close other programs, and try again.");
            if (!busy())
                emit idle();
        };
        send({wanted_, giveUp});
    }
}

Delivery JobRunner::run(const Job& job, std::size_t number, const std::stop_token& stop,
                        const std::stop_token& abandoned) {
    const Stopwatch clock;
    double nextReport = 0;
    std::string lastPhase;
    TimeLeft timeLeft;
    const auto post = [&](Delivery delivery) { send({number, std::move(delivery)}); };
    const auto progress = [&](std::string_view phase, double fraction) {
        if (clock.seconds() < nextReport && phase == lastPhase)
            return;
        lastPhase = phase;
        nextReport = clock.seconds() + 0.05;
        const std::string left = timeLeft.after(phase, fraction, clock.seconds());
        const QString text = QString::fromStdString(left.empty() ? lastPhase : lastPhase + ", " + left);
        post([this, text, fraction] { emit progressed(text, fraction); });
    };
    const auto outlook = [&](const Outlook& latest) { timeLeft.expect(latest); };
    try {
        return job({{stop, progress, outlook}, post, abandoned});
    } catch (const Stopped&) {
        return {};
    } catch (const std::bad_alloc&) {
        return [this] { emit failed("There is not enough memory. Use fewer rows, fewer trees or a lower depth."); };
    } catch (const Error& error) {
        return [this, message = worded(error.message())] { emit failed(message); };
    } catch (const std::exception& error) {
        return [this, message = std::string(error.what())] { emit failed(QString::fromStdString(message)); };
    }
}

void JobRunner::send(Letter letter) {
    const std::lock_guard lock(mutex_);
    letters_.push_back(std::move(letter));
    emit lettersWaiting({});
}

void JobRunner::deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<Letter> letters = std::exchange(letters_, {});
    lock.unlock();
    for (const Letter& letter : letters) {
        if (letter.job == wanted_ && letter.delivery)
            letter.delivery();
        if (!letter.last)
            continue;
        thread_.join();
        if (waiting_)
            launch(std::exchange(waiting_, nullptr));
        else
            emit idle();
    }
}

} // namespace indt::ui
