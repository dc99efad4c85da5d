#include "panels/judge_page.h"

#include "base/text.h"
#include "panels/saving_links.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace indt::ui {
namespace {

constexpr int conditionsColumn = 1;
constexpr int sortKeyRole = Qt::UserRole;

Qt::Alignment alignmentOf(int column) {
    if (column < conditionsColumn) // so that the number does not run into the conditions
        return Qt::AlignHCenter;
    return column == conditionsColumn ? Qt::AlignLeft : Qt::AlignRight;
}

void fillSegments(QStandardItemModel& model, const SegmentTable& segments) {
    model.clear();
    for (std::size_t row = 0; row < segments.cells.size(); ++row)
        for (int column = 0; column < std::ssize(segments.cells[row]); ++column) {
            auto* item = new QStandardItem(shown(segments.cells[row][column]));
            item->setEditable(false);
            item->setTextAlignment(Qt::AlignVCenter | alignmentOf(column));
            if (row == 0) {
                item->setText(item->text().replace(' ', '\n'));
                model.setHorizontalHeaderItem(column, item);
                continue;
            }
            const double key = segments.keys[row - 1][column];
            item->setData(column == conditionsColumn ? QVariant(item->text())
                          : std::isnan(key)          ? -infinity
                                                     : key,
                          sortKeyRole);
            model.setItem(static_cast<int>(row) - 1, column, item);
        }
}

} // namespace

QWidget* makeSegmentsPage(Document& document, const Judge& judge) {
    auto* model = new QStandardItemModel;
    model->setSortRole(sortKeyRole);
    QTableView* table = makeTable({"segments", "Segments", ""}, model);
    model->setParent(table);
    table->setWordWrap(true);
    table->setSortingEnabled(true);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setMaximumSectionSize(4'000);
    table->horizontalHeader()->setTextElideMode(Qt::ElideNone);
    QLabel* caption = makeParagraph("segmentsCaption", Role::Hint);
    QPushButton* save = makeTableLink(
        "saveSegments", "segments", [&judge](Deviations) { return judge.judgement()->segments.cells; }, document);
    save->setEnabled(false);
    QHBoxLayout* header = inRow({caption, save});
    header->setStretch(0, 1);
    QVBoxLayout* column = inColumn({holding(header), table});
    column->setContentsMargins(8, 6, 6, 6);
    QWidget* page = holding(column);

    QObject::connect(&judge, &Judge::changed, page, [=, &judge] {
        const auto& found = judge.judgement();
        const bool hasSegments = found && !found->segments.cells.empty();
        fillSegments(*model, hasSegments ? found->segments : SegmentTable());
        save->setEnabled(hasSegments);
        caption->setText(hasSegments ? shown(found->segments.caption) + " A heading sorts."
                         : found     ? shown(joined(found->caveats, " "))
                                     : "Scoring the held-out rows…");
        if (!hasSegments)
            return;
        table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table->horizontalHeader()->setSectionResizeMode(conditionsColumn, QHeaderView::Stretch);
        table->sortByColumn(0, Qt::AscendingOrder);
    });
    return page;
}

} // namespace indt::ui
