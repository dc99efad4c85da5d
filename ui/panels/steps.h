#pragma once

#include "look/widgets.h"
#include "state/document.h"
#include "state/job_choice.h"

namespace indt::ui {

/// The window's actions that the steps and the pages offer as buttons.
struct StepActions {
    QAction* open;
    QAction* train;
    QAction* importForest;
    QAction* fit;
    QAction* continueFit;
    QAction* search;
    QAction* undo;
    QAction* redo;
    QAction* exportRun;
};

/// Why a step cannot be taken now. Empty if it can.
QString obstacleToTraining(const Document& document);
QString obstacleToFitting(const Document& document);

// The cards of the side panel. Each follows the document by itself.

QWidget* makeDataStep(Document& document, const JobChoice& choice, const StepActions& actions);
QWidget* makeForestStep(Document& document, const JobChoice& choice, const StepActions& actions);
QWidget* makeNetworksStep(Document& document, const StepActions& actions);
QWidget* makeSearchStep(Document& document, const StepActions& actions);

/// The job's cards, in the order of the work, and Export.
QWidget* makeStepsPanel(Document& document, const JobChoice& choice, const StepActions& actions);

} // namespace indt::ui
