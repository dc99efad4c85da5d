#pragma once

#include "look/widgets.h"
#include "plots/chart_view.h"
#include "plots/confusion_view.h"
#include "state/judge.h"

#include <QSlider>

namespace indt::ui {

/// A model's held-out scores, its curves or its residuals, and what another threshold would do.
class JudgePage : public QWidget {
public:
    JudgePage(Document& document, Judge& judge);

private:
    /// A chart under its title.
    struct Plot {
        ChartView* view = nullptr;
        QWidget* frame = nullptr;
    };

    Plot makePlot(const char* id, const QString& title, Document& document);
    QWidget* makeThresholdBar();
    void refresh();
    void showThreshold();

    Judge& judge_;
    QComboBox* label_ = makeNarrowCombo({"judgedClass", "Class", "The class to set against all the others."});
    QSlider* slider_ =
        named(new QSlider(Qt::Horizontal),
              {"judgedThreshold", "Threshold",
               "Drag this, or along a curve, to see what another threshold would do. The model stays as it is."});
    QLabel* thresholdText_ = makeLabel();
    QPushButton* reset_ = makeButton({"ownThreshold", "Reset", "Go back to the model's own answers."}, Emphasis::Link);
    QWidget* thresholdBar_ = nullptr;
    QLabel* scores_ = makeParagraph("judgedScores");
    ConfusionView* confusion_ = new ConfusionView("judgedConfusion", "");
    QLabel* figures_ = makeParagraph("thresholdFigures");
    QLabel* caveats_ = makeParagraph("judgedCaveats", Role::Hint);
    std::array<Plot, 3> curves_; ///< by `RankingCurve`
    Plot calibration_;
    Plot residuals_;
};

/// The same model's segments, in a table that sorts.
QWidget* makeSegmentsPage(Document& document, const Judge& judge);

} // namespace indt::ui
