#include "look/widgets.h"

#include "base/text.h"
#include "look/glossary.h"

#include <QAction>
#include <QHeaderView>
#include <QScreen>
#include <QStyle>

namespace indt::ui {
namespace {

template <class Layout>
Layout* filled(std::initializer_list<QWidget*> widgets) {
    auto* layout = new Layout;
    layout->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : widgets)
        if (widget != nullptr)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    return layout;
}

} // namespace

QString shown(std::string_view text) {
    constexpr std::size_t longest = 4'000; // a cell may hold a megabyte
    return QString::fromStdString(singleLine(shortened(text, longest)));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

void setRole(QWidget& widget, Role role) {
    widget.setProperty("role", std::array{"", "title", "heading", "hint", "warning", "failure", "card",
                                          "lesson"}[static_cast<std::size_t>(role)]);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

QLabel* makeLabel(const QString& text, Role role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(*label, role);
    explainOnHover(*label, [label](QPoint) { return label->toolTip().isEmpty() ? explanationOf(label->text()) : ""; });
    return label;
}

QLabel* makeParagraph(const char* id, Role role) {
    QLabel* label = makeLabel({}, role);
    label->setObjectName(id);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(40); // or one long word would widen the window
    return label;
}

void say(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

QPushButton* makeButton(const Naming& naming, Emphasis emphasis) {
    QPushButton* button = named(new QPushButton(naming.label), naming);
    button->setProperty("primary", emphasis == Emphasis::Primary);
    button->setAutoDefault(true); // so that Enter presses it, as Space does
    button->setFlat(emphasis == Emphasis::Link);
    if (emphasis == Emphasis::Link)
        button->setCursor(Qt::PointingHandCursor);
    return button;
}

QPushButton* buttonFor(const char* id, const QString& label, QAction* action, Emphasis emphasis) {
    QPushButton* button = makeButton({id, label, {}}, emphasis);
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QFrame* cardOf(QLabel* heading, QWidget* corner, std::initializer_list<QWidget*> widgets) {
    auto* card = new QFrame;
    setRole(*card, Role::Card);
    QVBoxLayout* column = inColumn(widgets);
    column->insertLayout(0, inRow({heading, nullptr, corner}));
    column->setContentsMargins(10, 6, 10, 8);
    column->setSpacing(5);
    card->setLayout(column);
    return card;
}

QPushButton* disclosureFor(const char* id, QWidget* options, const QString& label) {
    QPushButton* button = makeButton({id, label, "Show or hide the other options."}, Emphasis::Link);
    button->setCheckable(true);
    options->hide();
    QObject::connect(button, &QPushButton::toggled, options, [button, options, label](bool open) {
        options->setVisible(open);
        button->setText(open ? "Fewer options" : label);
    });
    return button;
}

QDialogButtonBox* makeFileButtons(QDialog* dialog, const QString& label) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makeButton({"chooseFile", label, "Choose the file to write."}, Emphasis::Primary),
                       QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QComboBox* makeCombo(const Naming& naming, const QStringList& items) {
    QComboBox* combo = named(new QComboBox, naming);
    combo->addItems(items);
    return combo;
}

QComboBox* makeNarrowCombo(const Naming& naming) {
    QComboBox* combo = makeCombo(naming, {});
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return combo;
}

QSpinBox* makeSpin(const Naming& naming, int least, int most, int value) {
    QSpinBox* spin = named(new QSpinBox, naming);
    spin->setRange(least, most);
    spin->setValue(value);
    return spin;
}

QTableView* makeTable(const Naming& naming, QAbstractItemModel* model) {
    QTableView* table = named(new QTableView, naming);
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setAlternatingRowColors(true);
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    table->setShowGrid(false);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setMaximumSectionSize(320);
    table->horizontalHeader()->setResizeContentsPrecision(20);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 7);
    return table;
}

void fitColumns(QTableView& view) {
    constexpr int mostMeasured = 60; // it takes a while, so a very wide table keeps the default for the rest
    for (int column = 0; column < std::min(view.model()->columnCount(), mostMeasured); ++column) {
        view.resizeColumnToContents(column);
        view.setColumnWidth(column, view.columnWidth(column) + 16);
    }
}

QList<QStandardItem*> tableRowOf(const std::vector<std::string>& cells, qsizetype firstNumber) {
    QList<QStandardItem*> row;
    for (const std::string& cell : cells) {
        auto* item = new QStandardItem(shown(cell));
        item->setEditable(false);
        if (row.size() < firstNumber)
            item->setToolTip(plainTip(item->text()));
        else
            item->setTextAlignment(Qt::AlignVCenter | Qt::AlignRight);
        row << item;
    }
    return row;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QSize sizeOnScreen(const QWidget& window, QSize wanted) {
    constexpr QSize frame(4, 32); // which is not known before the window is shown
    return wanted.boundedTo(window.screen()->availableSize() - frame);
}

QHBoxLayout* inRow(std::initializer_list<QWidget*> widgets) {
    return filled<QHBoxLayout>(widgets);
}

QVBoxLayout* inColumn(std::initializer_list<QWidget*> widgets) {
    return filled<QVBoxLayout>(widgets);
}

QWidget* holding(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QString tableMarkup(const QList<QStringList>& rows) {
    QString markup = "<table cellspacing=0 cellpadding=2>";
    for (qsizetype row = 0; row < rows.size(); ++row) {
        markup += "<tr>";
        for (qsizetype column = 0; column < rows[row].size(); ++column) {
            const QString cell = rows[row][column].toHtmlEscaped();
            markup += (column == 0 ? "<td>" : "<td align=right style='padding-left:14px'>") +
                      (row == 0 ? "<i>" + cell + "</i>" : cell) + "</td>";
        }
        markup += "</tr>";
    }
    return markup + "</table>";
}

QString tableMarkup(const TextTable& table) {
    QList<QStringList> rows;
    for (const std::vector<std::string>& cells : table) {
        QStringList& row = rows.emplace_back();
        for (const std::string& cell : cells)
            row << shown(row.isEmpty() ? capitalised(cell) : cell);
    }
    return tableMarkup(rows);
}

} // namespace indt::ui
