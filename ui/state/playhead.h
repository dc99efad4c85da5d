#pragma once

#include "state/document.h"
#include "workflow/tree_pair.h"

#include <QTimer>

namespace indt::ui {

enum class Playback { Still, Playing, Replay };

/// Which moment of the fit is shown: one of its snapshots or, while it runs, the latest.
class Playhead : public QObject {
    Q_OBJECT

public:
    explicit Playhead(const Document& document);

    Moment moment() const;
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

signals:
    void moved();

private:
    void play(Playback playback, int from);
    void advance();

    const Document& document_;
    int frame_ = 0;
    int stride_ = 1;
    Playback playback_ = Playback::Still;
    QTimer timer_;
};

} // namespace indt::ui
