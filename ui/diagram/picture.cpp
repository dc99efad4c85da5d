#include "diagram/picture.h"

#include "base/output_file.h"
#include "diagram/pane_painter.h"
#include "look/picture_file.h"
#include "views/small_tree_pair.h"

namespace indt::ui {
namespace {

/// PDF pages end at 200 inches, and a larger PNG or SVG would open in few programs.
constexpr QSizeF roomPerTree(8'000, 3'000);
constexpr double pictureMargin = 12;
constexpr double leastPaneWidth = 480;
/// On a page, this sets a node's test in 5½ points.
constexpr double leastScale = 0.6;
constexpr double pageShape = 1.45; // height over width

/// A picture's panes, all of one size, in a row or one above the other.
struct Sheet {
    std::vector<Scene> scenes;
    QSizeF pane;
    bool stacked = false;
    bool closedBranches = false;

    QSizeF grid() const {
        const auto panes = static_cast<double>(scenes.size() * scenes.front().panes().size());
        return stacked ? QSizeF(1, panes) : QSizeF(panes, 1);
    }
    /// Without the legend.
    QSizeF size() const {
        return {pictureMargin + grid().width() * (pane.width() + pictureMargin),
                grid().height() * (pane.height() + paneHeaderHeight + pictureMargin)};
    }
    QSizeF paneWithin(QSizeF whole) const {
        return {(whole.width() - pictureMargin) / grid().width() - pictureMargin,
                whole.height() / grid().height() - paneHeaderHeight - pictureMargin};
    }
    void measure() {
        pane = {};
        for (const Scene& scene : scenes)
            pane = pane.expandedTo(scene.layout().bounds.size());
    }
    void closeWhatExceeds(QSizeF room) {
        for (Scene& scene : scenes)
            if (const QSizeF own = scene.layout().bounds.size(); own.boundedTo(room) != own) {
                scene.openWhatFits(room);
                closedBranches = true;
            }
        measure();
    }
};

Sheet openSheet(const Picture& picture, Direction direction, double shape, BoxSize boxes = BoxSize::Whole) {
    DiagramStyle style = picture.style;
    style.shape = shape;
    style.wholeNames = boxes == BoxSize::Whole;
    style.direction = direction;
    Sheet sheet;
    for (const Picture::Part& part : picture.parts) {
        Scene& scene = sheet.scenes.emplace_back(part.pair, style, part.open.value_or(OpenNodes()));
        if (!part.open)
            scene.openAll();
    }
    sheet.measure();
    return sheet;
}

Sheet sheetAsDrawn(const Picture& picture) {
    Sheet sheet = openSheet(picture, picture.style.direction, picture.style.shape);
    sheet.closeWhatExceeds(picture.style.direction == Direction::Down ? roomPerTree : roomPerTree.transposed());
    sheet.pane = sheet.pane.expandedTo({leastPaneWidth, 0});
    // Wide trees compare better one above the other.
    sheet.stacked = sheet.pane.width() > 2 * sheet.pane.height() && sheet.pane.width() > 2 * leastPaneWidth;
    return sheet;
}

double scaleOnPage(const Sheet& sheet, QSizeF room) {
    return std::min({room.width() / sheet.size().width(), room.height() / sheet.size().height(), 1.0});
}

/// The arrangement that shows most nodes legibly, and then the largest. Of equals, the first.
Sheet sheetForPage(const Picture& picture, QSizeF room, std::initializer_list<Direction> directions,
                   BoxSize boxes = BoxSize::Whole) {
    const auto merit = [&](const Sheet& sheet) {
        const double scale = scaleOnPage(sheet, room);
        std::size_t places = 0;
        for (const Scene& scene : sheet.scenes)
            places += scene.layout().places.size();
        return std::tuple(std::min(scale, leastScale), places, scale);
    };
    std::optional<Sheet> best;
    for (const Direction direction : directions) {
        const Sheet whole = openSheet(picture, direction, room.width() / room.height(), boxes);
        for (const bool stacked : {false, true}) {
            Sheet sheet = whole;
            sheet.stacked = stacked;
            if (!picture.parts.front().open)
                sheet.closeWhatExceeds(sheet.paneWithin(room / leastScale));
            if (!best || merit(sheet) > merit(*best))
                best = std::move(sheet);
        }
    }
    return std::move(*best);
}

void paintSheet(QPainter& painter, const Sheet& sheet, const Theme& colours) {
    QRectF frame({pictureMargin, pictureMargin + paneHeaderHeight}, sheet.pane);
    const QPointF next = sheet.stacked ? QPointF(0, sheet.pane.height() + paneHeaderHeight + pictureMargin)
                                       : QPointF(sheet.pane.width() + pictureMargin, 0);
    for (const Scene& scene : sheet.scenes)
        for (const Side side : scene.panes()) {
            const QRectF bounds = scene.layout().bounds;
            const Pane pane{
                side, frame,
                QTransform::fromTranslate(frame.center().x() - bounds.center().x(), frame.top() - bounds.top())};
            paintPane(painter, scene, pane, colours);
            paintPaneHeader(painter, scene, pane, colours);
            frame.translate(next);
        }
}

} // namespace

std::vector<std::string> savePicture(const Picture& picture, const ExportOptions& options, const std::string& path) {
    const double width = unitsIn(options.width.value_or(usualWidthOf(options.format)));
    const QSizeF page(width, pageShape * width);
    Sheet sheet = width > 0
                      ? sheetForPage(picture, page,
                                     {picture.style.direction, Direction::Down, Direction::Right, Direction::Compact})
                      : sheetAsDrawn(picture);
    const double scale = width > 0 ? scaleOnPage(sheet, page) : 1;
    if (width > 0)
        sheet.pane.setWidth(sheet.paneWithin({width / scale, 0}).width());

    const Theme& colours = themeOf(Palette::Light);
    const LegendItems legend = legendOf(sheet.scenes.front().pair(), picture.style.colourBy, colours);
    const double legendWidth = sheet.size().width() - 3 * pictureMargin;
    const double height = sheet.size().height() + legendHeight(legend, legendWidth) + 2 * pictureMargin;
    const QSizeF size(width > 0 ? width : std::ceil(sheet.size().width()), std::ceil(scale * height));
    const auto paint = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRectF({}, size), colours.canvas);
        painter.scale(scale, scale);
        paintSheet(painter, sheet, colours);
        painter.translate(2 * pictureMargin, sheet.size().height() + pictureMargin);
        paintLegend(painter, legend, legendWidth, colours);
    };
    writeFile(path, pictureBytes(options.format, size, width > 0 ? Medium::Paper : Medium::Screen, paint));
    if (!sheet.closedBranches)
        return {};
    return {std::string("Some branches are closed, so that the rest can be read. ") +
            (width > 0 ? "A wider picture has room for more, and the" : "The") + " DOT export has every node."};
}

