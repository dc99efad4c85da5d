#include "plots/waterfall_plot.h"

#include "look/widgets.h"
#include "plots/plot_parts.h"
#include "workflow/explanation_wording.h"

namespace indt::ui {
namespace {

class WaterfallPlot : public Plot {
public:
    explicit WaterfallPlot(std::shared_ptr<const RowStory> story) : story_(std::move(story)), model_(*story_->model) {
        for (const RowStory::Bar& bar : story_->bars)
            for (const double amount : bar.amounts)
                largest_ = std::max(largest_, std::abs(amount));
    }

    double leastHeight() const override { return heightAt(17); }
    double figureHeight(double /*width*/) const override { return heightAt(20); }

    void paint(QPainter& painter, QSizeF size, const Theme& colours) const override {
        const Layout layout = layoutFor(size);
        paintNames(painter, layout, colours);
        Extent extent;
        double widestAmount = 0;
        for (std::size_t side = 0; side < story_->outcomes.size(); ++side) {
            double reached = story_->outcomes[side].base;
            extent.take(reached);
            for (const RowStory::Bar& bar : story_->bars) {
                extent.take(reached += bar.amounts[side]);
                widestAmount = std::max(widestAmount, widthOfText(amountText(bar, side)));
            }
        }
        const std::vector<QRectF> panels = panelsIn(layout.plot, story_->outcomes.size());
        for (std::size_t side = 0; side < panels.size(); ++side) {
            const QRectF& panel = panels[side];
            const Ruler ruler = extent.ruler(panel.left(), panel.right(), widestAmount + 6, outputStyleOf(model_));
            paintTicksBelow(painter, ruler, panel, colours);
            paintFall(painter, side, ruler, layout, colours);
            if (panels.size() == 2)
                paintSideTitle(painter, story_->outcomes[side].side, panel, colours);
        }
        paintText(painter, {layout.plot.left(), layout.plot.bottom() + textLine + 2, layout.plot.width(), textLine},
                  shown(describeOutput(model_, story_->label)), colours.text, Qt::AlignHCenter);
    }

    Spot spotAt(QPointF position, QSizeF size) const override {
        const Layout layout = layoutFor(size);
        const double line = std::floor((position.y() - layout.plot.top()) / layout.pitch);
        if (line == 0)
            return {"The base is the model's mean output, where nothing is known of a row."};
        if (line < 1 || line > static_cast<double>(story_->bars.size()))
            return {};
        const RowStory::Bar& bar = story_->bars[static_cast<std::size_t>(line) - 1];
        return {lineFor(bar) + (bar.derivation.empty() ? "" : "\nThis is " + shown(bar.derivation) + ".")};
    }

    QString description() const override {
        QStringList lines{"base " + shown(outputText(model_, story_->outcomes.front().base))};
        for (const RowStory::Bar& bar : story_->bars)
            lines << lineFor(bar);
        lines << "total " + shown(outputText(model_, story_->outcomes.front().total));
        return lines.join('\n');
    }

private:
    struct Layout {
        QRectF plot;
        double pitch = 0;

        /// The base has line 0.
        QRectF line(std::size_t number, double left, double right) const {
            return {left, plot.top() + static_cast<double>(number) * pitch, right - left, pitch};
        }
    };

    double lines() const { return static_cast<double>(story_->bars.size() + 2); }
    double top() const { return plotMargin + (story_->outcomes.size() == 2 ? textLine : 0); }
    double heightAt(double pitch) const { return top() + lines() * pitch + axisHeight; }

    static QString nameOf(const RowStory::Bar& bar) {
        return shown(bar.value.empty() ? bar.name : bar.name + " = " + bar.value);
    }

    QString amountText(const RowStory::Bar& bar, std::size_t side) const {
        return shown(contributionText(model_, bar.amounts[side], largest_));
    }

