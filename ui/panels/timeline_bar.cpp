#include "panels/detail_panels.h"

#include "base/text.h"
#include "look/widgets.h"

#include <QSlider>

namespace indt::ui {

QWidget* makeTimelineBar(const Document& document, Playhead& playhead) {
    QPushButton* play = makeButton({"play", "Play", "Play the fit from its snapshots (Ctrl+Space)."});
    QPushButton* skip = makeButton({"skip", "Skip the replay", "Go to the end of the fit."}, Emphasis::Link);
    auto* slider = named(new QSlider(Qt::Horizontal), {"timeline", "Timeline", "Scrub through the fit."});
    QLabel* moment = makeLabel();
    moment->setObjectName("moment");
    moment->setMinimumWidth(moment->fontMetrics().horizontalAdvance("Epoch 10,000 of 10,000"));
    QHBoxLayout* row = inRow({play, slider, moment, skip});
    row->setContentsMargins(6, 0, 6, 0);
    QWidget* bar = holding(row);

    QObject::connect(play, &QPushButton::clicked, &playhead, &Playhead::togglePlaying);
    QObject::connect(skip, &QPushButton::clicked, &playhead, &Playhead::goToEnd);
    QObject::connect(slider, &QSlider::valueChanged, &playhead, &Playhead::goToFrame);
    QObject::connect(&playhead, &Playhead::moved, bar, [=, &document, &playhead] {
        const QSignalBlocker quiet(slider);
        slider->setRange(0, std::max(playhead.frames() - 1, 1));
        slider->setValue(playhead.frames() > 1 ? playhead.frame() : 1);
        slider->setEnabled(playhead.frames() > 1);
        play->setEnabled(playhead.frames() > 1);
        play->setText(playhead.playback() == Playback::Still ? "Play" : "Pause");
        skip->setVisible(playhead.playback() == Playback::Replay);

        const auto& fit = document.run().fit;
        const std::string epoch = "Epoch " + countText(playhead.epoch());
        std::string text = document.live() ? epoch + ", live"
                           : fit           ? epoch + " of " + countText(fit->epochs)
                                           : "No networks yet";
        if (playhead.playback() == Playback::Replay)
            text = "Replay of a fit that took " + secondsText(fit->seconds) + ". " + text;
        moment->setText(shown(text));
    });
    return bar;
}

} // namespace indt::ui
