#pragma once

#include "look/legend.h"
#include "views/overview.h"

namespace indt::ui {

enum class MapColour { Score, RootFeature, Error };

/// A shared model's trees as points.
class MapView : public QWidget {
    Q_OBJECT

public:
    MapView();
    /// Shows nothing for an overview without a map.
    void setOverview(std::shared_ptr<const Overview> overview, MapColour colour);
    /// The open tree and, during a walk, the other one and the share of the way to it.
    void setChoice(std::size_t first, std::optional<std::size_t> second, double share);
    const LegendItems& legend() const { return legend_; }
    QPointF pointOf(std::size_t tree) const;

signals:
    void treeClicked(std::size_t tree);
    void treeShiftClicked(std::size_t tree);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void colourByScore();
    void colourByRoot();
    void colourByError();
    std::optional<std::size_t> treeAt(QPointF position) const;

    std::shared_ptr<const Overview> overview_;
    QRectF extent_;
    std::vector<QColor> colours_;
    LegendItems legend_;
    std::size_t first_ = 0;
    std::optional<std::size_t> second_;
    double share_ = 0;
};

} // namespace indt::ui
