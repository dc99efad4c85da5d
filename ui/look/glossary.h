#pragma once

#include <QWidget>

#include <functional>

namespace indt::ui {

/// A paragraph for each term of the manual's Terms page that the text uses. Empty if it uses none.
QString explanationOf(const QString& text);

/// Gives the widget a tooltip that depends on where it is pointed at. Where that is empty, it keeps its own.
void explainOnHover(QWidget& widget, std::function<QString(QPoint)> explanationAt);

} // namespace indt::ui
