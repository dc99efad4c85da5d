#pragma once

#include "data/columns.h"
#include "formats/export.h"
#include "look/theme.h"

#include <QWidget>

namespace indt::ui {

/// A plot of a shape that no `Chart` has. It paints itself, for the screen and for a figure alike, and never changes.
class Plot {
public:
    /// What lies under the pointer.
    struct Spot {
        QString tip;
        std::optional<std::size_t> feature;
        std::optional<Row> row; ///< of the run's data
    };

    virtual ~Plot() = default;

    /// On screen it scrolls in less room than this.
    virtual double leastHeight() const = 0;
    virtual double figureHeight(double width) const = 0;
    virtual void paint(QPainter& painter, QSizeF size, const Theme& colours) const = 0;
    virtual Spot spotAt(QPointF position, QSizeF size) const = 0;
    /// For a screen reader.
    virtual QString description() const = 0;
};

/// The bytes of a picture file.
std::string figureOf(const Plot& plot, Format format, double centimetres);

class PlotView : public QWidget {
    Q_OBJECT

public:
    PlotView();

    /// Null leaves it blank.
    void setPlot(std::shared_ptr<const Plot> plot);
    const std::shared_ptr<const Plot>& plot() const { return plot_; }

signals:
    void plotChanged();
    void featureClicked(std::size_t feature);
    void rowClicked(indt::Row row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Plot::Spot spotAt(QPointF position) const;

    std::shared_ptr<const Plot> plot_;
};

} // namespace indt::ui
