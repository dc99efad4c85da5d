#include "plots/network_view.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/legend.h"
#include "look/widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace indt::ui {
namespace {

enum Station : std::size_t { Input, Name, FirstLayer, SecondLayer, Output, Decoded, Truth, Stations };

constexpr std::array stationTitles{"", "Network", "Sine layer 1", "Sine layer 2", "Output", "Decoded", "Original"};
constexpr std::size_t mostUnitsDrawn = 128;

/// A column per station, and below their titles a row per network.
class StationGrid {
public:
    explicit StationGrid(QSizeF size) : laneHeight_(std::min((size.height() - titleHeight - 4) / 3, 96.0)) {
        constexpr std::array<double, Stations> shares{0.15, 0.095, 0.13, 0.13, 0.205, 0.145, 0.145};
        const double width = std::min(size.width(), 1'400.0);
        edges_[0] = (size.width() - width) / 2;
        for (std::size_t station = 0; station < Stations; ++station)
            edges_[station + 1] = edges_[station] + shares[station] * width;
    }

    QRectF column(Station station) const {
        return {edges_[station], 0, edges_[station + 1] - edges_[station], titleHeight + 3 * laneHeight_};
    }
    QRectF title(Station station) const {
        return {column(station).topLeft(), QSizeF(column(station).width(), titleHeight)};
    }
    /// Without the gaps that the lines between stations cross.
    QRectF cell(Station station, Head head) const {
        const double gap = station == Name ? 0 : 10;
        return QRectF(edges_[station], titleHeight + laneHeight_ * static_cast<double>(head), column(station).width(),
                      laneHeight_)
            .adjusted(gap, 3, -gap, -3);
    }

private:
    static constexpr double titleHeight = 20;
    double laneHeight_;
    std::array<double, Stations + 1> edges_{};
};

QPointF leftOf(const QRectF& box) {
    return {box.left(), box.center().y()};
}

QPointF rightOf(const QRectF& box) {
    return {box.right(), box.center().y()};
}

/// From 0 to 1, whatever a diverged network gives.
double withinUnit(double value) {
    return value > 0 ? std::min(value, 1.0) : 0;
}

class FlowPainter {
public:
    FlowPainter(QPainter& painter, const NetworkFlow& flow, QSizeF size)
        : painter_(painter), flow_(flow), grid_(size) {}

    void paint() {
        for (const Station station : {Name, FirstLayer, SecondLayer, Output, Decoded, Truth})
            write(stationTitles[station], grid_.title(station), colours_.faint, diagramFont(11));
        const QRectF coordinate = paintInput();
        for (const Head head : heads) {
            const NetworkFlow::Lane& lane = flow_.lanes[head];
            painter_.setOpacity(lane.decoded.empty() && lane.truth.empty() ? 0.45 : 1);
            paintLane(head, rightOf(coordinate));
            painter_.setOpacity(1);
            paintVerdict(head);
        }
    }

private:
    void write(const QString& text, const QRectF& box, const QColor& ink, const QFont& font) {
        painter_.setFont(font);
        painter_.setPen(ink);
        painter_.drawText(box, Qt::AlignCenter | Qt::TextDontClip,
                          QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, box.width()));
    }

    void paintBox(const QRectF& box, const QColor& fill, const QColor& outline) {
        painter_.setPen(QPen(outline, 1));
        painter_.setBrush(fill);
        painter_.drawRoundedRect(box, 5, 5);
    }

    /// Returns the coordinate's box.
    QRectF paintInput() {
        const QRectF cell = grid_.cell(Input, ThresholdHead).adjusted(0, 0, -14, 0);
        const QRectF box(cell.left(), cell.center().y() - 14, cell.width(), 28);
        write("Node " + QString::number(flow_.index), box.translated(0, -40), colours_.text,
              diagramFont(13, QFont::Bold));
        write("coordinate", box.translated(0, -23), colours_.faint, diagramFont(11));
        paintBox(box, colours_.card, colours_.edge);
        const bool isShort = flow_.coordinate.size() <= 9;
        QFont digits = diagramFont(isShort ? 14 : 11, QFont::Bold);
        digits.setLetterSpacing(QFont::AbsoluteSpacing, isShort ? 2 : 0);
        write(shown(flow_.coordinate), box.adjusted(2, 0, -2, 0), colours_.text, digits);
        painter_.setFont(diagramFont(11));
        painter_.setPen(colours_.faint);
        painter_.drawText(QRectF(box.left() - 8, box.bottom() + 4, box.width() + 16, 90),
                          Qt::AlignHCenter | Qt::TextWordWrap, shown(joined(flow_.remarks, " ")));
        return box;
    }

