#include "diagram/pane_painter.h"

#include "base/text.h"
#include "look/widgets.h"

#include <QPainterPath>

#include <map>

namespace indt::ui {
namespace {

using Place = Scene::Place;

constexpr double leastZoomForDetail = 1.3;
constexpr double widestEdge = 11;
constexpr double cornerRadius = 6;

class PanePainter {
public:
    PanePainter(QPainter& painter, const Scene& scene, const Pane& pane, const Theme& colours)
        : painter_(painter), scene_(scene), pair_(scene.pair()), places_(scene.layout().places), pane_(pane),
          colours_(colours), zoom_(std::min(pane.toDevice.m11(), pane.toDevice.m22())),
          exposed_(pane.toDevice.inverted().mapRect(pane.frame) + QMarginsF(45, 25, 45, 25)) {}

    void paint() {
        if (zoom_ < leastZoomForText) {
            paintOutline();
            return;
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setTransform(pane_.toDevice, true);
        for (const Place& place : places_)
            if (edgeIsExposed(place))
                paintEdge(place);
        for (const Place& place : places_)
            if (exposed_.intersects(place.box))
                paintNode(place);
    }

private:
    bool has(const Place& place, Side side) const { return place.node->position[side] != Node::none; }
    bool showsErrors() const { return scene_.showsErrors(pane_.side); }
    bool onPath(const Place& place, Side side) const {
        return pane_.path && isUnder(pane_.path->leaves[side], place.node->index);
    }
    bool edgeIsExposed(const Place& place) const {
        return place.parent != Node::none && exposed_.intersects(place.box | places_[place.parent].box);
    }

    double edgeWidth(const Place& place, Side side) const {
        const double widest = scene_.style().direction == Direction::Compact ? widestEdge / 2 : widestEdge;
        return widest * static_cast<double>(place.node->counts[side].rows) /
               static_cast<double>(std::max<std::size_t>(pair_.rows, 1));
    }

    QColor fillOf(const Place& place) const {
        const Node* node = pair_.nodeOf(*place.node, pane_.side);
        if (node == nullptr)
            return colours_.canvas;
        const ColourBy colourBy = scene_.style().colourBy;
        if (colourBy == ColourBy::Prediction || (colourBy == ColourBy::LeafAnswer && node->isLeaf()))
            return predictionColour(pair_, *node, place.node->counts[pane_.side], colours_);
        return showsErrors() ? colours_.errors[scene_.levelOf(*place.node, pane_.side)] : colours_.card;
    }

    /// From far away: lines and marks in device units, in a few batches, the gravest errors last.
    void paintOutline() {
        QList<QLineF> edges;
        QList<QLineF> lit;
        std::map<std::pair<int, QRgb>, QList<QRect>> marks;
        for (const Place& place : places_) {
            if (!has(place, pane_.side))
                continue;
            const QRectF box = pane_.toDevice.mapRect(place.box);
            if (edgeIsExposed(place))
                (onPath(place, pane_.side) ? lit : edges)
                    << QLineF(pane_.toDevice.map(places_[place.parent].box.center()), box.center());
            if (!exposed_.intersects(place.box))
                continue;
            const int level = showsErrors()
                                  ? std::max(scene_.levelOf(*place.node, pane_.side),
                                             place.collapsed() ? scene_.worstBelow(*place.node, pane_.side) : 0)
                                  : 0;
            const QColor fill = showsErrors() ? colours_.errors[level] : fillOf(place);
            const double least = level > 1 ? 4 : 2;
            QRectF mark(0, 0, std::max(box.width(), least), std::max(box.height(), least));
            mark.moveCenter(box.center());
            marks[{level, (level == 0 ? mixed(fill, colours_.faint, 0.25) : fill).rgb()}] << mark.toRect();
        }
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.setPen(QPen(mixed(colours_.edge, colours_.canvas, 0.3), 0));
        painter_.drawLines(edges);
        for (const auto& [key, boxes] : marks)
            for (const QRect& box : boxes)
                painter_.fillRect(box, QColor(key.second));
        painter_.setPen(QPen(colours_.accent, 2));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawLines(lit);
        if (const Place* place = scene_.layout().find(pane_.selected.value_or(0)))
            painter_.drawRect(pane_.toDevice.mapRect(place->box).adjusted(-3, -3, 3, 3));
    }

    /// Whether the edge to it runs from top to bottom, and not from left to right.
    bool hangsBelow(const Place& place) const {
        const Direction direction = scene_.style().direction;
        return direction == Direction::Down ||
               (direction == Direction::Compact && place.box.left() == places_[place.parent].box.left());
    }

    QPainterPath curveTo(const Place& place) const {
        const QRectF& above = places_[place.parent].box;
        const bool down = hangsBelow(place);
        const QPointF to =
            down ? QPointF(place.box.center().x(), place.box.top()) : QPointF(place.box.left(), place.box.center().y());
        const QPointF from =
            down ? QPointF(above.center().x(), above.bottom()) : QPointF(above.right(), above.center().y());
        const QPointF bend = down ? QPointF(0, (to.y() - from.y()) * 0.7) : QPointF((to.x() - from.x()) * 0.7, 0);
        QPainterPath curve(from);
        curve.cubicTo(from + bend, to - bend, to);
        return curve;
    }

    void paintEdge(const Place& place) {
        const QPainterPath curve = curveTo(place);
        const auto stroke = [&](Side side, const QColor& colour, double least) {
            const double width = std::max(edgeWidth(place, side), least / zoom_);
            const bool unused = place.node->counts[side].rows == 0;
            const double thin = 1.01 / zoom_; // Qt draws a pen of width 0 far faster
            painter_.strokePath(curve, QPen(colour, pane_.interactive && width < thin ? 0 : width,
                                            unused ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
        };
        if (scene_.panes().front() == Reconstructed &&
            (place.node->counts[Original].rows > place.node->counts[Reconstructed].rows || onPath(place, Original)))
            stroke(Original, onPath(place, Original) ? colours_.text : colours_.errors[2],
                   onPath(place, Original) ? 3 : 1);
        if (has(place, pane_.side))
            stroke(pane_.side, onPath(place, pane_.side) ? colours_.accent : colours_.edge,
                   onPath(place, pane_.side) ? 3 : 1);
        const bool isToRead =
            scene_.style().direction == Direction::Compact || scene_.style().colourBy == ColourBy::LeafAnswer;
        if (has(place, pane_.side) && (isToRead || place.parent == 0 || zoom_ >= leastZoomForDetail))
            labelEdge(place, curve);
    }

    void labelEdge(const Place& place, const QPainterPath& curve) {
        const bool yes = place.node->index % 2 == 0;
        QPointF at = curve.currentPosition();
        if (scene_.style().direction == Direction::Down)
            at += QPointF(yes ? -20 : 18, -12);
        else if (scene_.style().direction == Direction::Right)
            at += QPointF(-13, yes ? -9 : 17);
        else if (hangsBelow(place))
            at = curve.pointAtPercent(0) + QPointF(-19, 14);
        else
            at = curve.pointAtPercent(0) + QPointF(18, -6);
        write(yes ? "yes" : "no", scene_.fonts().small, at, colours_.faint);
    }

    /// Centred on a point of the baseline.
    void write(const QString& text, const QFont& font, QPointF at, const QColor& ink) {
        painter_.setFont(font);
        painter_.setPen(ink);
        painter_.drawText(at - QPointF(QFontMetricsF(font).horizontalAdvance(text) / 2, 0), text);
    }

    void paintPill(const QRectF& pill, const QString& text, const QColor& fill, const QColor& outline) {
        painter_.setPen(QPen(outline, 1));
        painter_.setBrush(fill);
        painter_.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
        write(text, scene_.fonts().badge, pill.center() + QPointF(0, 3.5), inkOn(fill));
    }

    void paintBadge(const QString& text, const Place& place, const QColor& fill) {
        const double width = QFontMetricsF(scene_.fonts().badge).horizontalAdvance(text) + 11;
        paintPill({place.box.right() + 3 - width, place.box.top() - 11.5, width, 14}, text, fill, colours_.canvas);
    }

    void paintNode(const Place& place) {
        const Node* node = pair_.nodeOf(*place.node, pane_.side);
        const QRectF& box = place.box;
        const QColor fill = fillOf(place);
        const double radius = node != nullptr && node->isLeaf() ? 2.2 * cornerRadius : cornerRadius;
        const bool selected = pane_.selected == place.node->index;
        if (selected || onPath(place, pane_.side))
            painter_.setPen(QPen(colours_.accent, selected ? 3 : 1.6));
        else
            painter_.setPen(
                QPen(colours_.edge, pane_.interactive ? 0 : 1, node != nullptr ? Qt::SolidLine : Qt::DashLine));
        painter_.setBrush(fill);
        painter_.drawRoundedRect(box, radius, radius);

        if (node == nullptr) {
            paintAbsent(place);
        } else {
            if (place.node->counts[pane_.side].rows == 0)
                paintHatch(painter_, box.adjusted(4, 4, -4, -4), mixed(fill, inkOn(fill), 0.2));
            paintText(place, fill);
            paintBar(place, fill);
        }
        paintHandle(place);
        if (pane_.path && pane_.path->parting == place.node->index)
            paintBadge("the row parts here", place, colours_.accent);
    }

    void paintAbsent(const Place& place) {
        if (pane_.side == Original || pair_.audits[pane_.side])
            return;
        std::vector<NodeLine> lines = scene_.fittedText(*place.node, Original).lines;
        std::erase_if(lines, [](const NodeLine& line) { return line.kind > NodeLine::Kind::Statement; });
        paintLines(lines, place.box, mixed(colours_.faint, colours_.canvas, 0.25));
        paintBadge("missing", place, colours_.faint);
    }

    void paintLines(const std::vector<NodeLine>& lines, const QRectF& box, const QColor& ink) {
        QPointF pen = box.center() + QPointF(0, 8 - static_cast<double>(lines.size()) * nodeLineHeight / 2);
        for (const NodeLine& line : lines) {
            QColor colour = ink;
            colour.setAlphaF(line.kind >= NodeLine::Kind::Rows ? 0.75F : 1);
            write(line.text, scene_.fonts().of(line.kind), pen, colour);
            pen.ry() += nodeLineHeight;
        }
    }

    void paintText(const Place& place, const QColor& fill) {
        const FittedText& text = scene_.fittedText(*place.node, pane_.side);
        std::vector<NodeLine> lines = text.lines;
        if (zoom_ >= leastZoomForDetail && lines.back().kind == NodeLine::Kind::Rows)
            lines.back() = {NodeLine::Kind::Detail, text.detail};
        paintLines(lines, place.box, inkOn(fill));
        if (!text.badge.isEmpty())
            paintBadge(text.badge, place, colours_.text);
    }

    void paintBar(const Place& place, const QColor& fill) {
        const RowCounts& counts = place.node->counts[pane_.side];
        if (counts.rows == 0 ||
            (pair_.schema().boosting && counts.byClass.empty())) // whose leaves are on another scale
            return;
        const QRectF bar(place.box.left() + 12, place.box.bottom() - 6.5, place.box.width() - 24, 4);
        painter_.fillRect(bar, mixed(fill, inkOn(fill), 0.15));
        if (counts.byClass.empty()) {
            const double share = shareOfRange(pair_.schema(), counts.meanTarget());
            painter_.fillRect(QRectF(bar.topLeft(), QSizeF(share * bar.width(), bar.height())), classColour(0));
        }
        double left = bar.left();
        for (std::size_t label = 0; label < counts.byClass.size(); ++label)
            if (const double width = bar.width() * counts.byClass[label] / counts.weight; width > 0) {
                painter_.fillRect(QRectF(left, bar.top(), width, bar.height()), classColour(label));
                left += width;
            }
    }

    void paintHandle(const Place& place) {
        const std::size_t hidden = scene_.nodesBelow(*place.node, pane_.side);
        const QColor fill = showsErrors() ? colours_.errors[scene_.worstBelow(*place.node, pane_.side)] : colours_.card;
        if (place.collapsed() && (hidden > 0 || pane_.side == Reconstructed))
            paintPill(scene_.handleOf(place),
                      hidden > 0 ? "+" + shown(countText(hidden))
                                 : "−" + shown(countText(scene_.nodesBelow(*place.node, Original))),
                      fill, colours_.edge);
        else if (place.left != Node::none && pane_.interactive && pane_.selected == place.node->index)
            paintPill(scene_.handleOf(place), "−", colours_.card, colours_.accent);
    }

    QPainter& painter_;
    const Scene& scene_;
    const TreePair& pair_;
    const std::vector<Place>& places_;
    const Pane& pane_;
    const Theme& colours_;
    double zoom_;
    QRectF exposed_;
};

} // namespace

void paintPane(QPainter& painter, const Scene& scene, const Pane& pane, const Theme& colours) {
    painter.save();
    painter.setClipRect(pane.frame);
    painter.fillRect(pane.frame, colours.canvas);
    PanePainter(painter, scene, pane, colours).paint();
    painter.restore();
}

void paintPaneHeader(QPainter& painter, const Scene& scene, const Pane& pane, const Theme& colours) {
    const QRectF header(pane.frame.left(), pane.frame.top() - paneHeaderHeight, pane.frame.width(), paneHeaderHeight);
    const TreePair& pair = scene.pair();
    const QString title =
        shown(scene.panes().front() == Reconstructed ? pair.titles[Original] + " / " + pair.titles[Reconstructed]
                                                     : pair.titles[pane.side]);
    const QFont bold = diagramFont(13, QFont::Bold);
    const QFont plain = diagramFont(12);
    const double indent = QFontMetricsF(bold).horizontalAdvance(title) + 20;
    painter.fillRect(header, colours.canvas);
    painter.setFont(bold);
    painter.setPen(colours.text);
    painter.drawText(header.topLeft() + QPointF(10, 18), title);
    painter.setFont(plain);
    painter.setPen(colours.faint);
    painter.drawText(
        header.topLeft() + QPointF(indent, 18),
        QFontMetricsF(plain).elidedText(subtitleOf(pair, pane.side), Qt::ElideRight, header.width() - indent - 4));
}

} // namespace indt::ui
