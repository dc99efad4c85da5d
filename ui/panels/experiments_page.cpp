#include "panels/experiments_page.h"

#include "base/text.h"
#include "panels/overlay_panel.h"
#include "panels/sweep_panel.h"
#include "state/experiments.h"
#include "state/experiments_model.h"
#include "workflow/sweep_report.h"

#include <QHeaderView>
#include <QShortcut>

namespace indt::ui {

ExperimentsPage::ExperimentsPage(Document& document, Viewer& viewer)
    : QSplitter(Qt::Vertical), document_(document), viewer_(viewer) {
    addWidget(makeRows());
    views_ = named(new QTabWidget, {"experimentViews", "Views of the fits", ""});
    views_->addTab(new OverlayPanel(document), "Curves");
    views_->addTab(new SweepPanel(document), "Sweep");
    addWidget(views_);
    setStretchFactor(1, 1);
    setSizes({200, 500});
    setCollapsible(1, false);

    connect(sorted_, &QAbstractItemModel::modelReset, this, &ExperimentsPage::followRows);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ExperimentsPage::refresh);
    connect(&document, &Document::notebookChanged, this, &ExperimentsPage::refresh);
    connect(&document, &Document::activityChanged, this, &ExperimentsPage::refresh);
}

QWidget* ExperimentsPage::makeRows() {
    auto* model = new ExperimentsModel(document_);
    model->setParent(this);
    sorted_->setSourceModel(model);
    sorted_->setSortRole(ExperimentsModel::SortRole);
    table_ = makeTable({"experiments", "Fits", ""}, sorted_);
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->setEditTriggers(QAbstractItemView::EditKeyPressed);
    table_->verticalHeader()->hide();
    table_->horizontalHeader()->setTextElideMode(Qt::ElideNone);
    table_->setSortingEnabled(true);
    table_->sortByColumn(0, Qt::AscendingOrder);
    const int swatch = fontMetrics().height() * 2 / 3;
    table_->setIconSize({swatch, swatch});

    tickAll_ = makeButton({"tickAll", "Tick all", "Show or hide the curves of all rows."});
    trees_ = makeButton({"showFitsTrees", "Show its trees", "Open the selected fit on the Trees tab (Enter)."});
    pair_ = makeButton({"sideBySide", "Side by side", ""});
    rename_ = makeButton({"renameFit", "Rename", "Rename the selected fit (F2)."});
    remove_ = makeButton({"removeFits", "Remove", "Remove the selected fits (Delete)."});
    restore_ = makeButton({"restoreFits", "Undo", "Bring back the fits that were just removed."}, Emphasis::Link);
    const auto table = [this](Deviations deviations) {
        return tableOf(document_.notebook().experiments, ExperimentsModel::shownFigures, deviations);
    };
    save_ = makeTableLink("saveFitsTable", "fits", table, document_);

    connect(tickAll_, &QPushButton::clicked, this, &ExperimentsPage::tickAll);
    connect(trees_, &QPushButton::clicked, this, &ExperimentsPage::showTrees);
    connect(pair_, &QPushButton::clicked, this, &ExperimentsPage::showSideBySide);
    connect(rename_, &QPushButton::clicked, this,
            [this] { table_->edit(table_->selectionModel()->selectedRows().value(0)); });
    connect(remove_, &QPushButton::clicked, this, [this] { document_.experiments().remove(selectedNumbers()); });
    connect(restore_, &QPushButton::clicked, &document_.experiments(), &Experiments::restore);
    new QShortcut(QKeySequence::Delete, table_, remove_, &QPushButton::click, Qt::WidgetShortcut);
    new QShortcut(Qt::Key_F2, table_, rename_, &QPushButton::click, Qt::WidgetShortcut);
    // A tick changes between the press and the click, and such a click opens nothing.
    connect(table_, &QTableView::pressed, this, [this] { ticking_ = false; });
    connect(&document_.experiments(), &Experiments::ticksChanged, this, [this] {
        ticking_ = true;
        views_->setCurrentIndex(CurvesView);
    });
    connect(table_, &QTableView::clicked, this, [this] {
        if (!ticking_)
            openSelected();
    });
    connect(table_, &QTableView::doubleClicked, this, [this] {
        if (!ticking_)
            trees_->click();
    });
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        new QShortcut(key, table_, trees_, &QPushButton::click, Qt::WidgetShortcut);

    QVBoxLayout* column = inColumn(
        {table_, warning_, holding(inRow({tickAll_, trees_, pair_, rename_, remove_, restore_, nullptr, save_}))});
    column->setContentsMargins(6, 6, 6, 2);
    column->setSpacing(4);
    return holding(column);
}

