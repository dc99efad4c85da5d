#include "panels/node_editor.h"

#include "base/text.h"
#include "plots/small_tree_charts.h"
#include "tree/wording.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QShortcut>

namespace indt::ui {
namespace {

std::string gainText(double gain) {
    return fixedText(100 * gain, gain < 0.01 ? 2 : 1) + "%";
}

/// A text, and then figures.
QList<QStandardItem*> itemsOf(const std::vector<std::string>& cells) {
    QList<QStandardItem*> items;
    for (const std::string& cell : cells) {
        auto* item = new QStandardItem(shown(cell));
        item->setEditable(false);
        item->setToolTip(plainTip(item->text()));
        item->setTextAlignment(Qt::AlignVCenter | (items.isEmpty() ? Qt::AlignLeft : Qt::AlignRight));
        items << item;
    }
    return items;
}

void setHeadings(QTableView& table, QStandardItemModel& model, const QStringList& headings) {
    model.setHorizontalHeaderLabels(headings);
    model.horizontalHeaderItem(0)->setTextAlignment(Qt::AlignVCenter | Qt::AlignLeft);
    table.verticalHeader()->hide();
    table.horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table.horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table.horizontalHeader()->setMaximumSectionSize(2'000);
    table.setMinimumSize(150, 90);
}

} // namespace

NodeEditor::NodeEditor(const Document& document, TreeEditor& editor, PairFocus& focus)
    : editor_(editor), focus_(focus) {
    setObjectName("nodeEditor");
    QPushButton* close = makeButton({"closeEditor", "Close", "Give the tree the whole height again."}, Emphasis::Link);
    QHBoxLayout* header = inRow({heading_, close});
    header->setStretch(0, 1);
    QHBoxLayout* parts = inRow({makeTestControls(), makeRivals(), makeSides()});
    parts->setStretch(1, 1);
    parts->setStretch(2, 1);
    QWidget* body = holding(parts);
    QVBoxLayout* column = inColumn({holding(header), body, remark_}); // below, so that nothing moves under the pointer
    column->setSpacing(3);
    column->setStretchFactor(body, 1);
    setLayout(column);
    hide();

    connect(close, &QPushButton::clicked, &focus, [&focus] { focus.select({}); });
    connect(&editor, &TreeEditor::remarked, remark_, &Notice::setText);
    connect(&editor, &TreeEditor::adviceChanged, this, &NodeEditor::refresh);
    connect(&focus, &PairFocus::selectionChanged, this, &NodeEditor::refresh);
    connect(&document, &Document::activityChanged, body, [body, &editor] { body->setEnabled(editor.canEdit()); });
}

QWidget* NodeEditor::makeTestControls() {
    connect(column_, &QComboBox::activated, this,
            [this] { editor_.apply(Edit::AskBest{column_->currentData().toInt()}); });
    connect(threshold_, &QLineEdit::editingFinished, this, [this] { // also on a click on Pin or Search
        if (!threshold_->isModified())
            return;
        threshold_->setModified(false);
        editor_.apply(Edit::TypeThreshold{threshold_->text().toStdString()});
        if (threshold_->hasFocus())
            emit typed();
    });
    connect(missing_, &QCheckBox::clicked, this,
            [this](bool toYes) { changeTest([toYes](Condition& test) { test.missingLeft = toYes; }); });
    connect(pin_, &QPushButton::clicked, this,
            [this] { editor_.apply(advice_ && advice_->pinned ? TreeEditor::Change(Edit::Unpin()) : Edit::Pin()); });
    connect(prune_, &QPushButton::clicked, this, [this] { editor_.apply(Edit::Prune()); });
    connect(grow_, &QPushButton::clicked, this, [this] { editor_.apply(Edit::AskBest()); });
    column_->setPlaceholderText("Split by…");
    threshold_->setPlaceholderText("threshold");
    threshold_->setFixedWidth(fontMetrics().averageCharWidth() * 13);
    QWidget* controls = holding(inColumn({holding(inRow({column_, sign_, threshold_})),
                                          holding(inRow({pin_, prune_, grow_})), missing_, gain_, nullptr}));
    controls->setFixedWidth(fontMetrics().averageCharWidth() * 35);
    return controls;
}

QWidget* NodeEditor::makeRivals() {
    setHeadings(*rivalTable_, *rivals_, {"Best tests (click to use)", "Gain", "Yes rows"});
    rivals_->horizontalHeaderItem(1)->setToolTip(
        plainTip("The share of this node's loss that the test removes by itself, on the training rows. "
                 "The search also counts the splits below it."));
    const auto use = [this] {
        if (const int row = rivalTable_->currentIndex().row(); advice_ && row >= 0 && row < std::ssize(advice_->rivals))
            editor_.apply(Edit::Ask{advice_->rivals[row].condition});
    };
    connect(rivalTable_, &QTableView::clicked, this, use);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        new QShortcut(key, rivalTable_, this, use, Qt::WidgetShortcut);
    return rivalTable_;
}

QWidget* NodeEditor::makeSides() {
    setHeadings(*categoryTable_, *categories_, {"Ticked go to yes", "Rows", "Of those"});
    connect(categories_, &QStandardItemModel::itemChanged, this, &NodeEditor::moveCategory);
    gains_->pickByDragging();
    connect(gains_, &ChartView::draggedTo, this, &NodeEditor::dragThreshold);
    connect(gains_, &ChartView::dragEnded, &editor_, &TreeEditor::endDrag);
    hint_->setAlignment(Qt::AlignCenter);
    for (QWidget* widget : std::array<QWidget*, 3>{hint_, gains_, categoryTable_})
        sides_->addWidget(widget);
    return sides_;
}

void NodeEditor::changeTest(const std::function<void(Condition&)>& change) {
    if (!advice_ || !advice_->present)
        return;
    Condition test = advice_->present->condition;
    change(test);
    editor_.apply(Edit::Ask{test});
}

void NodeEditor::dragThreshold(double place) {
    if (!advice_ || advice_->cuts.empty() || !advice_->present)
        return;
    const CutGain& cut = cutNear(place, *advice_);
    Condition test = advice_->present->condition;
    test.kind = Condition::Kind::AtMost;
    test.threshold = advice_->advisor->thresholdAt(cut, test.feature);
    gains_->setCursorAt(placeOf(test.threshold, *advice_));
    editor_.drag(Edit::Ask{test});
}

/// All the ticks are read, since the test that is shown may be one click behind them.
void NodeEditor::moveCategory() {
    changeTest([this](Condition& test) {
        test.kind = Condition::Kind::InSet;
        test.categories.clear();
        for (int row = 0; row < categories_->rowCount(); ++row)
            if (categories_->item(row)->checkState() == Qt::Checked)
                test.categories.push_back(advice_->categories[row].category);
        std::ranges::sort(test.categories);
    });
}

void NodeEditor::refresh() {
    const std::shared_ptr<const NodeAdvice> before = std::exchange(advice_, editor_.advice());
    if (advice_ && advice_->node != focus_.selected()) // the selected node's is still to come
        advice_ = nullptr;
    if (!advice_) {
        setVisible(isVisible() && editor_.advice());
        return;
    }
    const std::string where = advice_->segment.empty() ? "" : " where " + shortened(advice_->segment, 150);
    heading_->setText(shown("Node " + std::to_string(advice_->node) + ": " + advice_->figure + " in " +
                            counted(advice_->rows, "training row") + where));
    if (!before || before->advisor != advice_->advisor) {
        column_->clear();
        const std::vector<Feature>& features = advice_->schema().features;
        for (int feature = 0; feature < std::ssize(features); ++feature)
            if (!features[feature].cuts.empty())
                column_->addItem(shown(shortened(features[feature].name, 100)), feature);
    }
    showTest(*advice_);
    showRivals(*advice_);
    showSides();
    show();
}

void NodeEditor::showTest(const NodeAdvice& advice) {
    const Condition* test = advice.present ? &advice.present->condition : nullptr;
    const Feature* feature = test != nullptr ? &advice.schema().features[test->feature] : nullptr;
    const bool isNumber = feature != nullptr && feature->kind == ColumnKind::Numeric;
    column_->setCurrentIndex(test != nullptr ? column_->findData(test->feature) : -1);
    sign_->setVisible(isNumber);
    threshold_->setVisible(isNumber);
    threshold_->setText(shown(advice.threshold));
    threshold_->setCursorPosition(0);
    missing_->setVisible(feature != nullptr && feature->hasMissing && test->kind != Condition::Kind::IsPresent);
    missing_->setChecked(test != nullptr && test->missingLeft);
    say(*gain_, advice.present
                    ? shown("Gain " + gainText(advice.present->gain) + ". " + countText(advice.present->yesRows) +
                            " rows go to yes, and " + countText(advice.rows - advice.present->yesRows) + " to no.")
                    : "");
    pin_->setText(advice.pinned ? "Unpin" : "Pin");
    prune_->setVisible(test != nullptr);
    grow_->setVisible(test == nullptr);
    grow_->setEnabled(!advice.rivals.empty());
}

void NodeEditor::showRivals(const NodeAdvice& advice) {
    rivals_->setRowCount(0);
    for (const RatedTest& rival : advice.rivals) {
        rivals_->appendRow(itemsOf(
            {describeCondition(advice.schema(), rival.condition), gainText(rival.gain), countText(rival.yesRows)}));
        if (advice.present && rival.condition == advice.present->condition)
            rivalTable_->selectRow(rivals_->rowCount() - 1);
    }
}

void NodeEditor::showSides() {
    const NodeAdvice& advice = *advice_;
    if (!advice.cuts.empty() && advice.present) {
        const Condition& test = advice.present->condition;
        sides_->setCurrentWidget(gains_);
        gains_->setChart(gainChart(advice_));
        gains_->setCursorAt(test.kind == Condition::Kind::AtMost ? std::optional(placeOf(test.threshold, advice))
                                                                 : std::nullopt);
    } else if (!advice.categories.empty()) {
        sides_->setCurrentWidget(categoryTable_);
        showCategories(advice);
    } else {
        sides_->setCurrentWidget(hint_);
        hint_->setText(advice.present ? "No threshold of this column leaves enough rows on both sides."
                       : advice.rivals.empty()
                           ? "No test parts this leaf with enough rows on both sides."
                           : "This is a leaf. Press Grow, click a test or choose a column to split it.");
    }
}

void NodeEditor::showCategories(const NodeAdvice& advice) {
    const int scrolled = categoryTable_->verticalScrollBar()->value();
    const int current = categoryTable_->currentIndex().row();
    const Condition test = advice.present.value_or(RatedTest()).condition;
    categories_->setRowCount(0);
    for (const CategoryRows& own : advice.categories) {
        const QList<QStandardItem*> items =
            itemsOf({advice.schema().features[test.feature].categories[own.category], countText(own.rows), own.figure});
        items.front()->setCheckable(true);
        items.front()->setCheckState(test.passes(own.category) ? Qt::Checked : Qt::Unchecked);
        categories_->appendRow(items);
    }
    categoryTable_->setCurrentIndex(categories_->index(current, 0));
    categoryTable_->verticalScrollBar()->setValue(scrolled);
}

} // namespace indt::ui
