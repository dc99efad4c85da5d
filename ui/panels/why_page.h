#pragma once

#include "panels/notice.h"
#include "panels/row_form.h"
#include "plots/plot.h"
#include "state/what_if.h"

#include <QStandardItemModel>

namespace indt::ui {

/// One row: its cells, which may be changed, its waterfall, and the nearest changes that alter its class.
class WhyPage : public QWidget {
public:
    WhyPage(Document& document, ExplainedRun& run, WhatIf& whatIf);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeFlips();
    void chooseRow(int number);
    void showCells();
    void showStory();
    void showFlips();

    const ExplainedRun& run_;
    WhatIf& whatIf_;
    QSpinBox* row_ = makeSpin({"explainedRow", "Row", "Which of the data's rows to explain."}, 1, 1, 1);
    QLabel* origin_ = makeLabel({}, Role::Hint);
    QPushButton* reset_ =
        makeButton({"undoChanges", "Undo the changes", "Give the row its own cells back."}, Emphasis::Link);
    RowForm* form_ = new RowForm("whatIfCell", 1);
    QLabel* answer_ = makeParagraph("explainedAnswer", Role::Heading);
    Notice* problem_ = new Notice("whatIfProblem", Role::Failure);
    PlotView* waterfall_ = named(new PlotView, {"waterfall", "Waterfall of the row's contributions", ""});
    QWidget* flips_ = nullptr;
    QLabel* flipsHint_ = makeParagraph("flipsHint", Role::Hint);
    QStandardItemModel* flipList_ = new QStandardItemModel(this);
    QTableView* flipTable_ = makeTable({"flips", "Changes that alter the class", ""}, flipList_);
};

} // namespace indt::ui
