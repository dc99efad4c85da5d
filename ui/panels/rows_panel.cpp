#include "panels/detail_panels.h"

#include "look/widgets.h"
#include "state/rows_model.h"

#include <QHeaderView>

namespace indt::ui {

QWidget* makeRowsPanel(Viewer& viewer) {
    auto* model = new RowsModel;
    QTableView* table = makeTable({"rows", "Rows", ""}, model);
    model->setParent(table);
    table->verticalHeader()->hide();
    table->horizontalHeader()->setDefaultSectionSize(table->fontMetrics().averageCharWidth() * 15);
    QComboBox* filter = makeCombo({"rowFilter", "Rows to list", "Which rows the table lists."},
                                  {"Rows at the selected node", "Rows that the two trees treat differently",
                                   "Rows on which the two forests disagree"});
    QLabel* count = makeLabel({}, Role::Hint);
    count->setObjectName("rowCount");
    QVBoxLayout* column = inColumn({holding(inRow({filter, count, nullptr})), table});
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(4);
    QWidget* panel = holding(column);

    QObject::connect(filter, &QComboBox::currentIndexChanged, &viewer,
                     [&viewer](int index) { viewer.setRowFilter(static_cast<RowFilter>(index)); });
    QObject::connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, &viewer,
                     [model, &viewer](const QItemSelection& selected) {
                         if (!selected.isEmpty())
                             viewer.chooseRow(model->list()->rows[selected.front().top()]);
                     });
    QObject::connect(&viewer, &Viewer::rowsChanged, panel, [=, &viewer] {
        const auto list = viewer.pair() ? viewer.rows() : nullptr;
        if (list == model->list())
            return;
        const bool twoTrees =
            viewer.rowFilter() != RowFilter::ForestsDisagree && list && viewer.pair()->kind == PairKind::TwoTrees;
        const bool otherForest = list && (!model->list() || model->list()->forest != list->forest);
        model->setRows(list, twoTrees ? PerSide<QString>{"First", "Second"} : PerSide<QString>{"Original", "Decoded"});
        table->setColumnHidden(RowsModel::Second, false);
        if (otherForest)
            fitColumns(*table);
        table->setColumnHidden(RowsModel::Second, list && viewer.pair()->kind == PairKind::Alone);
        count->setText(list ? shown(countedRows(list->rows.size(), viewer.pair()->scope)) +
                                  (list->rows.empty() ? "" : ". Choose one to light its path.")
                            : "");
    });
    return panel;
}

} // namespace indt::ui
