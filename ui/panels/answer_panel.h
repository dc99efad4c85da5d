#pragma once

#include "look/widgets.h"
#include "plots/bar_list.h"
#include "plots/chart_view.h"
#include "plots/confusion_view.h"
#include "state/predictor.h"

namespace indt::ui {

/// The chosen row's answer in full, and below it the scores of all the rows.
class AnswerPanel : public QWidget {
public:
    AnswerPanel(const Predictor& predictor, Document& document);

    QPushButton& reasonsLink() { return *reasons_; }

private:
    void showRow();
    void showScores();

    const Predictor& predictor_;
    std::shared_ptr<const AnsweredRows> scored_;
    QLabel* answer_ = makeParagraph("answer", Role::Heading);
    QPushButton* reasons_ =
        makeButton({"whyThisRow", "Why this answer?", "Show what each column contributes, and what would change it."},
                   Emphasis::Link);
    QLabel* rule_ = makeParagraph("answerRule");
    PerSide<BarList*> probabilities_{new BarList("originalProbabilities", ""),
                                     new BarList("reconstructedProbabilities", "")};
    QLabel* scores_ = makeParagraph("newScores");
    QLabel* caveats_ = makeParagraph("newCaveats", Role::Hint);
    ConfusionView* confusion_ = new ConfusionView("newConfusion", "");
    ChartView* residuals_ = named(new ChartView(ChartView::Legend::None), {"residuals", "Residual plot", ""});
    QPushButton* saveResiduals_;
};

} // namespace indt::ui
