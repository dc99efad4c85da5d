#include "panels/detail_panels.h"

#include "look/widgets.h"
#include "state/encoding_model.h"

#include <QHeaderView>

namespace indt::ui {

QWidget* makeEncodingPanel(Viewer& viewer) {
    auto* model = new EncodingModel;
    QTableView* table = makeTable({"matrix", "Jankowski matrix", ""}, model);
    model->setParent(table);
    table->setSelectionBehavior(QAbstractItemView::SelectColumns);
    table->setAlternatingRowColors(false);
    table->setShowGrid(true);
    table->horizontalHeader()->setMaximumSectionSize(1'000);
    QLabel* caption = makeParagraph("encodingCaption", Role::Hint);
    caption->setText("A column per index: the children of i are 2i (yes) and 2i + 1 (no). The networks read the "
                     "coordinate, which is the index in binary, and answer with the column's entries.");
    QVBoxLayout* column = inColumn({caption, table});
    column->setContentsMargins(4, 4, 4, 4);
    QWidget* panel = holding(column);

    const auto showSelection = [=, &viewer] {
        if (const auto index = viewer.selected(); index && model->columnCount() > 0)
            table->setCurrentIndex(model->index(std::max(table->currentIndex().row(), 0), model->columnOf(*index)));
        else
            table->clearSelection();
    };
    QObject::connect(&viewer, &Viewer::selectionChanged, panel, showSelection);
    QObject::connect(&viewer, &Viewer::pairChanged, panel, [=, &viewer] {
        model->setPair(viewer.pair());
        const int digits = viewer.pair() ? viewer.pair()->coordinateDepth() + 3 : 0;
        table->horizontalHeader()->setDefaultSectionSize(table->fontMetrics().horizontalAdvance('0') *
                                                         std::max(digits, 14));
        showSelection();
    });
    QObject::connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, &viewer,
                     [model, &viewer](const QItemSelection& selected) {
                         if (!selected.isEmpty())
                             viewer.select(model->indexAt(selected.front().left()));
                     });
    return panel;
}

} // namespace indt::ui