    void paintLane(Head head, QPointF source) {
        const NetworkFlow::Lane& lane = flow_.lanes[head];
        const QColor colour = colours_.curves[head];
        const QRectF room = grid_.cell(Name, head);
        const QRectF name(room.left(), room.center().y() - 11, room.width() - 10, 22);
        QPainterPath way(source);
        way.cubicTo(source + QPointF(16, 0), leftOf(name) - QPointF(16, 0), leftOf(name));
        painter_.strokePath(way, QPen(colour, 1.5));
        paintBox(name, colour, colour);
        write(headNames[head], name.adjusted(1, 0, -1, 0), inkOn(colour), diagramFont(11, QFont::Bold));

        QRectF before = name;
        for (const Station station : {FirstLayer, SecondLayer, Output}) {
            const QRectF box = grid_.cell(station, head);
            paintLinks(before, box, colour);
            paintBox(box, colours_.card, mixed(colour, colours_.card, 0.5));
            if (station != Output)
                paintUnits(lane.trace.layers[station - FirstLayer], box.adjusted(3, 2, -3, -2), colour);
            before = box;
        }
        const QRectF inner = before.adjusted(6, 3, -6, -1);
        const QRectF plot = inner.adjusted(0, 0, 0, -15);
        switch (lane.answer) {
        case NetworkFlow::Answer::Number: paintNumber(lane, plot, colour); break;
        case NetworkFlow::Answer::Choice: paintChoices(lane, plot, colour); break;
        case NetworkFlow::Answer::Bits: paintBits(lane, plot, colour); break;
        }
        write(shown(lane.reading), {plot.bottomLeft(), inner.bottomRight()}, colours_.text, diagramFont(11));
    }

    /// A few lines stand for the weights from every unit to every unit.
    void paintLinks(const QRectF& from, const QRectF& to, const QColor& colour) {
        painter_.setPen(QPen(mixed(colour, colours_.canvas, 0.55), 0));
        for (const double start : {-0.35, 0.0, 0.35})
            for (const double end : {-0.35, 0.0, 0.35})
                painter_.drawLine(rightOf(from) + QPointF(0, start * from.height()),
                                  leftOf(to) + QPointF(0, end * to.height()));
    }

    /// A disc for a positive activation and a ring for a negative one, with its size as the area.
    void paintUnits(const siren::Doubles& activations, const QRectF& area, const QColor& colour) {
        const auto count = static_cast<int>(std::min(activations.size(), mostUnitsDrawn));
        const int rows = count > 64 ? 8 : count > 16 ? 4 : std::min(count, 2);
        const int columns = (count + rows - 1) / rows;
        const QSizeF pitch(area.width() / columns, area.height() / rows);
        for (int unit = 0; unit < count; ++unit) {
            const auto [column, row] = std::div(unit, rows);
            const double activation = activations[unit];
            const double radius =
                0.44 * std::min(pitch.width(), pitch.height()) * std::sqrt(withinUnit(std::abs(activation)));
            painter_.setPen(activation < 0 ? QPen(colour, 1) : Qt::NoPen);
            painter_.setBrush(activation < 0 ? Qt::NoBrush : QBrush(colour));
            painter_.drawEllipse(area.topLeft() + QPointF((column + 0.5) * pitch.width(), (row + 0.5) * pitch.height()),
                                 radius, radius);
        }
    }

