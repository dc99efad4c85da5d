#include "panels/sweep_panel.h"

#include "base/text.h"
#include "panels/sweep_form.h"
#include "plots/sweep_chart.h"
#include "workflow/sweep_report.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {

SweepPanel::SweepPanel(Document& document) : document_(document) {
    auto* form = new SweepForm(document);
    table_ = makeTable({"sweepTable", "The sweep's cells", ""}, model_);
    table_->verticalHeader()->hide();
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    figure_ =
        makeCombo({"sweptFigure", "Figure to plot", "Its mean, with a bar of one standard deviation each way."}, {});
    for (const FigureInfo& info : allFigures()) {
        figure_->addItem(shown(capitalised(info.title)));
        figure_->setItemData(figure_->count() - 1, plainTip(info.help), Qt::ToolTipRole);
    }
    figure_->setMaxVisibleItems(figure_->count());
    const auto table = [this](Deviations deviations) { return reportOf(*sweep_, deviations).table; };
    QWidget* plotControls =
        holding(inRow({figure_, nullptr, makeFigureLink("saveSweepPlot", "sweep", *plot_, document)}));
    QVBoxLayout* plotColumn = inColumn({plotControls, plot_});
    plotColumn->setStretchFactor(plot_, 1);
    QHBoxLayout* footer = inRow({remark_, makeTableLink("saveSweepTable", "sweep", table, document)});
    footer->setStretchFactor(remark_, 1);
    auto* findings = new QSplitter;
    findings->addWidget(holding(inColumn({table_, holding(footer)})));
    findings->addWidget(holding(plotColumn));
    findings->setSizes({690, 310});
    findings->setHandleWidth(8);
    findings_ = findings;
    QVBoxLayout* column = inColumn({form, findings});
    column->setContentsMargins(6, 6, 6, 4);
    column->setStretchFactor(findings, 1);
    column->addStretch();
    setLayout(column);
    findings->hide();

    connect(&document, &Document::notebookChanged, this, &SweepPanel::showSweep);
    connect(figure_, &QComboBox::currentIndexChanged, this, &SweepPanel::plot);
    connect(figure_, &QComboBox::activated, this, [this] { figureChosen_ = true; });
}

void SweepPanel::showSweep() {
    if (std::exchange(sweep_, document_.notebook().sweep) == document_.notebook().sweep)
        return;
    findings_->setVisible(sweep_ != nullptr);
    if (!sweep_)
        return;
    const Report report = reportOf(*sweep_);
    fillTable(report.table);
    remark_->setText(shown(report.remark));
    if (!figureChosen_)
        figure_->setCurrentIndex(static_cast<int>(mostTellingFigure(*sweep_)));
    plot();
}

void SweepPanel::fillTable(const TextTable& cells) {
    model_->clear();
    for (int column = 0; column < std::ssize(cells.front()); ++column) {
        const bool isSetting = column < std::ssize(sweep_->variations);
        const Qt::Alignment alignment = Qt::AlignVCenter | (isSetting ? Qt::AlignLeft : Qt::AlignRight);
        auto* heading = new QStandardItem(shown(capitalised(cells.front()[column])));
        heading->setTextAlignment(alignment);
        for (const FigureInfo& info : allFigures())
            if (cells.front()[column] == info.title)
                heading->setToolTip(plainTip(info.help));
        model_->setHorizontalHeaderItem(column, heading);
        for (int row = 1; row < std::ssize(cells); ++row) {
            auto* item = new QStandardItem(shown(cells[row][column]));
            item->setTextAlignment(alignment);
            model_->setItem(row - 1, column, item);
        }
    }
    table_->resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount(); ++column)
        table_->setColumnWidth(column, table_->columnWidth(column) + 6);
}

void SweepPanel::plot() {
    plot_->setChart(SweepChart{sweep_, static_cast<Figure>(figure_->currentIndex())});
}

} // namespace indt::ui
