#include "plots/swarm_plot.h"

#include "base/text.h"
#include "look/widgets.h"
#include "plots/plot_parts.h"
#include "workflow/explanation_wording.h"

namespace indt::ui {
namespace {

class SwarmPlot : public Plot {
public:
    SwarmPlot(std::shared_ptr<const Swarm> swarm, std::optional<std::size_t> chosen)
        : swarm_(std::move(swarm)), effects_(*swarm_->effects), model_(*effects_.model), chosen_(chosen) {
        extent_.take(0);
        for (const SideEffects& side : effects_.sides)
            for (const Swarm::Line& line : swarm_->lines)
                for (std::size_t at = 0; at < effects_.rows.size(); ++at)
                    extent_.take(side.explanation.of(at)[line.feature]);
    }

    double leastHeight() const override { return heightAt(17); }
    double figureHeight(double /*width*/) const override { return heightAt(22); }

    void paint(QPainter& painter, QSizeF size, const Theme& colours) const override {
        const Layout layout = layoutFor(size);
        const AxisUnit unit = axisUnit();
        paintKey(painter, size.width(), colours);
        for (std::size_t at = 0; at < swarm_->lines.size(); ++at)
            paintMargins(painter, at, layout, size.width(), colours);
        const QRectF head(layout.plot.left(), layout.plot.top() - textLine,
                          size.width() - layout.plot.left() - plotMargin, textLine);
        paintText(painter, head, hasTwoSides() ? "differ by" : "mean size", colours.faint, Qt::AlignRight);
        for (std::size_t side = 0; side < layout.panels.size(); ++side) {
            const QRectF& panel = layout.panels[side];
            const Ruler ruler = rulerIn(panel);
            paintTicksBelow(painter, {ruler.low / unit.size, ruler.high / unit.size, ruler.from, ruler.to}, panel,
                            colours);
            painter.drawLine(QPointF(ruler.placeOf(0), panel.top()), QPointF(ruler.placeOf(0), panel.bottom()));
            if (hasTwoSides())
                paintSideTitle(painter, effects_.sides[side].side, panel, colours);
            for (std::size_t at = 0; at < swarm_->lines.size(); ++at)
                for (const Dot& dot : dotsOf(at, side, layout))
                    paintDot(painter, dot.centre, swarm_->lines[at].shades[dot.place], featureAt(at).kind, colours);
        }
        const std::size_t left = effects_.ranking.size() - swarm_->lines.size();
        paintText(painter, {plotMargin, layout.plot.bottom() + textLine + 2, size.width() - 2 * plotMargin, textLine},
                  shown("contribution to " + describeOutput(model_, effects_.label) + unit.words +
                        (left > 0 ? " (" + counted(left, "lesser column") + " not shown)" : "")),
                  colours.text, Qt::AlignHCenter);
    }

    Spot spotAt(QPointF position, QSizeF size) const override {
        const Layout layout = layoutFor(size);
        const double number = std::floor((position.y() - layout.plot.top()) / layout.pitch);
        if (number < 0 || number >= static_cast<double>(swarm_->lines.size()))
            return {};
        const auto at = static_cast<std::size_t>(number);
        const std::size_t feature = swarm_->lines[at].feature;
        const std::string derivation = describeDerivation(model_.forest(), feature);
        Spot spot{lineFor(at) + (derivation.empty() ? "" : "\nThis is " + shown(derivation) + ".") +
                      "\nClick for its partial dependence, and the nodes that test it.",
                  feature};
        double nearest = 2 * dotRadius;
        for (std::size_t side = 0; side < layout.panels.size(); ++side)
            for (const Dot& dot : dotsOf(at, side, layout))
                if (const double distance = QLineF(dot.centre, position).length(); distance < nearest) {
                    nearest = distance;
                    spot = {tipOnRow(dot.place, feature, side), feature, effects_.rows[dot.place]};
                }
        return spot;
    }

    QString description() const override {
        QStringList lines;
        for (std::size_t at = 0; at < swarm_->lines.size(); ++at)
            lines << lineFor(at);
        return lines.join('\n');
    }

private:
    static constexpr double dotRadius = 2;
    static constexpr double top = plotMargin + 2 * textLine;
    static constexpr double sizesWidth = 62;