    /// A bar per choice, as a share of the leading one, and a frame where it should reach.
    void paintChoices(const NetworkFlow::Lane& lane, const QRectF& area, const QColor& colour) {
        const siren::Doubles& outputs = lane.trace.outputs;
        const double pitch = area.width() / static_cast<double>(outputs.size());
        const double leading = std::ranges::max(outputs);
        const double leadingWanted = lane.wanted.empty() ? 1 : std::ranges::max(lane.wanted);
        const auto barOf = [&](std::size_t at, double share) {
            const double width = std::clamp(pitch - 2, 1.5, 22.0);
            const double height = std::max(withinUnit(share) * area.height(), 1.0);
            return QRectF(area.left() + (static_cast<double>(at) + 0.5) * pitch - width / 2, area.bottom() - height,
                          width, height);
        };
        for (std::size_t at = 0; at < outputs.size(); ++at)
            painter_.fillRect(barOf(at, outputs[at] / leading), colour);
        painter_.setPen(QPen(colours_.text, 1));
        painter_.setBrush(Qt::NoBrush);
        for (std::size_t at = 0; at < lane.wanted.size(); ++at)
            if (lane.wanted[at] > 0)
                painter_.drawRect(barOf(at, lane.wanted[at] / leadingWanted));
    }

    /// A bar per bit, up for 1 and down for 0, and a frame that it should fill.
    void paintBits(const NetworkFlow::Lane& lane, const QRectF& area, const QColor& colour) {
        const siren::Doubles& outputs = lane.trace.outputs;
        const auto barOf = [&](std::size_t at, double output) {
            const double pitch = area.width() / static_cast<double>(outputs.size());
            const double width = std::clamp(pitch - 3, 1.5, 22.0);
            const double height = withinUnit(std::abs(output)) * area.height() / 2;
            return QRectF(area.left() + (static_cast<double>(at) + 0.5) * pitch - width / 2,
                          area.center().y() - (output > 0 ? height : 0), width, height);
        };
        painter_.setPen(QPen(colours_.edge, 1));
        painter_.drawLine(leftOf(area), rightOf(area));
        for (std::size_t at = 0; at < outputs.size(); ++at)
            painter_.fillRect(barOf(at, outputs[at]), colour);
        painter_.setPen(QPen(colours_.text, 1));
        painter_.setBrush(Qt::NoBrush);
        for (std::size_t at = 0; at < lane.wanted.size(); ++at)
            painter_.drawRect(barOf(at, lane.wanted[at]));
    }

    /// A dot on a line, and a ring where it should lie.
    void paintNumber(const NetworkFlow::Lane& lane, const QRectF& area, const QColor& colour) {
        const double reach = std::max(1.0, lane.wanted.empty() ? 0 : std::ceil(std::abs(lane.wanted[0])));
        const auto pointOf = [&](double value) {
            return leftOf(area) + QPointF(5 + (area.width() - 10) * withinUnit((value / reach + 1) / 2), 0);
        };
        painter_.setPen(QPen(colours_.edge, 1));
        painter_.drawLine(pointOf(-reach), pointOf(reach));
        for (const double tick : {-reach, 0.0, reach})
            painter_.drawLine(pointOf(tick) - QPointF(0, 3), pointOf(tick) + QPointF(0, 3));
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        painter_.drawEllipse(pointOf(lane.trace.outputs[0]), 4, 4);
        painter_.setPen(QPen(colours_.text, 1));
        painter_.setBrush(Qt::NoBrush);
        if (!lane.wanted.empty())
            painter_.drawEllipse(pointOf(lane.wanted[0]), 6, 6);
    }

    void paintVerdict(Head head) {
        const NetworkFlow::Lane& lane = flow_.lanes[head];
        const QRectF decoded = grid_.cell(Decoded, head);
        const QRectF truth = grid_.cell(Truth, head);
        if (lane.decoded.empty() && lane.truth.empty()) {
            write(head == LeafHead ? "A split has no answer." : "A leaf has no threshold.", decoded | truth,
                  colours_.faint, diagramFont(11));
            return;
        }
        const QPointF tip = leftOf(decoded) - QPointF(2, 0);
        painter_.setPen(QPen(colours_.curves[head], 1.5));
        painter_.drawLines(QList<QLineF>{
            {rightOf(grid_.cell(Output, head)), tip}, {tip, tip + QPointF(-5, -4)}, {tip, tip + QPointF(-5, 4)}});
        paintPart(lane.decoded, decoded, colours_.errors[lane.right ? 0 : 2]);
        paintPart(lane.truth, truth, colours_.card);
        write(lane.right ? "=" : "≠", {decoded.topRight(), truth.bottomLeft()}, colours_.text,
              diagramFont(15, QFont::Bold));
    }