    QString lineFor(const RowStory::Bar& bar) const {
        return nameOf(bar) + ": " + amountText(bar, 0) +
               (bar.amounts.size() == 2 ? ", and in the reconstruction " + amountText(bar, 1) : "");
    }

    Layout layoutFor(QSizeF size) const {
        double names = 40;
        for (const RowStory::Bar& bar : story_->bars)
            names = std::max(names, widthOfText(nameOf(bar)));
        const double left = 2 * plotMargin + std::min(names, 0.38 * size.width());
        const double pitch = std::min((size.height() - top() - axisHeight) / lines(), 34.0);
        return {{left, top(), size.width() - left - plotMargin, pitch * lines()}, pitch};
    }

    void paintNames(QPainter& painter, const Layout& layout, const Theme& colours) const {
        const auto write = [&](std::size_t line, const QString& text, QFont::Weight weight) {
            paintText(painter, layout.line(line, plotMargin, layout.plot.left() - plotMargin), text, colours.text,
                      Qt::AlignRight, weight);
        };
        write(0, "base", QFont::Bold);
        for (std::size_t at = 0; at < story_->bars.size(); ++at)
            write(at + 1, nameOf(story_->bars[at]), QFont::Normal);
        write(story_->bars.size() + 1, "total", QFont::Bold);
    }

    /// A mark, with its value on the side that has more room.
    void paintEnd(QPainter& painter, double value, const QRectF& line, const Ruler& ruler, const Theme& colours) const {
        const QPointF centre(ruler.placeOf(value), line.center().y());
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.text);
        painter.drawEllipse(centre, 3.5, 3.5);
        const bool toLeft = centre.x() > line.center().x();
        QRectF box = line;
        if (toLeft)
            box.setRight(centre.x() - 8);
        else
            box.setLeft(centre.x() + 8);
        paintText(painter, box, shown(outputText(model_, value)), colours.text, toLeft ? Qt::AlignRight : Qt::AlignLeft,
                  QFont::Bold);
    }

    void paintFall(QPainter& painter, std::size_t side, const Ruler& ruler, const Layout& layout,
                   const Theme& colours) const {
        const RowStory::Outcome& outcome = story_->outcomes[side];
        const double thickness = std::min(layout.pitch - 5, 18.0);
        double reached = outcome.base;
        for (std::size_t at = 0; at <= story_->bars.size(); ++at) {
            const QRectF line = layout.line(at + 1, ruler.from, ruler.to);
            const double y = line.center().y();
            const double from = ruler.placeOf(reached);
            painter.setPen(QPen(colours.edge, 1));
            painter.drawLine(QPointF(from, y - layout.pitch), QPointF(from, y));
            if (at == story_->bars.size())
                break;
            const double amount = story_->bars[at].amounts[side];
            const double to = ruler.placeOf(reached += amount);
            const QRectF bar(std::min(from, to), y - thickness / 2, std::max(std::abs(to - from), 1.0), thickness);
            if (amount != 0)
                painter.fillRect(bar, amount < 0 ? colourOfLow() : colourOfHigh());
            const QString text = amountText(story_->bars[at], side);
            const double width = widthOfText(text);
            paintText(painter,
                      {amount < 0 ? bar.left() - 4 - width : bar.right() + 4, line.top(), width, line.height()}, text,
                      amount == 0 ? colours.faint : colours.text);
        }
        paintEnd(painter, outcome.base, layout.line(0, ruler.from, ruler.to), ruler, colours);
        paintEnd(painter, outcome.total, layout.line(story_->bars.size() + 1, ruler.from, ruler.to), ruler, colours);
    }

    std::shared_ptr<const RowStory> story_;
    const ExplainedModel& model_;
    double largest_ = 0; ///< of the bars
};

} // namespace

std::shared_ptr<const Plot> waterfallPlot(std::shared_ptr<const RowStory> story) {
    return std::make_shared<const WaterfallPlot>(std::move(story));
}

} // namespace indt::ui
