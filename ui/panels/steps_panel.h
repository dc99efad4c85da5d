#pragma once

#include "panels/notice.h"
#include "state/fit_advisor.h"

#include <QPointer>

namespace indt::ui {

/// The window's actions that the steps offer as buttons.
struct StepActions {
    QAction* open;
    QAction* train;
    QAction* importForest;
    QAction* fit;
    QAction* continueFit;
    QAction* exportRun;
};

/// Why a step cannot be taken now. Empty if it can.
QString obstacleToTraining(const Document& document);
QString obstacleToFitting(const Document& document);

/// The side panel: Data, Forest and Networks, in the order of the work.
class StepsPanel : public QWidget {
    Q_OBJECT

public:
    StepsPanel(Document& document, const StepActions& actions);

signals:
    void previewRequested();

private:
    QWidget* makeDataStep(const StepActions& actions);
    QWidget* makeForestStep(const StepActions& actions);
    QWidget* makeNetworksStep(const StepActions& actions);
    void listTargets();
    void listResults();
    void refresh();

    Document& document_;
    FitAdvisor advisor_;
    QPointer<QWidget> focusWhileTraining_; ///< where Qt put the keyboard when it disabled Train
    QLabel* dataStatus_ = makeParagraph("dataStatus", Role::Hint);
    QComboBox* target_ = new QComboBox;
    QLabel* forestStatus_ = makeParagraph("forestStatus", Role::Hint);
    Notice* forestNotice_ = new Notice("forestNotice", Role::Warning);
    QLabel* fitStatus_ = makeParagraph("fitStatus", Role::Hint);
    Notice* fitNotice_ = new Notice("fitNotice", Role::Warning);
    QComboBox* results_ = makeCombo({"results", "Result shown",
                                     "Which result the Trees and Forest tabs show, and Fit, Save and Export act on. A "
                                     "star marks one that is not saved."},
                                    {});
    QWidget* resultsRow_ = holding(inRow({makeLabel("Showing"), results_}));
};

} // namespace indt::ui
