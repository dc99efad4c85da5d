#pragma once

#include "diagram/node_text.h"
#include "look/legend.h"

#include <span>

// How a node's text is broken into the lines of its box.
namespace indt::ui {

constexpr double nodeLineHeight = 13;

struct NodeLine {
    enum class Kind { Subject, Statement, Remark, Rows, Detail };
    Kind kind;
    QString text;
};

struct NodeFonts {
    QFont subject = diagramFont(12);
    QFont statement = diagramFont(12, QFont::Bold);
    QFont small = diagramFont(11);
    QFont tiny = diagramFont(8);
    QFont badge = diagramFont(10, QFont::Bold);

    const QFont& of(NodeLine::Kind kind) const;
};

struct FittedText {
    std::vector<NodeLine> lines;
    QString detail; ///< for a close look, in place of the line of rows
    QString badge;
};

/// A box's room for text. All boxes of a diagram have the same.
struct TextRoom {
    double width = 0;
    qsizetype lines = 0;
    bool abridges = true; ///< "or missing" may become "or NA"

    QSizeF box() const;
};

enum class BoxSize {
    Tight, ///< for the screen, which has tooltips: what the original had stands in place of the rows
    Plain, ///< the same for a tree that is there to be read: a test takes a line more, and keeps its words
    Whole  ///< for a picture
};

/// The least room in which these texts are not cut, within what a box may take.
TextRoom roomFor(std::span<const NodeText> texts, const NodeFonts& fonts, BoxSize size);
/// Names wrap, and are cut only where the lines run out.
FittedText fitInto(TextRoom room, const NodeText& text, const NodeFonts& fonts);

} // namespace indt::ui