Drawing drawingOf(const Picture& picture, QSizeF room) {
    const auto directions = {Direction::Down, Direction::Right, Direction::Compact};
    const auto sheet = std::make_shared<Sheet>(sheetForPage(picture, room, directions));
    if (sheet->closedBranches) // names that are cut short lose less than closed branches do
        *sheet = sheetForPage(picture, room, directions, BoxSize::Tight);
    const double scale = scaleOnPage(*sheet, room);
    sheet->pane.setWidth(sheet->paneWithin({room.width() / scale, 0}).width());
    return {scale * sheet->size().height(), sheet->closedBranches, [sheet, scale](QPainter& painter) {
                painter.scale(scale, scale);
                paintSheet(painter, *sheet, themeOf(Palette::Light));
            }};
}

Picture pictureOf(const Run& run, const ExportOptions& options) {
    const ExportSelection selection(run, options);
    const FitState moment = selection.side == Original ? FitState{run.forest} : lastMoment(run);
    if (!moment.model && isSmallTree(run.forest->origin))
        return {{{std::make_shared<const TreePair>(pairToRead(run))}}, {ColourBy::LeafAnswer}};
    const TreePair pair = measured(reconstructionPair(moment, options.tree.value_or(0)), RowScope::All);
    return {{{std::make_shared<const TreePair>(pair)}}, {ColourBy::ReroutedRows}};
}

} // namespace indt::ui
