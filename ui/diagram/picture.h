#pragma once

#include "diagram/scene.h"
#include "formats/export.h"

class QPainter;

namespace indt::ui {

/// What to paint, and how: one pair, or two peers.
struct Picture {
    struct Part {
        std::shared_ptr<const TreePair> pair;
        std::optional<OpenNodes> open; ///< by default every branch, or as many as the format has room for
    };

    std::vector<Part> parts;
    DiagramStyle style;
};

/// Needs a QGuiApplication, but neither a display nor the GUI thread. Of the options it takes the format and the
/// width. Returns what the user should know of the file.
std::vector<std::string> savePicture(const Picture& picture, const ExportOptions& options, const std::string& path);

/// A picture that is laid out for a place on a page, without its legend.
struct Drawing {
    double height = 0;
    bool closedBranches = false;
    std::function<void(QPainter&)> paint;
};

Drawing drawingOf(const Picture& picture, QSizeF room);

/// A tree of the run beside its reconstruction, or alone.
Picture pictureOf(const Run& run, const ExportOptions& options);

} // namespace indt::ui
