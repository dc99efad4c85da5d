// The pair view's mouse and keyboard.

#include "diagram/pair_view.h"

#include "look/glossary.h"
#include "look/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace indt::ui {
namespace {

/// Where an arrow key leads from a place, in a tree that grows downwards. 0 if nowhere.
NodeIndex neighbourOf(const TreeLayout& layout, const TreeLayout::Place& place, int key) {
    const NodeIndex index = place.node->index;
    if (key == Qt::Key_Up)
        return index / 2;
    if (key == Qt::Key_Down)
        return place.node->left == Node::none ? 0 : 2 * index;
    const std::ptrdiff_t beside = &place - layout.places.data() + (key == Qt::Key_Left ? -1 : 1);
    const NodeIndex other = beside >= 0 && beside < std::ssize(layout.places) ? layout.places[beside].node->index : 0;
    return depthOf(other) == depthOf(index) ? other : 0;
}

int asIfGrowingDown(int key, Direction direction) {
    static const QHash<int, int> turned{{Qt::Key_Left, Qt::Key_Up},
                                        {Qt::Key_Right, Qt::Key_Down},
                                        {Qt::Key_Up, Qt::Key_Left},
                                        {Qt::Key_Down, Qt::Key_Right}};
    return direction == Direction::Down ? key : turned.value(key);
}

} // namespace

Pane PairView::paneAt(QPointF position) const {
    const std::vector<Pane> all = panes();
    return position.x() > all.front().frame.right() ? all.back() : all.front();
}

PairView::Hit PairView::hitAt(QPointF position) const {
    if (!scene_ || !paneAt(position).frame.contains(position))
        return {};
    const QTransform toDevice = paneAt(position).toDevice;
    for (const Scene::Place& place : scene_->layout().places) {
        const bool hasHandle =
            place.collapsed() || (place.left != Node::none && focus_.selected() == place.node->index);
        if (hasHandle && zoom_ >= leastZoomForText && toDevice.mapRect(scene_->handleOf(place)).contains(position))
            return {&place, true};
        if (toDevice.mapRect(place.box).adjusted(-2, -2, 2, 2).contains(position))
            return {&place, false};
    }
    return {};
}

bool PairView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        minimapCache_ = {};
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const Hit hit = hitAt(help->pos()); hit.place != nullptr)
        tip = descriptionOf(scene_->pair(), *hit.place->node);
    else if (scene_ && help->y() < paneHeaderHeight)
        tip = explanationOf(shown(scene_->pair().titles[paneAt(help->pos()).side]) + " " +
                            subtitleOf(scene_->pair(), paneAt(help->pos()).side));
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

void PairView::wheelEvent(QWheelEvent* event) {
    if (scene_)
        zoomAround(std::pow(1.0018, event->angleDelta().y()), event->position());
}

void PairView::mousePressEvent(QMouseEvent* event) {
    if (!scene_ || event->button() != Qt::LeftButton)
        return;
    lastPointer_ = event->position();
    drag_ = minimap().contains(lastPointer_) ? Drag::Minimap : Drag::Pressed;
    mouseMoveEvent(event);
}

void PairView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - lastPointer_;
    if (!scene_ || drag_ == Drag::None ||
        (drag_ == Drag::Pressed && moved.manhattanLength() < QApplication::startDragDistance()))
        return;
    untouched_ = false;
    lastPointer_ = event->position();
    if (const QRectF map = minimap(); drag_ == Drag::Minimap && !map.isEmpty()) {
        const QRectF bounds = scene_->layout().bounds;
        const QPointF inside = lastPointer_ - map.topLeft();
        moveCamera(bounds.topLeft() +
                   QPointF(inside.x() / map.width() * bounds.width(), inside.y() / map.height() * bounds.height()));
        return;
    }
    drag_ = Drag::Panning;
    setCursor(Qt::ClosedHandCursor);
    const QTransform toDevice = panes().front().toDevice;
    moveCamera(centre_ - QPointF(moved.x() / toDevice.m11(), moved.y() / toDevice.m22()));
}

void PairView::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    if (std::exchange(drag_, Drag::None) != Drag::Pressed)
        return;
    const Hit hit = hitAt(event->position());
    if (hit.place == nullptr) {
        focus_.select({});
        focus_.chooseRow({});
    } else if (hit.onHandle) {
        toggle(hit.place->node->index);
    } else {
        focus_.select(hit.place->node->index);
        emit nodeClicked();
    }
}

void PairView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Hit hit = hitAt(event->position()); hit.place != nullptr && !hit.onHandle)
        toggle(hit.place->node->index);
}

void PairView::toggle(NodeIndex index) {
    untouched_ = false;
    if (isUnder(focus_.selected().value_or(0), index))
        focus_.select(index);
    relayout(index, [&] { scene_->toggle(index); });
    if (const Scene::Place* child = scene_->layout().find(2 * index))
        bringIntoView(child[0].box | child[1].box);
    bringIntoView(scene_->layout().find(index)->box);
}

void PairView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool arrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
    const Scene::Place* place = scene_ ? scene_->layout().find(focus_.selected().value_or(0)) : nullptr;
    if (scene_ && arrow && event->modifiers().testFlag(Qt::ShiftModifier)) {
        const double way = (key == Qt::Key_Left || key == Qt::Key_Up ? -80 : 80) / zoom_;
        untouched_ = false;
        moveCamera(centre_ + (key == Qt::Key_Left || key == Qt::Key_Right ? QPointF(way, 0) : QPointF(0, way)));
    } else if (key == Qt::Key_Home || (arrow && place == nullptr)) {
        focus_.select(1);
    } else if (arrow) {
        if (const NodeIndex next = neighbourOf(scene_->layout(), *place, asIfGrowingDown(key, style_.direction));
            next != 0)
            focus_.select(next);
    } else if (place != nullptr && (key == Qt::Key_Space || key == Qt::Key_Return)) {
        toggle(place->node->index);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace indt::ui