    void paintPart(const std::string& part, const QRectF& cell, const QColor& fill) {
        const double spare = std::max(cell.height() - 44, 0.0) / 2;
        const QRectF box = cell.adjusted(0, spare, 0, -spare);
        paintBox(box, fill, colours_.edge);
        const QFont font = diagramFont(12, part.empty() ? QFont::Normal : QFont::Bold);
        const QRectF inner = box.adjusted(3, 0, -3, 0);
        painter_.setFont(font);
        painter_.setPen(inkOn(fill));
        QTextOption centred(Qt::AlignCenter);
        centred.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        painter_.drawText(
            inner,
            QFontMetricsF(font).elidedText(part.empty() ? "none" : shown(part), Qt::ElideMiddle, 1.7 * inner.width()),
            centred);
    }

    QPainter& painter_;
    const NetworkFlow& flow_;
    StationGrid grid_;
    const Theme& colours_ = theme();
};

const char* meaningOf(NetworkFlow::Answer answer) {
    switch (answer) {
    case NetworkFlow::Answer::Choice:
        return "A bar stands for each choice, and the tallest wins. The frame marks the right one.";
    case NetworkFlow::Answer::Bits:
        return "A bar stands for each bit of the word: up for 1, and down for 0. The frames mark the right sides.";
    case NetworkFlow::Answer::Number: break;
    }
    return "The dot is the output, and the ring is where it should be. Decoding turns it into the data's units.";
}

QString laneInWords(const NetworkFlow::Lane& lane, Head head) {
    const auto part = [](const std::string& text) { return text.empty() ? "none" : text; };
    return shown(capitalised(headNames[head]) + " network: " + lane.reading + ". Decoded: " + part(lane.decoded) +
                 ". Original: " + part(lane.truth) + ".");
}

} // namespace

NetworkView::NetworkView() {
    named(this, {"network", "The selected node's way through the networks", ""});
    setMinimumHeight(132);
    explainOnHover(*this, [this](QPoint position) { return meaningAt(position); });
}

void NetworkView::setDetails(std::shared_ptr<const NodeDetails> details) {
    details_ = std::move(details);
    QStringList lines;
    if (flow() != nullptr) {
        lines << shown("Node " + std::to_string(flow()->index) + " has the coordinate " + flow()->coordinate + ".");
        for (const Head head : heads)
            lines << laneInWords(flow()->lanes[head], head);
    }
    setAccessibleDescription(lines.join('\n'));
    update();
}

QString NetworkView::meaningAt(QPoint position) const {
    if (flow() == nullptr)
        return {};
    const StationGrid grid(size());
    const auto isAt = [&](Station station) { return grid.column(station).contains(position); };
    Head head = FeatureHead;
    for (const Head later : {ThresholdHead, LeafHead})
        if (position.y() >= grid.cell(Name, later).top())
            head = later;
    const NetworkFlow::Lane& lane = flow()->lanes[head];
    if (isAt(Input))
        return shown(flow()->coordinate) + "\n\n" + explanationOf("coordinate " + shown(joined(flow()->remarks, " ")));
    if (isAt(Name))
        return explanationOf(QString(headNames[head]) + " network");
    if (const std::size_t units = lane.trace.layers[0].size(); isAt(FirstLayer) || isAt(SecondLayer))
        return explanationOf("sine layer") +
               shown(" A disc is positive and a ring negative. This layer has " + counted(units, "unit") +
                     (units > mostUnitsDrawn ? ", of which the first " + countText(mostUnitsDrawn) + " are drawn."
                                             : "."));
    if (!isAt(Output))
        return laneInWords(lane, head);
    return laneInWords(lane, head) + "\n\n" + meaningOf(lane.answer);
}

void NetworkView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    if (flow() != nullptr) {
        FlowPainter(painter, *flow(), size()).paint();
        return;
    }
    const bool unfitted = !details_ || details_->pair->kind == PairKind::Alone;
    painter.setPen(theme().faint);
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     unfitted
                         ? "Once networks are fitted, the selected node's way through them is drawn here."
                         : "These two trees have no networks to draw. Show a fitted tree beside its reconstruction.");
}

} // namespace indt::ui
