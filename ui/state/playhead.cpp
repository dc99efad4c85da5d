#include "state/playhead.h"

#include <algorithm>

namespace indt::ui {
namespace {

/// A fit that ends sooner than this is over before the eye has seen it.
constexpr double replayBelowSeconds = 1;

} // namespace

Playhead::Playhead(const Document& document) : document_(document) {
    connect(&timer_, &QTimer::timeout, this, &Playhead::advance);
    connect(&document, &Document::runChanged, this, &Playhead::goToEnd);
    connect(&document, &Document::liveChanged, this, &Playhead::goToEnd);
    connect(&document, &Document::fitEnded, this, [this](double seconds) {
        if (seconds < replayBelowSeconds && frames() > 1)
            play(Playback::Replay, 0);
    });
}

int Playhead::frames() const {
    return document_.run().fit && !document_.live() ? static_cast<int>(document_.run().fit->snapshots.size()) : 0;
}

FitState Playhead::moment() const {
    FitState moment = lastMoment(document_.run());
    if (const auto& live = document_.live())
        return {moment.forest, live->snapshot.model, live->curves->options.lossWeights};
    if (frame_ + 1 < frames()) // the last frame is the run's own model
        return {moment.forest, document_.run().fit->snapshots[frame_].model, moment.lossWeights};
    return moment;
}

int Playhead::epoch() const {
    if (const auto& live = document_.live())
        return live->snapshot.epoch;
    return frame_ < frames() ? document_.run().fit->snapshots[frame_].epoch : 0;
}

void Playhead::goToFrame(int frame) {
    timer_.stop();
    playback_ = Playback::Still;
    frame_ = std::max(0, std::min(frame, frames() - 1));
    emit moved();
}

void Playhead::goToEpoch(double epoch) {
    if (frames() == 0)
        return;
    const std::vector<Snapshot>& snapshots = document_.run().fit->snapshots;
    const auto nearest =
        std::min_element(snapshots.rbegin(), snapshots.rend(), [&](const Snapshot& a, const Snapshot& b) {
            return std::abs(a.epoch - epoch) < std::abs(b.epoch - epoch);
        });
    goToFrame(static_cast<int>(snapshots.rend() - nearest) - 1);
}

void Playhead::togglePlaying() {
    if (playback_ != Playback::Still || frames() < 2)
        goToFrame(frame_);
    else
        play(Playback::Playing, frame_ + 1 < frames() ? frame_ : 0);
}

void Playhead::replaySlowly() {
    play(Playback::Replay, 0, slow);
}

void Playhead::linger(std::chrono::milliseconds time) {
    if (playback_ != Playback::Still)
        timer_.start(time);
}

void Playhead::play(Playback playback, int from, Pace pace) {
    interval_ = std::clamp(pace.milliseconds / frames(), pace.shortestFrame, pace.longestFrame);
    playback_ = playback;
    frame_ = from;
    stride_ = std::max(1, frames() * interval_ / pace.milliseconds);
    timer_.start(interval_);
    emit moved();
}

void Playhead::advance() {
    timer_.start(interval_);
    frame_ += stride_;
    if (frame_ + 1 >= frames())
        goToEnd();
    else
        emit moved();
}

} // namespace indt::ui
