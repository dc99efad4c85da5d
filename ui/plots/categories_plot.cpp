#include "base/text.h"
#include "look/widgets.h"
#include "plots/dependence_plot.h"
#include "plots/plot_parts.h"
#include "workflow/explanation_wording.h"

namespace indt::ui {
namespace {

class CategoriesPlot : public DependencePlot {
public:
    explicit CategoriesPlot(std::shared_ptr<const ColumnStory> story) : DependencePlot(std::move(story), Tails::Whole) {
        constexpr double mostLines = 30;
        const std::vector<double> places = placesByShare(density_);
        for (std::size_t category = 0; category < places.size(); ++category)
            if (places[category] < mostLines)
                lines_.push_back(
                    {shown(feature_.categories[category]), category, density_.shares[category], places[category]});
        left_ = places.size() - lines_.size();
        const StepCurve& mean = story_->dependence.means.front().front();
        std::ranges::stable_sort(lines_, std::greater(), [&](const Line& line) { return levelOn(line, mean); });
        if (showsMissing())
            lines_.push_back({"(missing)", std::nullopt, density_.missing});
        for (const Trace& trace : traces())
            for (const Line& line : lines_)
                levels_.take(levelOn(line, trace.curve));
    }

    double leastHeight() const override { return heightAt(17, 260); }
    double figureHeight(double width) const override { return heightAt(20, width); }

    void paint(QPainter& painter, QSizeF size, const Theme& colours) const override {
        const QRectF plot = plotIn(size);
        const Ruler ruler = levels_.ruler(plot.left(), plot.right(), 8, outputStyleOf(model_));
        const double pitch = plot.height() / static_cast<double>(lines_.size());
        key(&painter, size.width(), colours);
        paintTicksBelow(painter, ruler, plot, colours);
        paintText(painter, {plotMargin, plot.top() - textLine, plot.width(), textLine}, shown(feature_.name),
                  colours.faint);
        paintText(painter, {plot.right() + plotMargin, plot.top() - textLine, sharesWidth, textLine}, "rows",
                  colours.faint);
        const double largest = density_.largest();
        double y = plot.top() + pitch / 2;
        for (const Line& line : lines_) {
            paintText(painter, {plotMargin, y - textLine / 2, plot.left() - 2 * plotMargin - swatch, textLine},
                      line.name, colours.text, Qt::AlignRight);
            for (const Trace& trace : traces(colours))
                paintMark(painter, trace, {ruler.placeOf(levelOn(line, trace.curve)), y});
            const QRectF box(plot.right() + plotMargin, y - textLine / 2, sharesWidth, textLine);
            painter.fillRect(QRectF(box.topLeft(), QSizeF(sharesWidth * line.share / largest, textLine)),
                             mixed(colours.edge, colours.canvas, 0.55));
            paintText(painter, box.adjusted(3, 0, 0, 0), shown(wholePercentText(line.share)), colours.text);
            painter.setPen(line.category ? QPen(Qt::NoPen) : QPen(colours.text, 0.8)); // its key in the swarm
            painter.setBrush(line.category ? colourOfCategory(line.place, colours) : colours.canvas);
            painter.drawRoundedRect(QRectF(plot.left() - plotMargin - 7, y - 3.5, 7, 7), 1.5, 1.5);
            y += pitch;
        }
        paintText(
            painter, {plotMargin, plot.bottom() + textLine + 2, size.width() - 2 * plotMargin, textLine},
            outputTitle() +
                shown(left_ > 0 ? " (" + counted(left_, "rarer category", "rarer categories") + " not shown)" : ""),
            colours.text, Qt::AlignHCenter);
    }

    Spot spotAt(QPointF position, QSizeF size) const override {
        const QRectF plot = plotIn(size);
        const double along = (position.y() - plot.top()) / plot.height();
        if (along < 0 || along >= 1)
            return {};
        return {textOf(lines_[static_cast<std::size_t>(along * static_cast<double>(lines_.size()))])};
    }

    QString description() const override {
        QStringList texts;
        for (const Line& line : lines_)
            texts << textOf(line);
        return texts.join('\n');
    }

private:
    static constexpr double sharesWidth = 46;
    static constexpr double swatch = 12;

    struct Line {
        QString name;
        std::optional<std::size_t> category; ///< none for missing cells
        double share = 0;
        double place = 0; ///< by share
    };

    static double levelOn(const Line& line, const StepCurve& curve) {
        return line.category ? curve.levels[*line.category] : curve.ifMissing;
    }

    QString textOf(const Line& line) const {
        return line.name + ": " + levelsText([&](const StepCurve& curve) { return levelOn(line, curve); });
    }

    double heightAt(double pitch, double width) const {
        return key(nullptr, width) + textLine + static_cast<double>(lines_.size()) * pitch + axisHeight;
    }

    QRectF plotIn(QSizeF size) const {
        double names = 20;
        for (const Line& line : lines_)
            names = std::max(names, widthOfText(line.name));
        const double left = 2 * plotMargin + swatch + std::min(names, 0.33 * size.width());
        const double top = key(nullptr, size.width()) + textLine;
        const double height = std::min(size.height() - top - axisHeight, 44 * static_cast<double>(lines_.size()));
        return {left, top, size.width() - left - sharesWidth - 2 * plotMargin, height};
    }

    /// A tick for a single row, a dot for a mean, and a ring for the reconstruction's.
    static void paintMark(QPainter& painter, const Trace& trace, QPointF centre) {
        const bool ring = trace.pen.style() != Qt::SolidLine;
        painter.setPen(QPen(trace.pen.color(), ring ? 1.5 : 1));
        painter.setBrush(ring ? QBrush() : trace.pen.brush());
        if (trace.name.isEmpty())
            painter.drawLine(centre - QPointF(0, 5), centre + QPointF(0, 5));
        else
            painter.drawEllipse(centre, ring ? 5.5 : 3.5, ring ? 5.5 : 3.5);
    }

    void paintSample(QPainter& painter, const Trace& trace, const QRectF& box) const override {
        paintMark(painter, trace, box.center() + QPointF(3, 0));
    }

    std::vector<Line> lines_;
    std::size_t left_ = 0; ///< categories without a line
    Extent levels_;
};

} // namespace

std::shared_ptr<const Plot> categoriesPlot(std::shared_ptr<const ColumnStory> story) {
    return std::make_shared<const CategoriesPlot>(std::move(story));
}

} // namespace indt::ui
