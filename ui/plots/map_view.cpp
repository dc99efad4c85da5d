#include "plots/map_view.h"

#include "base/text.h"
#include "diagram/colour_scale.h"
#include "look/widgets.h"
#include "tree/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace indt::ui {

MapView::MapView() {
    named(this, {"map", "Forest map", ""});
    setMinimumSize(240, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void MapView::setOverview(std::shared_ptr<const Overview> overview, MapColour colour) {
    overview_ = overview && overview->map ? std::move(overview) : nullptr;
    colours_.clear();
    legend_.clear();
    update();
    if (!overview_)
        return;
    QPolygonF points;
    for (const auto& [x, y] : overview_->map->points)
        points << QPointF(x, y);
    extent_ = points.boundingRect().adjusted(-1e-9, -1e-9, 1e-9, 1e-9);
    setAccessibleDescription(QString("Tree %1 is the most typical, and tree %2 the most unusual.")
                                 .arg(overview_->map->typical + 1)
                                 .arg(overview_->map->unusual + 1));
    switch (colour) {
    case MapColour::Score: colourByScore(); break;
    case MapColour::RootFeature: colourByRoot(); break;
    case MapColour::Error: colourByError(); break;
    }
}

void MapView::colourByScore() {
    const TrainedForest& forest = *overview_->moment.forest;
    if (const std::size_t count = forest.trees.size(); forest.schema.boosting) { // whose trees have no scores
        for (std::size_t tree = 0; tree < count; ++tree)
            colours_.push_back(rampColour(static_cast<double>(tree + 1) / static_cast<double>(count)));
        legend_ = {{LegendItem::Mark::Heading, "Order of boosting"},
                   {LegendItem::Mark::Swatch, "first", colours_.front()},
                   {LegendItem::Mark::Swatch, "last", colours_.back()}};
        return;
    }
    const std::vector<double>& scores = overview_->evaluation.original.trees;
    const auto [low, high] = std::minmax_element(scores.begin(), scores.end());
    for (const double score : scores)
        colours_.push_back(rampColour(*high > *low ? (score - *low) / (*high - *low) : 1));
    const Task task = forest.schema.task;
    legend_ = {{LegendItem::Mark::Heading, shown("Held-out " + scoreName(task))},
               {LegendItem::Mark::Swatch, shown(scoreText(task, *low)), rampColour(0)},
               {LegendItem::Mark::Swatch, shown(scoreText(task, *high)), rampColour(1)}};
    if (!scoreWarningOf(forest).empty())
        legend_.push_back({LegendItem::Mark::Heading, "Imported, so perhaps too high"});
}

void MapView::colourByRoot() {
    const TrainedForest& forest = *overview_->moment.forest;
    std::vector<std::string> names;
    for (const Tree& tree : forest.trees) {
        const Node& root = tree.nodes().front();
        const std::string name = root.isLeaf() ? "(leaf)" : forest.schema.features[root.test.feature()].name;
        const auto label = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
        if (label == names.size())
            names.push_back(name);
        colours_.push_back(classColour(label));
    }
    addClassItems(legend_, "Root", names);
}

void MapView::colourByError() {
    for (const TreeError& tree : overview_->trees)
        colours_.push_back(theme().errors[reroutingLevel(tree, overview_->rows)]);
    legend_ = errorLegend(ColourBy::ReroutedRows, shown(countedRows(overview_->rows, overview_->scope)), theme());
}

void MapView::setChoice(std::size_t first, std::optional<std::size_t> second, double share) {
    first_ = first;
    second_ = second;
    share_ = share;
    update();
}

QPointF MapView::pointOf(std::size_t tree) const {
    const QRectF area = QRectF(rect()).adjusted(40, 22, -40, -24);
    const auto [x, y] = overview_->map->points[tree];
    return {area.left() + area.width() * (x - extent_.left()) / extent_.width(),
            area.bottom() - area.height() * (y - extent_.top()) / extent_.height()};
}

std::optional<std::size_t> MapView::treeAt(QPointF position) const {
    std::optional<std::size_t> nearest;
    double reach = 12;
    for (std::size_t tree = 0; tree < colours_.size(); ++tree)
        if (const double distance = QLineF(position, pointOf(tree)).length(); distance < reach) {
            reach = distance;
            nearest = tree;
        }
    return nearest;
}

bool MapView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip = "A click opens a tree. Shift and a click puts another beside it.";
    if (const auto tree = treeAt(help->pos())) {
        const TrainedForest& forest = *overview_->moment.forest;
        const std::string score = scoreName(forest.schema.task) + " " +
                                  scoreText(forest.schema.task, overview_->evaluation.original.trees[*tree]);
        tip = shown("Tree " + std::to_string(*tree + 1) +
                    (forest.schema.boosting ? " " + describeRole(forest.schema, *tree)
                                            : ": " + score + ". " + scoreWarningOf(forest)))
                  .trimmed();
    }
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

void MapView::mousePressEvent(QMouseEvent* event) {
    const auto tree = treeAt(event->position());
    if (tree && event->modifiers().testFlag(Qt::ShiftModifier))
        emit treeShiftClicked(*tree);
    else if (tree)
        emit treeClicked(*tree);
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!overview_)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(diagramFont(11));
    painter.setPen(theme().faint);
    painter.drawText(QPointF(6, height() - 5), shown("Two principal components of the codes, with " +
                                                     percentText(overview_->map->explained) + " of their variance"));

    const double radius = colours_.size() > 300 ? 3 : 5;
    for (std::size_t tree = 0; tree < colours_.size(); ++tree) {
        painter.setPen(QPen(theme().edge, 0));
        painter.setBrush(colours_[tree]);
        painter.drawEllipse(pointOf(tree), radius, radius);
    }
    painter.setBrush(Qt::NoBrush);
    for (const auto& [tree, label] :
         {std::pair{overview_->map->typical, "most typical"}, {overview_->map->unusual, "most unusual"}}) {
        QRectF tag(0, 0, painter.fontMetrics().horizontalAdvance(label) + 6, 13);
        tag.moveCenter(pointOf(tree) - QPointF(0, 15));
        painter.fillRect(tag, theme().card);
        painter.setPen(theme().text);
        painter.drawText(tag, Qt::AlignCenter, label);
        painter.drawEllipse(pointOf(tree), radius + 2, radius + 2);
    }
    if (std::max(first_, second_.value_or(0)) >= colours_.size())
        return;
    painter.setPen(QPen(theme().accent, 2.5));
    painter.drawEllipse(pointOf(first_), radius + 4, radius + 4);
    if (second_) {
        const QLineF way(pointOf(first_), pointOf(*second_));
        painter.drawLine(way);
        painter.setBrush(theme().accent);
        painter.drawEllipse(way.pointAt(share_), 4, 4);
    }
}

} // namespace indt::ui
