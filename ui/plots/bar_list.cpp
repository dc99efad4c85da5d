#include "plots/bar_list.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/legend.h"
#include "look/widgets.h"

#include <QPainter>

namespace indt::ui {
namespace {

constexpr int barPitch = 19;

} // namespace

BarList::BarList(const char* id, const QString& title) {
    named(this, {id, title, ""});
    setMinimumWidth(150);
    explainOnHover(*this, [this](QPoint at) { return at.y() < barPitch ? explanationOf(accessibleName()) : ""; });
}

void BarList::setShares(std::vector<NamedShare> shares) {
    shares_ = std::move(shares);
    QStringList lines;
    for (const NamedShare& share : shares_)
        lines << shown(share.name + ": " + percentText(share.share));
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainTip(accessibleDescription()));
    setFixedHeight(barPitch * (static_cast<int>(shares_.size()) + 1) + 2);
    setVisible(!shares_.empty());
    update();
}

void BarList::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QRectF line(0, 0, width(), barPitch - 2);
    painter.setPen(theme().text);
    painter.setFont(diagramFont(12, QFont::Bold));
    painter.drawText(line, Qt::AlignVCenter, accessibleName());
    painter.setFont(diagramFont(11));
    for (const NamedShare& share : shares_) {
        line.translate(0, barPitch);
        painter.fillRect(line, mixed(theme().line, theme().card, 0.7));
        painter.fillRect(QRectF(line.topLeft(), QSizeF(line.width() * share.share, line.height())),
                         mixed(theme().accent, theme().card, 0.65));
        const QRectF inner = line.adjusted(4, 0, -4, 0);
        painter.drawText(inner, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(shown(share.name), Qt::ElideMiddle, width() - 56));
        painter.drawText(inner, Qt::AlignVCenter | Qt::AlignRight, shown(percentText(share.share)));
    }
}

} // namespace indt::ui
