#include "panels/steps.h"

#include <QPointer>

namespace indt::ui {
namespace {

/// So that Enter alone leads from a file to its networks.
void leadTheKeyboard(const Document& document, const StepActions& actions, QWidget& panel) {
    auto* train = panel.findChild<QPushButton*>("train");
    auto* fit = panel.findChild<QPushButton*>("fit");
    auto* search = panel.findChild<QPushButton*>("search");
    const auto focusFirstStep = [&document, train, search] {
        for (QPushButton* first : {train, search})
            if (document.hasDataFile() && first->isVisible())
                first->setFocus();
    };
    QObject::connect(&document, &Document::opened, &panel, focusFirstStep, Qt::QueuedConnection); // after the reading

    const auto meanwhile = std::make_shared<QPointer<QWidget>>(); // where Qt put the keyboard when it disabled Train
    QObject::connect(train, &QPushButton::clicked, &panel, [train, meanwhile] {
        *meanwhile = train->isEnabled() ? nullptr : train->window()->focusWidget();
    });
    QObject::connect(actions.fit, &QAction::changed, &panel, [fit, meanwhile] {
        if (!fit->isEnabled() || meanwhile->isNull())
            return;
        if ((*meanwhile)->hasFocus()) // the user has not gone elsewhere
            fit->setFocus();
        meanwhile->clear();
    });
}

} // namespace

QString obstacleToTraining(const Document& document) {
    if (document.path().isEmpty())
        return "Open a data set first.";
    if (!document.isFree())
        return "Wait for the running job, or stop it.";
    return document.problem().isEmpty() ? "" : "Settle the problem on the Data tab first.";
}

QString obstacleToFitting(const Document& document) {
    if (!document.run().forest)
        return "Train a forest first.";
    return document.isFree() ? "" : "Wait for the running job, or stop it.";
}

QWidget* makeStepsPanel(Document& document, const JobChoice& choice, const StepActions& actions) {
    QWidget* data = makeDataStep(document, choice, actions);
    QWidget* forest = makeForestStep(document, choice, actions);
    QWidget* networks = makeNetworksStep(document, actions);
    QWidget* search = makeSearchStep(document, actions);
    QVBoxLayout* column =
        inColumn({data, forest, networks, search, buttonFor("export", "Export…", actions.exportRun), nullptr});
    column->setContentsMargins(6, 2, 2, 4);
    QWidget* panel = holding(column);
    choice.follow(panel, [=, &choice] {
        forest->setVisible(!choice.is(WindowJob::FindTree));
        networks->setVisible(choice.is(WindowJob::StudyNetworks));
        search->setVisible(choice.is(WindowJob::FindTree));
    });
    leadTheKeyboard(document, actions, *panel);
    return panel;
}

} // namespace indt::ui
