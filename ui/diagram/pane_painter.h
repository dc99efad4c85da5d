#pragma once

#include "diagram/scene.h"

#include <QPainter>

namespace indt::ui {

constexpr double paneHeaderHeight = 26;
/// Below this zoom nodes are plain marks.
constexpr double leastZoomForText = 0.45;

/// One pane's view of a scene.
struct Pane {
    Side side = Original;
    QRectF frame; ///< on the device, without the header
    QTransform toDevice;
    std::optional<NodeIndex> selected;
    std::optional<RowPath> path;
    bool interactive = false; ///< open branches get a handle that closes them
};

/// The screen, the minimap and every exported picture are painted by these.
void paintPane(QPainter& painter, const Scene& scene, const Pane& pane, const Theme& colours);
/// The title, just above the pane's frame.
void paintPaneHeader(QPainter& painter, const Scene& scene, const Pane& pane, const Theme& colours);

} // namespace indt::ui
