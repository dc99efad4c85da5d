#pragma once

#include "look/legend.h"
#include "views/overview.h"

namespace indt::ui {

enum class ColourBy {
    ReroutedRows,
    Drift,
    Loss,
    Prediction,
    LeafAnswer ///< a tint on the leaves alone, for a tree that is there to be read
};

// The scales are fixed, so that a colour means the same in every tree and at every epoch.

/// A step of the theme's error scale, by the share of all `rows` that the node reroutes.
int reroutingLevel(NodeStatus status, std::size_t rerouted, std::size_t rows);
/// The same for a whole tree.
int reroutingLevel(const TreeError& tree, std::size_t rows);
int errorLevel(const TreePair& pair, const NodePair& node, ColourBy colourBy);
/// The same, but against the original where the pair is of two fits.
int errorLevel(const TreePair& pair, const NodePair& node, Side side, ColourBy colourBy);
LegendItems errorLegend(ColourBy colourBy, const QString& rows, const Theme& colours);

/// Where a value lies between the least and the greatest that a regression leaf can take.
double shareOfRange(const Schema& schema, double value);
/// The leaf's answer, or that of most rows at a split. Boosted trees differ too much for one scale, so each has its
/// own.
QColor predictionColour(const TreePair& pair, const Node& node, const RowCounts& counts, const Theme& colours);

LegendItems legendOf(const TreePair& pair, ColourBy colourBy, const Theme& colours);

} // namespace indt::ui