    struct Layout {
        QRectF plot;
        std::vector<QRectF> panels;
        double pitch = 0;
    };

    struct Dot {
        QPointF centre;
        std::size_t place = 0; ///< among the drawn rows
    };

    struct AxisUnit {
        double size = 1;
        const char* words = "";
    };

    AxisUnit axisUnit() const {
        if (!outputStyleOf(model_).isTime())
            return {};
        for (const AxisUnit& unit : {AxisUnit{secondsPerDay, ", in days"}, {3'600, ", in hours"}, {60, ", in minutes"}})
            if (extent_.high - extent_.low >= 3 * unit.size)
                return unit;
        return {1, ", in seconds"};
    }

    bool hasTwoSides() const { return effects_.sides.size() == 2; }
    const Feature& featureAt(std::size_t line) const { return model_.schema().features[swarm_->lines[line].feature]; }
    QString nameAt(std::size_t line) const {
        return shown(labelOfFeature(model_.forest(), swarm_->lines[line].feature));
    }
    double heightAt(double pitch) const { return top + static_cast<double>(swarm_->lines.size()) * pitch + axisHeight; }
    Ruler rulerIn(const QRectF& panel) const { return extent_.ruler(panel.left(), panel.right(), 6); }
    /// What stands at the end of each line: where there are two models, how far they are apart.
    const std::vector<double>& sizes() const { return hasTwoSides() ? effects_.meanGaps : effects_.sides[0].meanSizes; }

    std::string textAmong(const std::vector<double>& sizes, std::size_t feature) const {
        return sizeText(model_, sizes[feature], std::ranges::max(sizes));
    }

    QString lineFor(std::size_t line) const {
        const std::size_t feature = swarm_->lines[line].feature;
        std::string text = featureAt(line).name + ": mean size " + textAmong(effects_.sides[0].meanSizes, feature);
        if (hasTwoSides())
            text += ", and in the reconstruction " + textAmong(effects_.sides[1].meanSizes, feature) +
                    ". They differ by " + textAmong(effects_.meanGaps, feature) + " on average.";
        return shown(text);
    }

    QString tipOnRow(std::size_t place, std::size_t feature, std::size_t side) const {
        const TrainedForest& forest = model_.forest();
        const Feature& column = forest.schema.features[feature];
        const Row row = effects_.rows[place];
        const double amount = effects_.sides[side].explanation.of(place)[feature];
        return shown("Row " + countText(std::size_t{forest.data->fileRows[row]} + 1) + ": " + column.name + " = " +
                     describeCell(forest.schema, feature, forest.features.at(row, feature)) + " gives " +
                     contributionText(model_, amount, std::abs(amount)) + ".") +
               "\nClick to open this row.";
    }

    Layout layoutFor(QSizeF size) const {
        double names = 20;
        for (std::size_t at = 0; at < swarm_->lines.size(); ++at)
            names = std::max(names, widthOfText(nameAt(at)));
        const double left = 2 * plotMargin + std::min(names, 0.34 * size.width());
        const auto lines = static_cast<double>(swarm_->lines.size());
        const double pitch = std::min((size.height() - top - axisHeight) / lines, 56.0);
        const QRectF plot(left, top, size.width() - left - sizesWidth - 2 * plotMargin, pitch * lines);
        return {plot, panelsIn(plot, effects_.sides.size()), pitch};
    }

    /// Rows that fall together make a pile, whose height goes with the root of their number. It shows the first of
    /// them, which are a random few, and a row that lies alone is always shown.
    std::vector<Dot> dotsOf(std::size_t line, std::size_t side, const Layout& layout) const {
        constexpr double spacing = 1.3 * dotRadius;
        const Ruler ruler = rulerIn(layout.panels[side]);
        std::map<long, std::vector<Dot>> piles;
        std::size_t tallest = 1;
        for (std::size_t place = 0; place < effects_.rows.size(); ++place) {
            const double x = ruler.placeOf(effects_.sides[side].explanation.of(place)[swarm_->lines[line].feature]);
            std::vector<Dot>& pile = piles[std::lround(x / spacing)];
            pile.push_back({{x, 0}, place});
            tallest = std::max(tallest, pile.size());
        }
        const double room = std::max(1.0, std::floor((layout.pitch - 2 * dotRadius - 2) / spacing));
        const double middle = layout.plot.top() + (static_cast<double>(line) + 0.5) * layout.pitch;
        std::vector<Dot> dots;
        for (const auto& [_, pile] : piles) {
            const auto count = static_cast<double>(pile.size());
            const double height = std::min(count, std::ceil(room * std::sqrt(count / static_cast<double>(tallest))));
            for (int at = 0; at < height; ++at)
                dots.push_back({{pile[at].centre.x(), middle + (at - (height - 1) / 2) * spacing}, pile[at].place});
        }
        return dots;
    }

    static void paintDot(QPainter& painter, QPointF centre, double shade, ColumnKind kind, const Theme& colours) {
        painter.setPen(std::isnan(shade) ? QPen(colours.text, 0.8) : QPen(Qt::NoPen));
        painter.setBrush(std::isnan(shade)             ? colours.canvas
                         : kind == ColumnKind::Numeric ? mixed(colourOfLow(), colourOfHigh(), shade)
                                                       : colourOfCategory(shade, colours));
        painter.drawEllipse(centre, dotRadius, dotRadius);
    }

    void paintKey(QPainter& painter, double width, const Theme& colours) const {
        bool numbers = false;
        bool categories = false;
        bool missing = false;
        for (std::size_t at = 0; at < swarm_->lines.size(); ++at) {
            (featureAt(at).kind == ColumnKind::Numeric ? numbers : categories) = true;
            missing = missing ||
                      std::ranges::any_of(swarm_->lines[at].shades, [](double shade) { return std::isnan(shade); });
        }
        double x = plotMargin;
        const auto add = [&](ColumnKind kind, std::initializer_list<double> shades, const QString& text) {
            for (const double shade : shades)
                paintDot(painter, {(x += 5) - 2, plotMargin + textLine / 2 - 2}, shade, kind, colours);
            paintText(painter, {x + 4, plotMargin - 2, width - x - 4, textLine}, text, colours.faint);
            x += widthOfText(text) + 14;
        };
        if (numbers)
            add(ColumnKind::Numeric, {0, 0.25, 0.5, 0.75, 1}, "low to high");
        if (categories)
            add(ColumnKind::Categorical, {0, 1, 2, 3}, "categories");
        if (missing)
            add(ColumnKind::Numeric, {missingValue}, "missing");
    }

    /// A line's name, and at its end its size as a number on a bar.
    void paintMargins(QPainter& painter, std::size_t at, const Layout& layout, double width,
                      const Theme& colours) const {
        const std::size_t feature = swarm_->lines[at].feature;
        const QRectF line(0, layout.plot.top() + static_cast<double>(at) * layout.pitch, width, layout.pitch);
        if (feature == chosen_)
            painter.fillRect(line, mixed(colours.accent, colours.canvas, 0.88));
        paintText(painter, {plotMargin, line.top(), layout.plot.left() - 2 * plotMargin, line.height()}, nameAt(at),
                  colours.text, Qt::AlignRight);
        const QRectF box(width - plotMargin - sizesWidth, line.center().y() - textLine / 2, sizesWidth, textLine);
        const double largest = std::ranges::max(sizes());
        const double length = largest > 0 ? sizesWidth * sizes()[feature] / largest : 0;
        painter.fillRect(QRectF(box.topLeft(), QSizeF(length, textLine)),
                         mixed(hasTwoSides() ? colours.errors[3] : colours.accent, colours.canvas, 0.62));
        paintText(painter, box.adjusted(3, 0, 0, 0), shown(textAmong(sizes(), feature)), colours.text);
    }

    std::shared_ptr<const Swarm> swarm_;
    const Effects& effects_;
    const ExplainedModel& model_;
    std::optional<std::size_t> chosen_;
    Extent extent_;
};

} // namespace

std::shared_ptr<const Plot> swarmPlot(std::shared_ptr<const Swarm> swarm, std::optional<std::size_t> chosen) {
    return std::make_shared<const SwarmPlot>(std::move(swarm), chosen);
}

} // namespace indt::ui
