#include "panels/why_page.h"

#include "base/text.h"
#include "panels/explanation_bar.h"
#include "panels/saving_links.h"
#include "plots/waterfall_plot.h"
#include "workflow/explanation_wording.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {

WhyPage::WhyPage(Document& document, ExplainedRun& run, WhatIf& whatIf) : run_(run), whatIf_(whatIf) {
    setObjectName("whyPage");
    row_->setKeyboardTracking(false);
    origin_->setObjectName("explainedOrigin");
    origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* controls = inRow({makeClassChoice("whyClass", run), makeLabel("Row"), row_, origin_});
    controls->setStretchFactor(origin_, 1);
    QWidget* top = holding(controls);

    QVBoxLayout* cells = inColumn({holding(inRow({makeLabel("What if", Role::Heading), nullptr, reset_})), form_});
    cells->setSpacing(0);
    QWidget* left = holding(cells);
    QPushButton* save = makeFigureLink("saveWaterfall", "waterfall", *waterfall_, document);
    save->setText("Save…");
    QHBoxLayout* heading = inRow({answer_, save});
    heading->setStretch(0, 1);
    QVBoxLayout* story = inColumn({holding(heading), problem_, scrolling(waterfall_)});
    story->setSpacing(3);
    story->setStretch(2, 1);
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(holding(story));
    right->addWidget(flips_ = makeFlips());
    right->setChildrenCollapsible(false);
    right->setSizes({460, 160});
    auto* halves = new QSplitter;
    halves->addWidget(left);
    halves->addWidget(right);
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(10);
    halves->setSizes({560, 1'340});
    QVBoxLayout* column = inColumn({top, halves, makeExplanationFooter(run)});
    column->setContentsMargins(8, 6, 6, 4);
    column->setStretchFactor(halves, 1);
    setLayout(column);

    connect(row_, &QSpinBox::valueChanged, this, &WhyPage::chooseRow);
    connect(form_, &RowForm::edited, this, [this] { whatIf_.setCells(form_->cells()); });
    connect(reset_, &QPushButton::clicked, this, [this] { whatIf_.setCells(whatIf_.ownCells()); });
    connect(&whatIf, &WhatIf::cellsChanged, this, &WhyPage::showCells);
    connect(&whatIf, &WhatIf::storyChanged, this, &WhyPage::showStory);
    connect(&whatIf, &WhatIf::flipsChanged, this, &WhyPage::showFlips);
}

QWidget* WhyPage::makeFlips() {
    flipTable_->verticalHeader()->hide();
    flipList_->setHorizontalHeaderLabels({"Column", "From", "To", "Answer", "Distance"});
    flipList_->horizontalHeaderItem(4)->setToolTip(plainTip(
        "In standard deviations of the column. Another category, or a value for a missing cell, counts as 1."));
    flipList_->horizontalHeaderItem(4)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    flipTable_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    flipTable_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    connect(flipTable_, &QTableView::activated, this,
            [this](const QModelIndex& cell) { whatIf_.tryFlip(static_cast<std::size_t>(cell.row())); });
    QHBoxLayout* heading = inRow({makeLabel("Nearest flips", Role::Heading), flipsHint_});
    heading->setStretch(1, 1);
    QVBoxLayout* column = inColumn({holding(heading), flipTable_});
    column->setSpacing(3);
    return holding(column);
}

void WhyPage::showEvent(QShowEvent* /*event*/) {
    showCells();
}

/// Rows are numbered as in the file, where some may have been passed over.
void WhyPage::chooseRow(int number) {
    if (!run_.forest() || number == 0)
        return;
    const Rows& places = run_.forest()->data->fileRows;
    const auto wanted = static_cast<Row>(number - 1);
    auto row = static_cast<Row>(std::lower_bound(places.begin(), places.end() - 1, wanted) - places.begin());
    if (row == whatIf_.row() && places[row] > wanted && row > 0) // a step down, on to a gap
        --row;
    whatIf_.showRow(row);
}

void WhyPage::showCells() {
    const auto& forest = run_.forest();
    if (!isVisible() || !forest) // a form for many columns takes a while to make
        return;
    const Dataset& data = *forest->data;
    const std::optional<Row> row = whatIf_.row();
    const QSignalBlocker quiet(row_);
    row_->setRange(row ? 1 : 0, static_cast<int>(data.fileRows.back()) + 1);
    row_->setSpecialValueText(row ? "" : "new");
    row_->setValue(row ? static_cast<int>(data.fileRows[*row]) + 1 : 0);
    origin_->setText(shown(row ? " " + describeOwnRow(*forest, *row) : " This row is from the Predict tab."));
    form_->showRow(forest->data, whatIf_.cells(), inputsToOffer(*forest));
    form_->markChangesFrom(whatIf_.ownCells());
    reset_->setEnabled(whatIf_.cells() != whatIf_.ownCells());
}

void WhyPage::showStory() {
    const auto& story = whatIf_.story();
    answer_->setText(story ? shown(describeAnswer(*story)) : "");
    problem_->setText(whatIf_.problem());
    waterfall_->setPlot(story ? waterfallPlot(story) : nullptr);
}

void WhyPage::showFlips() {
    const auto& forest = run_.forest();
    const auto& found = whatIf_.flips();
    flips_->setVisible(forest && forest->schema.task == Task::Classification);
    flipList_->setRowCount(0);
    flipsHint_->clear();
    if (!found)
        return;
    const QString answer = run_.model()->sides().size() == 2 ? "the original's class" : "the class";
    flipsHint_->setText(found->flips.empty()
                            ? "No change of one column, within the data's range, alters " + answer + "."
                            : "Each alone alters " + answer + ". Double-click one to try it.");
    for (const Flip& flip : found->flips) {
        const InputColumn& column = forest->data->inputs[flip.column];
        const std::string from = cellText(column.categories, column.style, flip.from);
        flipList_->appendRow(tableRowOf({column.name, from.empty() ? "missing" : from,
                                         cellText(column.categories, column.style, flip.to),
                                         forest->schema.classes[flip.label], roundedText(flip.distance, 2)},
                                        4));
    }
}

} // namespace indt::ui
