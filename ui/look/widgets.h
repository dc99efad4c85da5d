#pragma once

#include "base/report.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QStandardItem>
#include <QTableView>

#include <string_view>

namespace indt::ui {

/// The engine's text, on one line.
QString shown(std::string_view text);
/// A tooltip that shows the text as it is. Qt would take `<b>` in a column's name for markup.
QString plainTip(const QString& text);

enum class Role { Plain, Title, Heading, Hint, Warning, Failure, Card, Lesson };
void setRole(QWidget& widget, Role role);

/// How a control is known to code, to a screen reader, and under the pointer.
struct Naming {
    const char* id;
    QString label;
    QString tip;
};

template <class Widget>
Widget* named(Widget* widget, const Naming& naming) {
    widget->setObjectName(naming.id);
    widget->setAccessibleName(naming.label);
    widget->setToolTip(plainTip(naming.tip));
    return widget;
}

/// A label that never takes its text for markup, and explains its terms on hover.
QLabel* makeLabel(const QString& text = {}, Role role = Role::Plain);
/// The same, wrapping and selectable.
QLabel* makeParagraph(const char* id, Role role = Role::Plain);
/// Hides the label while there is nothing to say.
void say(QLabel& label, const QString& text);

enum class Emphasis { Normal, Primary, Link };
QPushButton* makeButton(const Naming& naming, Emphasis emphasis = Emphasis::Normal);
/// It is enabled while the action is, and has its tooltip.
QPushButton* buttonFor(const char* id, const QString& label, QAction* action, Emphasis emphasis = Emphasis::Normal);
/// A framed column of widgets under a heading, with one more in the heading's corner.
QFrame* cardOf(QLabel* heading, QWidget* corner, std::initializer_list<QWidget*> widgets);
/// A link that shows and hides more options, which start hidden.
QPushButton* disclosureFor(const char* id, QWidget* options, const QString& label = "More options");
/// Cancel, which closes the dialog, and the button that goes on to choose a file.
QDialogButtonBox* makeFileButtons(QDialog* dialog, const QString& label);
QComboBox* makeCombo(const Naming& naming, const QStringList& items);
QSpinBox* makeSpin(const Naming& naming, int least, int most, int value);
/// One that takes the width that it is given, however long its items are.
QComboBox* makeNarrowCombo(const Naming& naming);
/// A view's height in pixels must fit an int.
constexpr std::size_t mostTableRows = 50'000'000;
/// A read-only table with rows of one height, which is what lets it scroll through millions.
QTableView* makeTable(const Naming& naming, QAbstractItemModel* model);
void fitColumns(QTableView& view);
/// Cells that cannot be edited. Those from `firstNumber` on stand to the right, and a text's tooltip has it whole.
QList<QStandardItem*> tableRowOf(const std::vector<std::string>& cells, qsizetype firstNumber);
QScrollArea* scrolling(QWidget* content);
/// As much of the wanted size as fits the window's screen, title bar included.
QSize sizeOnScreen(const QWidget& window, QSize wanted);

/// A row or column without margins. A null widget is a stretch.
QHBoxLayout* inRow(std::initializer_list<QWidget*> widgets);
QVBoxLayout* inColumn(std::initializer_list<QWidget*> widgets);
QWidget* holding(QLayout* layout);

/// Rich text for a table whose first row and column are headings. The cells are escaped.
QString tableMarkup(const QList<QStringList>& rows);
/// The same for a workflow's table, with a capital at the start of each row.
QString tableMarkup(const TextTable& table);

} // namespace indt::ui
