#include "diagram/pair_view.h"

#include "data/limits.h"
#include "look/widgets.h"

namespace indt::ui {
namespace {

constexpr double readableZoom = 0.78;
/// A whole path, or a whole tree, in small letters says more than a part of it.
constexpr double leastWholeZoom = 0.6;
constexpr double leastUnfoldedZoom = 0.7;
/// A tree of no more nodes is never folded.
constexpr std::size_t fewNodes = 15;
constexpr double largestFirstZoom = 1.2;
constexpr double largestZoom = 3;
constexpr QSizeF minimapSize(150, 76);

/// Stretches a scene over a frame.
QTransform spreadOver(const QRectF& bounds, const QRectF& frame) {
    return QTransform()
        .translate(frame.left(), frame.top())
        .scale(frame.width() / bounds.width(), frame.height() / bounds.height())
        .translate(-bounds.left(), -bounds.top());
}

} // namespace

PairView::PairView(PairFocus& focus) : focus_(focus) {
    setObjectName("diagram");
    setAccessibleName("Tree diagram");
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(300, 110);
    connect(&focus, &PairFocus::pairChanged, this, &PairView::showPair);
    connect(&focus, &PairFocus::selectionChanged, this, &PairView::showSelection);
    connect(&focus, &PairFocus::rowChosen, this, &PairView::showRowPath);
}

void PairView::showPair(bool sameSubject) {
    if (!focus_.pair()) {
        scene_.reset();
        update();
    } else if (sameSubject && scene_ && !(keepsWhole_ && untouched_)) {
        relayout(keepsWhole_ ? focus_.selected().value_or(1) : 1, [this] {
            scene_ = Scene(focus_.pair(), style_, scene_->open());
            if (keepsWhole_)
                scene_->openAll();
        });
    } else {
        scene_.emplace(focus_.pair(), style_);
        resetView();
    }
}

void PairView::setDiagramStyle(DiagramStyle style) {
    if (style == style_)
        return;
    const DiagramStyle before = std::exchange(style_, style);
    showPair(style.direction == before.direction && style.merged == before.merged);
}

void PairView::setDepth(std::optional<int> depth) {
    depth_ = depth;
    if (!scene_ || !depth || untouched_) {
        resetView();
        return;
    }
    relayout(focus_.selected().value_or(1), [&] { scene_->openToDepth(*depth); });
    showSelection();
}

void PairView::keepWhole() {
    keepsWhole_ = true;
    setDepth(limits::depth);
}

void PairView::expandAll() {
    if (!scene_)
        return;
    relayout(1, [this] { scene_->openAll(); });
    zoomToFit();
}

bool PairView::openWhole() {
    constexpr std::size_t mostThatCouldFit = 300;
    const std::size_t nodes = scene_->pair().trees[Original].size();
    if (nodes > mostThatCouldFit)
        return false;
    scene_->openToDepth(limits::depth);
    return nodes <= fewNodes || fittingZoom() >= leastUnfoldedZoom;
}

void PairView::resetView() {
    if (!scene_)
        return;
    const std::optional<RowPath> path = keepsToPath_ ? focus_.rowPath() : std::nullopt;
    if (path) {
        scene_->openToDepth(0);
        for (const NodeIndex leaf : path->leaves)
            scene_->reveal(leaf);
    } else if (depth_) {
        scene_->openToDepth(*depth_);
    } else if (!openWhole()) {
        scene_->openWhatFits(paneSize() / readableZoom);
    }
    zoom_ = fittingZoom() >= leastWholeZoom || path || keepsWhole_ || scene_->pair().trees[Original].size() <= fewNodes
                ? std::clamp(fittingZoom(), leastWholeZoom, path ? 1 : largestFirstZoom)
                : readableZoom;
    minimapCache_ = {};
    moveCamera(scene_->layout().places.front().box.center());
    untouched_ = true;
    showSelection();
    if (path)
        bringIntoView(scene_->layout().find(path->leaves[Original])->box);
}

void PairView::relayout(NodeIndex anchor, const std::function<void()>& change) {
    std::vector<QPointF> before; // of the anchor's shown ancestors, from the root down
    for (int up = depthOf(anchor); up >= 0 && scene_->layout().find(anchor >> up) != nullptr; --up)
        before.push_back(scene_->layout().find(anchor >> up)->box.center());
    change();
    while (depthOf(anchor) >= std::ssize(before) || scene_->layout().find(anchor) == nullptr)
        anchor /= 2;
    minimapCache_ = {};
    moveCamera(centre_ + scene_->layout().find(anchor)->box.center() - before[depthOf(anchor)]);
}

void PairView::showSelection() {
    update();
    const std::optional<NodeIndex> index = focus_.selected();
    const NodePair* node = scene_ && index ? scene_->pair().comparison.find(*index) : nullptr;
    if (node == nullptr)
        return;
    setAccessibleDescription(descriptionOf(scene_->pair(), *node));
    relayout(*index, [&] { scene_->reveal(*index); });
    bringIntoView(scene_->layout().find(*index)->box);
}

void PairView::showRowPath() {
    update();
    const std::optional<RowPath> path = focus_.rowPath();
    if (!path || !scene_)
        return;
    if (keepsToPath_) {
        resetView();
        return;
    }
    untouched_ = false;
    QRectF ends;
    const NodeIndex anchor = path->parting.value_or(path->leaves[Original]);
    for (const NodeIndex leaf : path->leaves)
        relayout(leaf, [&] { scene_->reveal(leaf); });
    for (const NodeIndex leaf : path->leaves)
        ends |= scene_->layout().find(leaf)->box;
    bringIntoView(ends);
    bringIntoView(scene_->layout().find(anchor)->box);
}

void PairView::bringIntoView(const QRectF& box) {
    const Pane pane = panes().front();
    const QRectF seen = pane.toDevice.inverted().mapRect(pane.frame);
    const QRectF wanted = box + QMarginsF(8, 12, 8, 16);
    const auto shift = [](double before, double after) { return before < 0 ? before : std::max(after, 0.0); };
    moveCamera(centre_ + QPointF(shift(wanted.left() - seen.left(), wanted.right() - seen.right()),
                                 shift(wanted.top() - seen.top(), wanted.bottom() - seen.bottom())));
}

void PairView::moveCamera(QPointF centre) {
    const Pane pane = panes().front();
    const QSizeF seen = pane.toDevice.inverted().mapRect(pane.frame).size();
    const QRectF bounds = scene_->layout().bounds;
    const auto within = [](double wanted, double low, double high, double length) {
        return length >= high - low
                   ? (low + high) / 2
                   : std::clamp(wanted, low + length / 2, std::max(low + length / 2, high - length / 2));
    };
    centre_ = {within(centre.x(), bounds.left(), bounds.right(), seen.width()),
               within(centre.y(), bounds.top(), bounds.bottom(), seen.height())};
    update();
}

void PairView::arrange(std::optional<Direction> direction) {
    if (!scene_)
        return;
    const QSizeF pane = paneSize();
    DiagramStyle style = style_;
    style.shape = pane.width() / std::max(pane.height(), 1.0);
    const auto merit = [&](Direction own) {
        const QSizeF box = scene_->layout().places.front().box.size();
        const QSizeF size = layOut(scene_->pair().comparison, scene_->open(), box, own, style.shape).bounds.size();
        return std::min({pane.width() / size.width(), pane.height() / size.height(), readableZoom});
    };
    constexpr std::array directions{Direction::Down, Direction::Right, Direction::Compact};
    style.direction = direction ? *direction : std::ranges::max(directions, {}, merit);
    setDiagramStyle(style);
}

Picture PairView::picture() const {
    return {{{focus_.pair(), scene_ ? std::optional(scene_->open()) : std::nullopt}}, style_};
}

QSizeF PairView::paneSize() const {
    return {width() / static_cast<double>(scene_->panes().size()) - 1, height() - paneHeaderHeight};
}

double PairView::fittingZoom() const {
    const QRectF bounds = scene_->layout().bounds;
    return std::min(paneSize().width() / bounds.width(), paneSize().height() / bounds.height());
}

std::vector<Pane> PairView::panes() const {
    const QSizeF size = paneSize();
    const QRectF bounds = scene_->layout().bounds;
    // A large tree is far broader than deep, so from afar its levels are kept apart.
    const bool down = style_.direction == Direction::Down;
    const double levelZoom = std::max(
        zoom_, std::min(leastZoomForText, down ? size.height() / bounds.height() : size.width() / bounds.width()));
    std::vector<Pane> panes;
    QRectF frame({0, paneHeaderHeight}, size);
    for (const Side side : scene_->panes()) {
        QTransform toDevice = QTransform::fromTranslate(frame.center().x(), frame.center().y());
        toDevice.scale(down ? zoom_ : levelZoom, down ? levelZoom : zoom_).translate(-centre_.x(), -centre_.y());
        panes.push_back({side, frame, toDevice, focus_.selected(), focus_.rowPath(), true});
        frame.translate(size.width() + 2, 0);
    }
    return panes;
}

void PairView::zoomBy(double factor) {
    if (!scene_)
        return;
    const Pane pane = panes().front();
    const Scene::Place* selected = scene_->layout().find(focus_.selected().value_or(0));
    const QPointF anchor = selected != nullptr ? pane.toDevice.map(selected->box.center()) : QPointF(-1, -1);
    zoomAround(factor, pane.frame.contains(anchor) ? anchor : pane.frame.center());
}

void PairView::zoomAround(double factor, QPointF position) {
    const QPointF before = paneAt(position).toDevice.inverted().map(position);
    zoom_ = std::clamp(zoom_ * factor, std::min(fittingZoom(), readableZoom), largestZoom);
    untouched_ = false;
    moveCamera(centre_ + before - paneAt(position).toDevice.inverted().map(position));
}

void PairView::zoomToFit() {
    if (scene_)
        zoomAround(std::min(fittingZoom(), largestFirstZoom) / zoom_, {});
}

void PairView::resizeEvent(QResizeEvent* /*event*/) {
    if (untouched_)
        resetView();
    else if (scene_)
        moveCamera(centre_);
    minimapCache_ = {};
}

QRectF PairView::minimap() const {
    if (!scene_ || zoom_ <= fittingZoom() * 1.02)
        return {};
    QSizeF size = style_.direction == Direction::Down ? minimapSize : minimapSize.transposed();
    QRectF frame(QPointF(8, paneHeaderHeight + 4), size.boundedTo(paneSize() / 3)); // the emptiest corner
    if (style_.direction == Direction::Compact)
        frame.moveRight(paneSize().width() - 8);
    const Pane pane = panes().front();
    const auto isCovered = [&](const Scene::Place& place) {
        const bool matters = untouched_ || place.parent == Node::none || place.node->index == focus_.selected();
        return matters && pane.toDevice.mapRect(place.box).intersects(frame);
    };
    return drag_ != Drag::Minimap && std::ranges::any_of(scene_->layout().places, isCovered) ? QRectF() : frame;
}

void PairView::paintMinimap(QPainter& painter, const Pane& pane) {
    const QRectF frame = minimap();
    if (frame.isEmpty())
        return;
    const QRectF bounds = scene_->layout().bounds;
    if (minimapCache_.isNull()) {
        minimapCache_ = QPixmap((frame.size() * devicePixelRatioF()).toSize());
        minimapCache_.setDevicePixelRatio(devicePixelRatioF());
        QPainter small(&minimapCache_);
        const QRectF whole({}, frame.size());
        paintPane(small, *scene_, {pane.side, whole, spreadOver(bounds, whole)}, theme());
    }
    painter.drawPixmap(frame.topLeft(), minimapCache_);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme().edge);
    painter.drawRect(frame);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawRect(spreadOver(bounds, frame).mapRect(pane.toDevice.inverted().mapRect(pane.frame)) & frame);
}

void PairView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!scene_)
        return;
    const std::vector<Pane> all = panes();
    for (const Pane& pane : all) {
        paintPane(painter, *scene_, pane, theme());
        paintPaneHeader(painter, *scene_, pane, theme());
    }
    if (all.size() > 1)
        painter.fillRect(QRectF(all.front().frame.right(), 0, 2, height()), theme().line);
    paintMinimap(painter, all.back());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(hasFocus() ? theme().accent : theme().line);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

} // namespace indt::ui
