#pragma once

#include "look/widgets.h"
#include "state/viewer.h"

#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTabWidget>

namespace indt::ui {

/// Every fit as a row, above their curves and sweeps.
class ExperimentsPage : public QSplitter {
    Q_OBJECT

public:
    ExperimentsPage(Document& document, Viewer& viewer);

signals:
    /// The open fit, or two side by side, are to be seen on the Trees tab.
    void treesWanted();

private:
    enum View { CurvesView, SweepView };

    QWidget* makeRows();
    std::vector<int> selectedNumbers() const;
    /// Why the selected fits cannot stand side by side. Empty if they can.
    QString obstacleToPairing() const;
    void openSelected();
    void showTrees();
    void showSideBySide();
    void tickAll();
    void followRows();
    void refresh();

    Document& document_;
    Viewer& viewer_;
    QSortFilterProxyModel* sorted_ = new QSortFilterProxyModel(this);
    QTableView* table_ = nullptr;
    QTabWidget* views_ = nullptr;
    QPushButton* tickAll_ = nullptr;
    QPushButton* trees_ = nullptr;
    QPushButton* pair_ = nullptr;
    QPushButton* rename_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* restore_ = nullptr;
    QPushButton* save_ = nullptr;
    bool ticking_ = false; ///< the click that is under way was on a tick
    QLabel* warning_ = makeParagraph("fitsWarning", Role::Hint);
};

} // namespace indt::ui
