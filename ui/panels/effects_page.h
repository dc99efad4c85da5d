#pragma once

#include "diagram/pair_view.h"
#include "look/widgets.h"
#include "plots/plot.h"
#include "state/effects_study.h"

#include <QCheckBox>
#include <QStandardItemModel>

namespace indt::ui {

/// What the model does: its columns as a swarm, one column's partial dependence, and the nodes that test that.
class EffectsPage : public QWidget {
    Q_OBJECT

public:
    EffectsPage(Document& document, ExplainedRun& run, EffectsStudy& study);

    PairView& view() { return *view_; }

signals:
    void rowWanted(indt::Row row);
    void summaryWanted();

private:
    QWidget* makePlots(Document& document);
    QWidget* makeNodes();
    void showSwarm();
    void showStory();
    void showDependence();
    void listNodes();

    EffectsStudy& study_;
    QLabel* rows_ = makeLabel({}, Role::Hint);
    PlotView* swarm_ = named(new PlotView, {"swarm", "Columns by their contributions", ""});
    PlotView* dependence_ = named(new PlotView, {"dependence", "Partial dependence", ""});
    QComboBox* column_ = makeNarrowCombo({"effectColumn", "Column", "The column to follow."});
    QCheckBox* tails_ = named(new QCheckBox("Tails"), {"effectTails", "Tails", "Show the column's whole range."});
    QCheckBox* unfold_ =
        named(new QCheckBox("Nodes"),
              {"showTestingNodes", "Nodes", "List the nodes that test the column, and show each in its tree."});
    QWidget* nodes_ = nullptr;
    QLabel* nodeCount_ = makeParagraph("testingNodesCount", Role::Hint);
    QStandardItemModel* nodeList_ = new QStandardItemModel(this);
    QTableView* nodeTable_ = makeTable({"testingNodes", "Nodes that test the column", ""}, nodeList_);
    PairView* view_;
};

} // namespace indt::ui
