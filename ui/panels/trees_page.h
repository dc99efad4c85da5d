#pragma once

#include "diagram/pair_view.h"
#include "look/widgets.h"
#include "state/viewer.h"

#include <QButtonGroup>

namespace indt::ui {

/// The diagram with its controls and its legend.
class TreesPage : public QWidget {
public:
    TreesPage(const Document& document, Viewer& viewer);

    PairView& view() { return *view_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makeStepBar();
    void listSteps(int steps);
    void applyStyle();
    void refresh();

    const Document& document_;
    Viewer& viewer_;
    PairView* view_;
    Legend* legend_ = new Legend;
    QSpinBox* tree_ =
        makeSpin({"tree", "Tree", "Which tree of the forest to show (Ctrl+Page Up and Ctrl+Page Down)."}, 1, 1, 1);
    QComboBox* colour_ = makeCombo({"colour", "Colour by", "What the fill of a node shows."},
                                   {"Rows rerouted", "Threshold drift", "Node loss", "Prediction"});
    QComboBox* arrangement_ =
        makeCombo({"arrangement", "Arrangement", "Which way the trees grow, and whether they share one pane."},
                  {"Top-down", "Left to right", "Merged, top-down", "Merged, sideways"});
    QPushButton* nextError_ =
        makeButton({"nextError", "Next error", "Go to the next node that differs, the most damaging first (F3)."});
    QPushButton* leaveGuest_ = makeButton(
        {"leaveGuest", "Back to the original and its reconstruction", "Show a tree beside its reconstruction again."},
        Emphasis::Link);
    QHBoxLayout* stepButtons_ = inRow({});
    QButtonGroup steps_;
    QWidget* stepBar_;
};

} // namespace indt::ui
