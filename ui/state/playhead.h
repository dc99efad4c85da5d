#pragma once

#include "state/document.h"
#include "views/tree_pair.h"

#include <QTimer>

namespace indt::ui {

enum class Playback { Still, Playing, Replay };

/// Which moment of the fit is shown: one of its snapshots or, while it runs, the latest.
class Playhead : public QObject {
    Q_OBJECT

public:
    explicit Playhead(const Document& document);

    FitState moment() const;
    int epoch() const;
    /// None while a fit runs.
    int frames() const;
    int frame() const { return frame_; }
    Playback playback() const { return playback_; }

    /// These end any playback.
    void goToFrame(int frame);
    void goToEpoch(double epoch);
    void goToEnd() { goToFrame(frames() - 1); }
    void togglePlaying();
    /// From the start, in few enough frames, and slowly enough, to follow each.
    void replaySlowly();
    /// Keeps a playback on its present frame for so long.
    void linger(std::chrono::milliseconds time);

signals:
    void moved();

private:
    struct Pace {
        int milliseconds; ///< in all, as far as the limits on a frame allow
        int shortestFrame;
        int longestFrame;
    };
    static constexpr Pace brisk{3'000, 40, 200};
    static constexpr Pace slow{12'000, 500, 900};

    void play(Playback playback, int from, Pace pace = brisk);
    void advance();

    const Document& document_;
    int frame_ = 0;
    int stride_ = 1;
    int interval_ = 0;
    Playback playback_ = Playback::Still;
    QTimer timer_;
};

} // namespace indt::ui
