#include "plots/dependence_plot.h"

#include "base/text.h"
#include "look/widgets.h"
#include "plots/plot_parts.h"
#include "workflow/explanation_wording.h"

namespace indt::ui {

std::shared_ptr<const Plot> dependencePlot(std::shared_ptr<const ColumnStory> story, Tails tails) {
    if (story->feature().kind == ColumnKind::Numeric)
        return stepsPlot(std::move(story), tails);
    return categoriesPlot(std::move(story));
}

DependencePlot::DependencePlot(std::shared_ptr<const ColumnStory> story, Tails tails)
    : story_(std::move(story)), model_(*story_->effects->model), feature_(story_->feature()),
      density_(story_->density(tails)) {}

std::vector<DependencePlot::Trace> DependencePlot::traces(const Theme& colours) const {
    const Dependence& dependence = story_->dependence;
    std::vector<Trace> all;
    for (const StepCurve& curve : dependence.ownCurves)
        all.push_back({curve, {}, QPen(mixed(colours.edge, colours.canvas, 0.45), 1)});
    const bool byClass = !story_->effects->label;
    for (std::size_t side = 0; side < dependence.means.size(); ++side)
        for (std::size_t at = 0; at < dependence.labels.size(); ++at) {
            const std::size_t label = dependence.labels[at];
            const QColor colour = byClass ? classColour(at) : side == 0 ? colours.accent : colours.errors[3];
            const QString mean = dependence.means.size() == 2 ? "original" : "mean";
            const QString name = side == 1 ? "reconstruction"
                                 : byClass ? shown(shortened(model_.schema().classes[label], 30))
                                           : mean;
            all.push_back({dependence.means[side][at], name,
                           QPen(colour, side == 0 ? 2.2 : 1.4, side == 0 ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap)});
        }
    return all;
}

QString DependencePlot::outputTitle() const {
    const std::size_t drawn = story_->dependence.labels.size();
    const std::string classes =
        drawn < model_.schema().classes.size() ? "the " + countText(drawn) + " commonest classes" : "each class";
    return shown(describeOutput(model_, story_->effects->label, classes.c_str()));
}

double DependencePlot::key(QPainter* painter, double width, const Theme& colours) const {
    constexpr double sample = 18;
    QPointF place(plotMargin, plotMargin - 2);
    QStringList listed;
    for (const Trace& trace : traces(colours)) {
        const QString name =
            trace.name.isEmpty() ? shown(counted(story_->dependence.ownCurves.size(), "single row")) : trace.name;
        if (listed.contains(name))
            continue;
        listed << name;
        const double length = sample + widthOfText(name) + 16;
        if (place.x() + length > width && place.x() > plotMargin)
            place = {plotMargin, place.y() + textLine};
        if (painter != nullptr) {
            paintSample(*painter, trace, QRectF(place, QSizeF(sample, textLine)));
            paintText(*painter, {place.x() + sample + 4, place.y(), length, textLine}, name, colours.faint);
        }
        place.rx() += length;
    }
    return place.y() + textLine + 4;
}

QString DependencePlot::levelsText(const std::function<double(const StepCurve&)>& levelOf) const {
    QStringList levels;
    for (const Trace& trace : traces())
        if (!trace.name.isEmpty())
            levels << trace.name + " " + shown(outputText(model_, levelOf(trace.curve)));
    return levels.join(", ");
}

} // namespace indt::ui
