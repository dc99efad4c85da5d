#pragma once

#include "views/tree_pair.h"

#include <QStringList>

namespace indt::ui {

/// What a node's box says. Any of it may be empty.
struct NodeText {
    QString subject;
    QString statement; ///< the condition, or the leaf's answer
    QString earlier;   ///< what the first tree has there, if that differs
    /// Shorter forms of those two, for a box that has no room for them.
    QString briefStatement;
    QString briefEarlier;
    QStringList targets; ///< a leaf's class percentages, or its mean and spread
    QString rows;
    QString detail; ///< the row count again, with what only a close look needs
    QString badge;
};

/// That side must have the node.
NodeText textOf(const TreePair& pair, const NodePair& node, Side side);
/// "Node 5: threshold moved, rows rerouted".
QString headlineOf(const TreePair& pair, const NodePair& node);
/// Both sides in full, for a tooltip or a screen reader.
QString descriptionOf(const TreePair& pair, const NodePair& node);
/// What a pane's header says after its title.
QString subtitleOf(const TreePair& pair, Side side);

} // namespace indt::ui
