#pragma once

#include "panels/notice.h"
#include "plots/chart_view.h"
#include "state/tree_editor.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QStackedWidget>
#include <QStandardItemModel>

namespace indt::ui {

/// The selected node of the small tree: its test, the tests that rival it, and its thresholds or categories. It hides
/// while no node is selected.
class NodeEditor : public QWidget {
    Q_OBJECT

public:
    NodeEditor(const Document& document, TreeEditor& editor, PairFocus& focus);

signals:
    /// A typed threshold has been handed over.
    void typed();

private:
    QWidget* makeTestControls();
    QWidget* makeRivals();
    QWidget* makeSides();
    void dragThreshold(double place);
    void moveCategory();
    /// The node's test with a change, if the node has one.
    void changeTest(const std::function<void(Condition&)>& change);
    void refresh();
    void showTest(const NodeAdvice& advice);
    void showRivals(const NodeAdvice& advice);
    void showSides();
    void showCategories(const NodeAdvice& advice);

    TreeEditor& editor_;
    const PairFocus& focus_;
    std::shared_ptr<const NodeAdvice> advice_; ///< that the controls show
    QLabel* heading_ = makeParagraph("nodeHeading", Role::Heading);
    QLabel* gain_ = makeParagraph("nodeGain", Role::Hint);
    Notice* remark_ = new Notice("editRemark", Role::Warning);
    QComboBox* column_ = makeNarrowCombo({"testedColumn", "Column", "The column to test here. It gets its best test."});
    QLabel* sign_ = makeLabel("≤");
    QLineEdit* threshold_ =
        named(new QLineEdit, {"threshold", "Threshold", "Type a threshold and press Enter. It stays as you type it."});
    QCheckBox* missing_ = named(new QCheckBox("Missing values go to yes"),
                                {"missingSide", "Missing values go to yes", "Otherwise they take the no branch."});
    QPushButton* pin_ =
        makeButton({"pin", "Pin", "The next search keeps a pinned node, and the splits above it, as they are."});
    QPushButton* prune_ = makeButton({"pruneNode", "Prune", "Make this node a leaf."});
    QPushButton* grow_ = makeButton({"grow", "Grow", "Split this leaf by its best test."});
    QStandardItemModel* rivals_ = new QStandardItemModel(this);
    QTableView* rivalTable_ = makeTable({"rivalTests", "The best tests here", ""}, rivals_);
    QStandardItemModel* categories_ = new QStandardItemModel(this);
    QTableView* categoryTable_ =
        makeTable({"categories", "Categories, of which the ticked go to yes", ""}, categories_);
    ChartView* gains_ = named(new ChartView(ChartView::Legend::None), {"gainPlot", "Gain against the threshold", ""});
    QLabel* hint_ = makeParagraph("sidesHint", Role::Hint);
    QStackedWidget* sides_ = new QStackedWidget;
};

} // namespace indt::ui
