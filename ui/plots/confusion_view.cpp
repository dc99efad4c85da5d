#include "plots/confusion_view.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/legend.h"
#include "look/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <numeric>

namespace indt::ui {
namespace {

constexpr double nameWidth = 84;
constexpr double matrixTop = 38;

double rowHeightFor(std::size_t classes) {
    return classes > 12 ? 11 : 19;
}

} // namespace

ConfusionView::ConfusionView(const char* id, const QString& title) {
    named(this, {id, title, ""});
}

void ConfusionView::setMatrix(std::vector<std::string> classes, std::vector<double> counts, const char* rowNoun) {
    constexpr std::size_t mostClasses = 40;
    rowNoun_ = rowNoun;
    counts_ = std::move(counts);
    classes_ = std::move(classes);
    if (counts_.empty() || classes_.size() > mostClasses)
        classes_.clear();
    setVisible(!classes_.empty());
    setFixedHeight(static_cast<int>(matrixTop + rowHeightFor(classes_.size()) * static_cast<double>(classes_.size())) +
                   4);
    update();
}

QRectF ConfusionView::cellAt(std::size_t truth, std::size_t predicted) const {
    const QSizeF size((width() - nameWidth) / static_cast<double>(classes_.size()), rowHeightFor(classes_.size()));
    return {QPointF(nameWidth + size.width() * static_cast<double>(predicted),
                    matrixTop + size.height() * static_cast<double>(truth)),
            size};
}

bool ConfusionView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::size_t size = classes_.size();
    QString tip = explanationOf("confusion");
    for (std::size_t cell = 0; cell < size * size; ++cell)
        if (cellAt(cell / size, cell % size).contains(help->pos()))
            tip = shown(weightText(counts_[cell]) + " " + rowNoun_ + (counts_[cell] == 1 ? "" : "s") + " of " +
                        classes_[cell / size] + " predicted as " + classes_[cell % size]);
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

void ConfusionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(theme().text);
    painter.setFont(diagramFont(12, QFont::Bold));
    painter.drawText(QPointF(0, 14), accessibleName());
    const std::size_t size = classes_.size();
    painter.setFont(diagramFont(size > 12 ? 9 : 11));
    const auto write = [&](const QRectF& room, Qt::Alignment alignment, const std::string& text, const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(room, (alignment | Qt::AlignVCenter).toInt(),
                         painter.fontMetrics().elidedText(shown(text), Qt::ElideRight, static_cast<int>(room.width())));
    };
    write({0, matrixTop - 18, nameWidth, 18}, Qt::AlignLeft, "true ↓  said →", theme().faint);
    for (std::size_t truth = 0; truth < size; ++truth) {
        const QRectF diagonal = cellAt(truth, truth);
        write({0, diagonal.top(), nameWidth - 5, diagonal.height()}, Qt::AlignRight, classes_[truth], theme().text);
        write({diagonal.left(), matrixTop - 18, diagonal.width(), 18}, Qt::AlignHCenter, classes_[truth], theme().text);
        const double* row = &counts_[truth * size];
        const double total = std::accumulate(row, row + size, std::numeric_limits<double>::min());
        for (std::size_t predicted = 0; predicted < size; ++predicted) {
            const QRectF cell = cellAt(truth, predicted).adjusted(0, 0, -1, -1);
            const QColor fill = mixed(theme().canvas, theme().accent, std::sqrt(row[predicted] / total));
            painter.fillRect(cell, fill);
            if (size <= 12)
                write(cell, Qt::AlignHCenter, weightText(row[predicted]),
                      row[predicted] > 0 ? inkOn(fill) : theme().edge);
        }
    }
}

} // namespace indt::ui
