#include "plots/disk_view.h"

#include "diagram/colour_scale.h"
#include "diagram/node_text.h"
#include "implicit/coordinates.h"
#include "look/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <map>

namespace indt::ui {
namespace {

/// The hyperbolic straight line between two points of the disk.
QPolygonF geodesic(QPointF from, QPointF to, int pieces) {
    const HyperbolicPlace::Point a(from.x(), from.y());
    const HyperbolicPlace::Point b(to.x(), to.y());
    const HyperbolicPlace::Point moved = (b - a) / (1.0 - std::conj(a) * b); // with `a` at the centre, it is straight
    QPolygonF line{from};
    for (int piece = 1; piece < pieces; ++piece) {
        const HyperbolicPlace::Point part = moved * (static_cast<double>(piece) / pieces);
        const HyperbolicPlace::Point point = (part + a) / (1.0 + std::conj(a) * part);
        line << QPointF(point.real(), point.imag());
    }
    return line << to;
}

} // namespace

DiskView::DiskView(PairFocus& focus, Projection projection) : focus_(focus), projection_(projection) {
    const bool disk = projection == Projection::Disk;
    named(this, {disk ? "disk" : "unrolledDisk", disk ? "Poincaré disk" : "Unrolled", ""});
    setMinimumSize(120, 90);
    connect(&focus, &PairFocus::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&focus, &PairFocus::pairChanged, this, [this](bool sameSubject) {
        centre_ = sameSubject ? centre_ : 1;
        places_.clear();
        update();
    });
}

const std::vector<QPointF>& DiskView::places() {
    if (!places_.empty() || !focus_.pair())
        return places_;
    const std::vector<NodePair>& nodes = focus_.pair()->comparison.nodes;
    std::vector<HyperbolicPlace> inPlane(nodes.size());
    inPlane.front() = HyperbolicPlace().seenFrom(HyperbolicPlace(centre_));
    double reach = 1;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        for (int child = nodes[at].left; child != Node::none && child <= nodes[at].left + 1; ++child)
            inPlane[child] = inPlane[at].child(nodes[child].index);
        const HyperbolicPlace::Point point =
            projection_ == Projection::Disk ? inPlane[at].inDisk() : inPlane[at].unrolled();
        places_.emplace_back(point.real(), point.imag());
        reach = std::max(reach, std::abs(point));
    }
    for (QPointF& place : places_)
        place /= reach;
    return places_;
}

QRectF DiskView::circle() const {
    const double side = std::min(width(), height()) - 10;
    return {(width() - side) / 2, (height() - side) / 2, side, side};
}

QPointF DiskView::onScreen(QPointF place) const {
    return circle().center() + QPointF(place.x(), -place.y()) * circle().width() / 2;
}

QPointF DiskView::pointOf(NodeIndex index) {
    const TreeComparison& comparison = focus_.pair()->comparison;
    return onScreen(places()[comparison.find(index) - comparison.nodes.data()]);
}

const NodePair* DiskView::nodeAt(QPointF position) {
    const NodePair* nearest = nullptr;
    double reach = 8;
    for (std::size_t at = 0; at < places().size(); ++at)
        if (const double distance = QLineF(position, onScreen(places_[at])).length(); distance < reach) {
            reach = distance;
            nearest = &focus_.pair()->comparison.nodes[at];
        }
    return nearest;
}

bool DiskView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip =
        projection_ == Projection::Disk
            ? "Every edge has the same hyperbolic length, so deep nodes crowd at the rim. Double-click a node to "
              "move it to the centre, and the background to go back."
            : "Each node in its direction, at its true distance from the root. This is what hyperbolic coordinates "
              "are.";
    tip += " Colours are those of “Rows rerouted”.";
    if (const NodePair* node = nodeAt(help->pos()))
        tip = descriptionOf(*focus_.pair(), *node);
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

void DiskView::mousePressEvent(QMouseEvent* event) {
    if (const NodePair* node = nodeAt(event->position()))
        focus_.select(node->index);
}

void DiskView::mouseDoubleClickEvent(QMouseEvent* event) {
    const NodePair* node = projection_ == Projection::Disk ? nodeAt(event->position()) : nullptr;
    centre_ = node != nullptr ? node->index : 1;
    places_.clear();
    update();
}

void DiskView::paintEdges(QPainter& painter) {
    constexpr std::size_t mostEdges = 3'000; // the rest would be a blur
    const std::vector<NodePair>& nodes = focus_.pair()->comparison.nodes;
    painter.setPen(QPen(theme().edge, 0));
    for (std::size_t at = 0, drawn = 0; at < nodes.size() && drawn < mostEdges; ++at)
        for (int child = nodes[at].left; child != Node::none && child <= nodes[at].left + 1; ++child) {
            const double length = QLineF(onScreen(places_[at]), onScreen(places_[child])).length();
            if (length < 1.5)
                continue;
            QPolygonF line =
                geodesic(places_[at], places_[child], projection_ == Projection::Disk && length > 8 ? 8 : 1);
            for (QPointF& point : line)
                point = onScreen(point);
            painter.drawPolyline(line);
            ++drawn;
        }
}

void DiskView::paintNodes(QPainter& painter) {
    const TreePair& pair = *focus_.pair();
    const std::vector<NodePair>& nodes = pair.comparison.nodes;
    // Of the nodes that fall within two pixels, the gravest stands for all. The gravest are also painted last.
    std::map<std::pair<int, int>, std::pair<int, std::size_t>> gravest;
    for (std::size_t at = nodes.size(); at-- > 0;) {
        const QPoint cell = (onScreen(places_[at]) / 2).toPoint();
        const int level = errorLevel(pair, nodes[at], Reconstructed, ColourBy::ReroutedRows);
        if (auto& kept = gravest[{cell.x(), cell.y()}]; level >= kept.first)
            kept = {level, at};
    }
    const double largest = std::clamp(circle().width() / 36, 3.0, 9.0);
    for (int level = 0; level < errorLevels; ++level) {
        painter.setPen(QPen(theme().faint, 0));
        painter.setBrush(pair.kind == PairKind::Alone ? theme().card : theme().errors[level]);
        for (const auto& [cell, kept] : gravest)
            if (const QPointF place = places_[kept.second]; kept.first == level) {
                const double radius = largest * (1 - 0.5 * QPointF::dotProduct(place, place));
                painter.drawEllipse(onScreen(place), radius, radius);
            }
    }
    if (const auto selected = focus_.selected()) {
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(pointOf(*selected), largest + 2, largest + 2);
    }
}

void DiskView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (places().empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(diagramFont(11));
    painter.setPen(theme().faint);
    painter.drawText(QPointF(4, 13), projection_ == Projection::Disk ? "Poincaré" : "Unrolled");
    if (centre_ != 1)
        painter.drawText(QPointF(4, height() - 4), "from node " + QString::number(centre_));
    if (projection_ == Projection::Disk) {
        painter.setPen(theme().line);
        painter.drawEllipse(circle());
    }
    paintEdges(painter);
    paintNodes(painter);
}

} // namespace indt::ui
