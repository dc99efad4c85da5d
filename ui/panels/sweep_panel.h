#pragma once

#include "panels/saving_links.h"

#include <QStandardItemModel>

namespace indt::ui {

/// The form that starts a sweep, and the last sweep as a table and a plot.
class SweepPanel : public QWidget {
public:
    explicit SweepPanel(Document& document);

private:
    void showSweep();
    void fillTable(const TextTable& cells);
    void plot();

    const Document& document_;
    std::shared_ptr<const Sweep> sweep_;
    QStandardItemModel* model_ = new QStandardItemModel(this);
    QTableView* table_ = nullptr;
    ChartView* plot_ = named(new ChartView(ChartView::Legend::Below), {"sweepPlot", "The sweep as a plot", ""});
    QComboBox* figure_ = nullptr;
    bool figureChosen_ = false;
    QLabel* remark_ = makeParagraph("sweepRemark", Role::Hint);
    QWidget* findings_ = nullptr;
};

} // namespace indt::ui
