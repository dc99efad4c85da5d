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

Scene sceneFor(const Picture& picture, Format format) {
    DiagramStyle style = picture.style;
    style.wholeNames = true;
    Scene scene(picture.pair, style, picture.open.value_or(OpenNodes()));
    if (!picture.open)
        scene.openAll();
    const QSizeF room = picture.style.direction == Direction::Down ? roomPerTree : roomPerTree.transposed();
    const QSizeF size = scene.layout().bounds.size();
    if (format != Format::Svg && (size.width() > room.width() || size.height() > room.height()))
        scene.openWhatFits(room);
    return scene;
}

} // namespace

void savePicture(const Picture& picture, Format format, const std::string& path) {
    const Scene scene = sceneFor(picture, format);
    const Theme& colours = themeOf(Palette::Light);
    const QRectF bounds = scene.layout().bounds;
    const QSizeF paneSize(std::max(bounds.width(), leastPaneWidth), bounds.height());
    // Wide trees compare better one above the other.
    const QPointF next = paneSize.width() > 2 * paneSize.height() && paneSize.width() > 2 * leastPaneWidth
                             ? QPointF(0, paneSize.height() + paneHeaderHeight + pictureMargin)
                             : QPointF(paneSize.width() + pictureMargin, 0);
    std::vector<Pane> panes;
    QRectF frame({pictureMargin, pictureMargin + paneHeaderHeight}, paneSize);
    for (const Side side : scene.panes()) {
        const QPointF shift = frame.center() - bounds.center();
        panes.push_back({side, frame, QTransform::fromTranslate(shift.x(), shift.y())});
        frame.translate(next);
    }

    const QPointF corner = panes.back().frame.bottomRight();
    const LegendItems legend = legendOf(scene.pair(), picture.style.colourBy, colours);
    const double legendWidth = corner.x() - 2 * pictureMargin;
    const QSizeF size(std::ceil(corner.x() + pictureMargin),
                      std::ceil(corner.y() + paintLegend(nullptr, legend, legendWidth, colours) + 2 * pictureMargin));
    const std::string bytes = pictureBytes(format, size, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRectF({}, size), colours.canvas);
        for (const Pane& pane : panes) {
            paintPane(painter, scene, pane, colours);
            paintPaneHeader(painter, scene, pane, colours);
        }
        painter.translate(2 * pictureMargin, corner.y() + pictureMargin);
        paintLegend(&painter, legend, legendWidth, colours);
    });
    writeFile(path, bytes);
}

void exportToFile(const Run& run, const ExportOptions& options, const std::string& path) {
    if (!isPicture(options.format)) {
        saveExport(run, options, path);
        return;
    }
    const ExportSelection selection(run, options);
    const Moment moment = selection.side == Original ? Moment{run.forest} : lastMoment(run);
    savePicture({std::make_shared<const TreePair>(
                    measured(reconstructionPair(moment, options.tree.value_or(0)), RowScope::All))},
                options.format, path);
}

} // namespace indt::ui