std::vector<int> ExperimentsPage::selectedNumbers() const {
    std::vector<int> numbers;
    for (const QModelIndex& row : table_->selectionModel()->selectedRows())
        numbers.push_back(row.data(ExperimentsModel::NumberRole).toInt());
    std::erase_if(numbers, [this](int number) { return document_.notebook().find(number) == nullptr; });
    return numbers;
}

QString ExperimentsPage::obstacleToPairing() const {
    const std::vector<int> numbers = selectedNumbers();
    if (numbers.size() != 2)
        return "Select two fits of one forest, with Ctrl and a click.";
    if (document_.notebook().find(numbers[0])->forest != document_.notebook().find(numbers[1])->forest)
        return "These two are fits of different forests.";
    return document_.isFree() ? "" : "Wait for the running job, or stop it.";
}

void ExperimentsPage::openSelected() {
    const std::vector<int> numbers = selectedNumbers();
    if (numbers.size() != 1 || !document_.isFree())
        return;
    document_.experiments().recall(numbers.front(), [this] { viewer_.showOwnPair(); });
}

void ExperimentsPage::showTrees() {
    openSelected();
    emit treesWanted();
}

void ExperimentsPage::showSideBySide() {
    const std::vector<int> numbers = selectedNumbers();
    emit treesWanted();
    document_.experiments().recall(numbers[0], [this, other = numbers[1]] {
        if (const Experiment* rival = document_.notebook().find(other))
            viewer_.showRival(*rival);
    });
}

void ExperimentsPage::tickAll() {
    std::vector<int> numbers;
    for (const Experiment& row : document_.notebook().experiments)
        numbers.push_back(row.number);
    document_.experiments().tick(numbers, std::ranges::none_of(document_.notebook().experiments, &Experiment::ticked));
}

void ExperimentsPage::followRows() {
    QFont bold = font();
    bold.setBold(true); // any row may be the open one
    const QFontMetrics cells(bold);
    for (int column = 0; column < sorted_->columnCount(); ++column) {
        int width = fontMetrics().horizontalAdvance(sorted_->headerData(column, Qt::Horizontal).toString());
        for (int row = std::max(0, sorted_->rowCount() - 50); row < sorted_->rowCount(); ++row)
            width = std::max(width, cells.horizontalAdvance(sorted_->index(row, column).data().toString()));
        table_->setColumnWidth(column, column == 0 ? std::max(width + 50, 130) : width + 14);
    }
    if (table_->horizontalHeader()->sortIndicatorSection() == 0)
        table_->scrollToBottom();
}

void ExperimentsPage::refresh() {
    const std::vector<Experiment>& rows = document_.notebook().experiments;
    const std::size_t selected = selectedNumbers().size();
    const QString obstacle = obstacleToPairing();
    pair_->setEnabled(obstacle.isEmpty());
    pair_->setToolTip(
        plainTip(obstacle.isEmpty() ? "Show what both make of a tree, each coloured by its own errors." : obstacle));
    tickAll_->setText(std::ranges::any_of(rows, &Experiment::ticked) ? "Untick all" : "Tick all");
    const auto imported =
        std::ranges::find_if(rows, [](const Experiment& row) { return !scoreWarningOf(*row.forest).empty(); });
    say(*warning_, imported != rows.end()
                       ? shown(shortened(imported->title(), 60) + ": " + scoreWarningOf(*imported->forest))
                       : "");
    tickAll_->setEnabled(!rows.empty());
    save_->setEnabled(!rows.empty());
    trees_->setEnabled(selected == 1 && document_.isFree());
    rename_->setEnabled(selected == 1);
    remove_->setEnabled(selected > 0 && document_.isFree());
    restore_->setVisible(document_.experiments().canRestore());
    restore_->setEnabled(document_.isFree());
}

} // namespace indt::ui
