#include "diagram/picture.h"

#include "base/output_file.h"
#include "diagram/pane_painter.h"
#include "look/picture_file.h"

namespace indt::ui {
namespace {

/// PDF pages end at 200 inches, and a larger PNG would open in few programs.
constexpr QSizeF roomPerTree(8'000, 3'000);
constexpr double pictureMargin = 12;
constexpr double leastPaneWidth = 480;

Scene sceneFor(const Picture::Part& part, DiagramStyle style, Format format) {
    style.wholeNames = true;
    Scene scene(part.pair, style, part.open.value_or(OpenNodes()));
    if (!part.open)
        scene.openAll();
    const QSizeF room = style.direction == Direction::Down ? roomPerTree : roomPerTree.transposed();
    const QSizeF size = scene.layout().bounds.size();
    if (format != Format::Svg && (size.width() > room.width() || size.height() > room.height()))
        scene.openWhatFits(room);
    return scene;
}

} // namespace

void savePicture(const Picture& picture, Format format, const std::string& path) {
    std::vector<Scene> scenes;
    QSizeF paneSize(leastPaneWidth, 0);
    for (const Picture::Part& part : picture.parts)
        paneSize =
            paneSize.expandedTo(scenes.emplace_back(sceneFor(part, picture.style, format)).layout().bounds.size());
    const Theme& colours = themeOf(Palette::Light);
    // Wide trees compare better one above the other.
    const QPointF next = paneSize.width() > 2 * paneSize.height() && paneSize.width() > 2 * leastPaneWidth
                             ? QPointF(0, paneSize.height() + paneHeaderHeight + pictureMargin)
                             : QPointF(paneSize.width() + pictureMargin, 0);
    std::vector<std::pair<const Scene*, Pane>> panes;
    QRectF frame({pictureMargin, pictureMargin + paneHeaderHeight}, paneSize);
    for (const Scene& scene : scenes)
        for (const Side side : scene.panes()) {
            const QRectF bounds = scene.layout().bounds;
            panes.emplace_back(&scene, Pane{side, frame,
                                            QTransform::fromTranslate(frame.center().x() - bounds.center().x(),
                                                                      frame.top() - bounds.top())});
            frame.translate(next);
        }

    const QPointF corner = panes.back().second.frame.bottomRight();
    const LegendItems legend = legendOf(scenes.front().pair(), picture.style.colourBy, colours);
    const double legendWidth = corner.x() - 2 * pictureMargin;
    const QSizeF size(std::ceil(corner.x() + pictureMargin),
                      std::ceil(corner.y() + paintLegend(nullptr, legend, legendWidth, colours) + 2 * pictureMargin));
    const std::string bytes = pictureBytes(format, size, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRectF({}, size), colours.canvas);
        for (const auto& [scene, pane] : panes) {
            paintPane(painter, *scene, pane, colours);
            paintPaneHeader(painter, *scene, pane, colours);
        }
        painter.translate(2 * pictureMargin, corner.y() + pictureMargin);
        paintLegend(&painter, legend, legendWidth, colours);
    });
    writeFile(path, bytes);
}

std::vector<std::string> exportToFile(const Run& run, const ExportOptions& options, const std::string& path,
                                      const JobControl& control) {
    if (!isPicture(options.format))
        return saveExport(run, options, path, control);
    const ExportSelection selection(run, options);
    const Moment moment = selection.side == Original ? Moment{run.forest} : lastMoment(run);
    const bool toRead = !moment.model && isSmallTree(run.forest->origin); // as on the Small tree tab, and in its rules
    const auto pair = std::make_shared<const TreePair>(
        measured(reconstructionPair(moment, options.tree.value_or(0)), toRead ? RowScope::Training : RowScope::All));
    savePicture({{{pair}}, {toRead ? ColourBy::LeafAnswer : ColourBy::ReroutedRows}}, options.format, path);
    return {};
}

} // namespace indt::ui
