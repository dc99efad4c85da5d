#pragma once

#include "plots/plot.h"
#include "views/column_story.h"

namespace indt::ui {

/// Steps over the data's density for a number, and a line for each of a column's categories.
std::shared_ptr<const Plot> dependencePlot(std::shared_ptr<const ColumnStory> story, Tails tails = Tails::Cut);

/// What both kinds share: the curves, their pens and their key.
class DependencePlot : public Plot {
protected:
    struct Trace {
        const StepCurve& curve;
        QString name; ///< empty for a row's own
        QPen pen;
    };

    DependencePlot(std::shared_ptr<const ColumnStory> story, Tails tails);

    /// In the order in which they are painted.
    std::vector<Trace> traces(const Theme& colours = theme()) const;
    QString outputTitle() const;
    /// Lays the key out in lines from the top, paints it if there is a painter, and gives its height.
    double key(QPainter* painter, double width, const Theme& colours = theme()) const;
    virtual void paintSample(QPainter& painter, const Trace& trace, const QRectF& box) const = 0;
    /// The means, as in "mean 0.31".
    QString levelsText(const std::function<double(const StepCurve&)>& levelOf) const;
    bool showsMissing() const { return density_.missing > 0; }

    std::shared_ptr<const ColumnStory> story_;
    const ExplainedModel& model_;
    const Feature& feature_;
    const Density& density_;
};

std::shared_ptr<const Plot> stepsPlot(std::shared_ptr<const ColumnStory> story, Tails tails);
std::shared_ptr<const Plot> categoriesPlot(std::shared_ptr<const ColumnStory> story);

} // namespace indt::ui
