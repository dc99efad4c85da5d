#include "base/text.h"
#include "look/widgets.h"
#include "plots/dependence_plot.h"
#include "plots/plot_parts.h"
#include "workflow/explanation_wording.h"

namespace indt::ui {
namespace {

class StepsPlot : public DependencePlot {
public:
    StepsPlot(std::shared_ptr<const ColumnStory> story, Tails tails) : DependencePlot(std::move(story), tails) {
        for (const Trace& trace : traces()) {
            for (const QPointF& corner : cornersOf(trace.curve))
                levels_.take(corner.y());
            if (showsMissing())
                levels_.take(trace.curve.ifMissing);
        }
    }

    double leastHeight() const override { return 210; }
    double figureHeight(double width) const override { return std::max(240.0, 0.55 * width); }

    void paint(QPainter& painter, QSizeF size, const Theme& colours) const override {
        const Layout layout = layoutFor(size);
        const QRectF& plot = layout.plot;
        key(&painter, size.width(), colours);
        paintLevelAxis(painter, layout, size.width(), colours);
        paintTicksBelow(painter, layout.across, plot.adjusted(0, 0, 0, densityHeight), colours);
        paintDensity(painter, layout, colours);
        for (const Trace& trace : traces(colours)) {
            QPolygonF line;
            for (const QPointF& corner : cornersOf(trace.curve))
                line << QPointF(layout.across.placeOf(corner.x()), layout.up.placeOf(corner.y()));
            painter.setPen(trace.pen);
            painter.drawPolyline(thinned(line));
            if (const double y = layout.up.placeOf(trace.curve.ifMissing); showsMissing())
                painter.drawLine(QPointF(layout.missing.left(), y), QPointF(layout.missing.right(), y));
        }
        const std::string beyond =
            density_.outside > 0 ? "; " + percentText(density_.outside) + " of the rows lie beyond" : "";
        paintText(painter, {plot.left(), plot.bottom() + densityHeight + textLine + 2, plot.width(), textLine},
                  shown(labelOfFeature(model_.forest(), story_->dependence.feature) + beyond), colours.text,
                  Qt::AlignHCenter);
    }

    Spot spotAt(QPointF position, QSizeF size) const override {
        const Layout layout = layoutFor(size);
        if (showsMissing() && layout.missing.contains(position))
            return {"Where it is missing: " + levelsText(&StepCurve::ifMissing)};
        if (layout.plot.translated(0, layout.plot.height()).contains(position))
            return {"The bars show where the data's rows lie."};
        if (!layout.plot.contains(position))
            return {};
        const double value = layout.across.valueAt(position.x());
        return {shown("At " + feature_.name + " = " + valueText(value, feature_.style, 4) + ": ") +
                levelsText([&](const StepCurve& curve) { return curve.levelAt(value); })};
    }

    QString description() const override {
        const auto at = [&](double value) {
            return shown(valueText(value, feature_.style, 4) + ": ") +
                   levelsText([&](const StepCurve& curve) { return curve.levelAt(value); });
        };
        return shown(feature_.name) + " from " + at(density_.low) + " to " + at(density_.high);
    }

private:
    static constexpr double densityHeight = 30;

    struct Layout {
        QRectF plot;
        QRectF missing;
        Ruler across;
        Ruler up;
    };

    std::vector<QPointF> cornersOf(const StepCurve& curve) const {
        std::vector<QPointF> corners{{density_.low, curve.levelAt(density_.low)}};
        for (std::size_t at = 0; at < curve.steps.size(); ++at)
            if (const double step = curve.steps[at]; step >= density_.low && step < density_.high)
                corners.insert(corners.end(), {{step, curve.levels[at]}, {step, curve.levels[at + 1]}});
        corners.emplace_back(density_.high, corners.back().y());
        return corners;
    }

    /// Without the corners that lie within a fraction of a dot from the last, of which a large forest has thousands.
    static QPolygonF thinned(const QPolygonF& line) {
        QPolygonF kept{line.front()};
        for (const QPointF& point : line)
            if ((point - kept.back()).manhattanLength() > 0.3)
                kept << point;
        return kept;
    }

    Layout layoutFor(QSizeF size) const {
        const double top = key(nullptr, size.width());
        const double bottom = size.height() - axisHeight - densityHeight;
        const Ruler up = levels_.ruler(bottom, top, 8, outputStyleOf(model_));
        double left = 0;
        for (const auto& [_, text] : up.ticks(45))
            left = std::max(left, widthOfText(text));
        left += textLine + plotMargin + 6;
        const double slot = showsMissing() ? widthOfText("missing") : 0;
        const QRectF missing(size.width() - plotMargin - slot, top, slot, bottom - top);
        const QRectF plot(QPointF(left, top), QPointF(missing.left() - (showsMissing() ? 14 : 0), bottom));
        return {plot, missing, {density_.low, density_.high, plot.left(), plot.right(), feature_.style}, up};
    }

    void paintLevelAxis(QPainter& painter, const Layout& layout, double width, const Theme& colours) const {
        for (const auto& [value, text] : layout.up.ticks(45)) {
            const double y = layout.up.placeOf(value);
            painter.setPen(QPen(mixed(colours.line, colours.canvas, 0.5), 1));
            painter.drawLine(QPointF(layout.plot.left(), y), QPointF(width - plotMargin, y));
            paintText(painter, {0, y - textLine / 2, layout.plot.left() - 4, textLine}, text, colours.faint,
                      Qt::AlignRight);
        }
        painter.save();
        painter.translate(plotMargin / 2, layout.plot.bottom() + densityHeight);
        painter.rotate(-90);
        paintText(painter, {0, 0, layout.plot.height() + densityHeight, textLine}, outputTitle(), colours.text,
                  Qt::AlignHCenter);
        painter.restore();
    }

    void paintDensity(QPainter& painter, const Layout& layout, const Theme& colours) const {
        const double tallest = density_.largest();
        const double floor = layout.plot.bottom() + densityHeight;
        const double width = layout.plot.width() / static_cast<double>(density_.shares.size());
        const auto paintBar = [&](double left, double across, double share) {
            const double height = share > 0 ? std::max(1.5, (densityHeight - 3) * share / tallest) : 0;
            painter.fillRect(QRectF(left + 0.5, floor - height, across - 1, height),
                             mixed(colours.edge, colours.canvas, 0.3));
        };
        for (std::size_t bin = 0; bin < density_.shares.size(); ++bin)
            paintBar(layout.plot.left() + static_cast<double>(bin) * width, width, density_.shares[bin]);
        if (!showsMissing())
            return;
        paintBar(layout.missing.center().x() - 6, 12, density_.missing);
        paintText(painter, {layout.missing.left(), floor + 2, layout.missing.width(), textLine}, "missing",
                  colours.faint);
    }

    void paintSample(QPainter& painter, const Trace& trace, const QRectF& box) const override {
        painter.setPen(trace.pen);
        painter.drawLine(QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()));
    }

    Extent levels_;
};

} // namespace

std::shared_ptr<const Plot> stepsPlot(std::shared_ptr<const ColumnStory> story, Tails tails) {
    return std::make_shared<const StepsPlot>(std::move(story), tails);
}

} // namespace indt::ui
