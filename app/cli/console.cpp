#include "cli/console.h"

#include "base/error.h"
#include "base/text.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <utility>

namespace indt::cli {
namespace {

constexpr std::size_t barWidth = 20;

/// SIGUSR1 only wakes the watcher when the command is over.
sigset_t watchedSignals() {
    sigset_t set;
    sigemptyset(&set);
    for (const int number : {SIGINT, SIGTERM, SIGUSR1})
        sigaddset(&set, number);
    return set;
}

} // namespace

Console::Console() : control_{stop_.get_token()} {
    if (isatty(STDERR_FILENO) != 0) {
        control_.progress = [this](std::string_view phase, double fraction) { drawProgress(phase, fraction); };
        control_.outlook = [this](const Outlook& outlook) { timeLeft_.expect(outlook); };
    }
    std::signal(SIGXFSZ, SIG_IGN); // NOLINT(cert-err33-c): a file size limit should fail the write, not the program
    const sigset_t set = watchedSignals();
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
    try {
        signalWatcher_ = std::jthread([this] { watchSignals(); });
    } catch (const std::system_error&) { // with no thread to spare, a signal ends the program at once
        pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
    }
}

Console::~Console() {
    clearProgress();
    if (signalWatcher_.joinable())
        pthread_kill(signalWatcher_.native_handle(), SIGUSR1);
}

void Console::watchSignals() {
    constexpr timespec patience{.tv_sec = 3};
    constexpr double echoSeconds = 0.5; // `timeout` sends its signal twice
    const sigset_t set = watchedSignals();
    int number = 0;
    if (sigwait(&set, &number) != 0 || number == SIGUSR1)
        return;
    stop_.request_stop();
    const Stopwatch sinceSignal;
    for (int next = 0; (next = sigtimedwait(&set, nullptr, &patience)) != SIGUSR1;) {
        const bool stuck = next < 0 && !delivering_; // a job that waits on a pipe never sees the request
        const bool impatient = next > 0 && sinceSignal.seconds() > echoSeconds;
        if (stuck || impatient)
            std::_Exit(128 + number);
    }
}

void Console::print(std::string_view text) {
    clearProgress();
    if (!((resultsAside_ ? std::cerr : std::cout) << text << std::flush))
        throw Error("Standard output cannot be written. Check where it leads, and the free space there.");
}

void Console::note(const std::vector<std::string>& lines) {
    clearProgress();
    for (const std::string& line : lines)
        std::cerr << line << '\n';
}

void Console::drawProgress(std::string_view phase, double fraction) {
    if (clock_.seconds() < nextDrawing_)
        return;
    nextDrawing_ = clock_.seconds() + 0.1;
    const std::string left = timeLeft_.after(phase, fraction, clock_.seconds());
    const std::string text = left.empty() ? fixedText(100 * fraction, 0) + "%" : left;
    const std::size_t width = text.size() > barWidth ? barWidth / 3 : barWidth; // a line that wraps cannot be redrawn
    const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * static_cast<double>(width));
    std::cerr << "\r\033[K" + std::string(phase) + " [" + std::string(filled, '#') + std::string(width - filled, '.') +
                     "] " + text;
    barShown_ = true;
}

void Console::clearProgress() {
    if (std::exchange(barShown_, false))
        std::cerr << "\r\033[K";
}

} // namespace indt::cli
