#pragma once

#include "diagram/pane_painter.h"
#include "diagram/picture.h"
#include "state/pair_focus.h"

#include <QPixmap>
#include <QWidget>

namespace indt::ui {

/// A pair on screen. Both panes look through one camera, which links their pan and zoom.
class PairView : public QWidget {
    Q_OBJECT

public:
    explicit PairView(PairFocus& focus);

    const DiagramStyle& diagramStyle() const { return style_; }
    void setDiagramStyle(DiagramStyle style);
    /// How deep every branch is opened; without a value, as far as fits the pane.
    void setDepth(std::optional<int> depth);
    /// From now on a chosen row closes every branch that is not on its path.
    void keepToRowPath() { keepsToPath_ = true; }
    /// From now on every branch is open, and stays so as the tree is edited.
    void keepWhole();
    void expandAll();
    void zoomBy(double factor);
    void zoomToFit();
    /// Back to the first view.
    void resetView();

    /// Null until there is a pair.
    const Scene* scene() const { return scene_ ? &*scene_ : nullptr; }
    /// Makes the tree grow that way, shaped for the present pane. Without one it is top-down, the most familiar, unless
    /// that cannot be read and another way shows the tree larger.
    void arrange(std::optional<Direction> direction);
    /// The pair as it is shown.
    Picture picture() const;
    double zoom() const { return zoom_; }
    std::vector<Pane> panes() const;
    /// Empty while the whole scene is in view, or where it would cover the root, the selection or the first view's
    /// nodes.
    QRectF minimap() const;

signals:
    void nodeClicked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Pressed, Panning, Minimap };
    struct Hit {
        const Scene::Place* place = nullptr;
        bool onHandle = false;
    };

    void showPair(bool sameSubject);
    /// Opens every branch, and says whether the tree is small enough to be left so.
    bool openWhole();
    void showSelection();
    void showRowPath();
    /// Changes the layout while the node, or its nearest shown ancestor, stays where it is on screen.
    void relayout(NodeIndex anchor, const std::function<void()>& change);
    void toggle(NodeIndex index);
    void bringIntoView(const QRectF& box);
    void moveCamera(QPointF centre);
    void zoomAround(double factor, QPointF position);
    QSizeF paneSize() const;
    double fittingZoom() const;
    Pane paneAt(QPointF position) const;
    Hit hitAt(QPointF position) const;
    void paintMinimap(QPainter& painter, const Pane& pane);

    PairFocus& focus_;
    DiagramStyle style_;
    std::optional<int> depth_;
    bool keepsToPath_ = false;
    bool keepsWhole_ = false;
    std::optional<Scene> scene_;
    QPointF centre_;
    double zoom_ = 1;
    bool untouched_ = true; ///< the first view follows the widget's size
    Drag drag_ = Drag::None;
    QPointF lastPointer_;
    QPixmap minimapCache_;
};

} // namespace indt::ui
