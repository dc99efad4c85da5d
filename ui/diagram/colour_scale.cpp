#include "diagram/colour_scale.h"

#include "base/text.h"
#include "look/widgets.h"
#include "tree/wording.h"

#include <algorithm>

namespace indt::ui {
namespace {

struct Scale {
    std::array<double, errorLevels - 1> borders; ///< a value below the k-th has level k
    std::array<const char*, errorLevels> labels;

    int levelOf(double value) const {
        return static_cast<int>(std::upper_bound(borders.begin(), borders.end(), value) - borders.begin());
    }
};

constexpr Scale reroutingScale{{0, 1e-12, 0.01, 0.05, 0.2},
                               {"exact", "differs, no rows", "<1%", "<5%", "<20%", "more"}};
constexpr Scale driftScale{{0, 0.001, 0.01, 0.1, 1},
                           {"exact", "<0.001", "<0.01", "<0.1", "<1", "more, or another test"}};
constexpr Scale lossScale{{0.001, 0.01, 0.1, 1, 3}, {"<0.001", "<0.01", "<0.1", "<1", "<3", "more"}};

double shareBetween(double low, double high, double value) {
    return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
}

// Fills are tints, so that a node's bar, in the full colour, always stands out from its ground.

QColor valueFill(double share, const Theme& colours) {
    return mixed(colours.card, classColour(0), 0.04 + 0.5 * share);
}

QColor classFill(std::size_t label, const Node& node, const Theme& colours) {
    return mixed(colours.card, classColour(label), node.isLeaf() ? 0.36 : 0.12);
}

/// The scale ends at the tree's highest rate, or a rare class would leave all its leaves pale.
QColor rateFill(double rate, const TreePair& pair, const Theme& colours) {
    return mixed(colours.card, classColour(pair.outcome.value_or(0)),
                 0.02 + 0.6 * shareBetween(0, pair.leafRange.second, rate));
}

} // namespace

int reroutingLevel(NodeStatus status, std::size_t rerouted, std::size_t rows) {
    return status == NodeStatus::Exact ? 0
                                       : reroutingScale.levelOf(static_cast<double>(rerouted) /
                                                                static_cast<double>(std::max<std::size_t>(rows, 1)));
}

int reroutingLevel(const TreeError& tree, std::size_t rows) {
    return reroutingLevel(tree.wrongNodes == 0 ? NodeStatus::Exact : NodeStatus::Moved, tree.reroutedRows, rows);
}

int errorLevel(const TreePair& pair, const NodePair& node, ColourBy colourBy) {
    if (colourBy == ColourBy::Loss && !pair.losses.empty())
        return node.status == NodeStatus::Extra ? errorLevels - 1
                                                : lossScale.levelOf(pair.losses[&node - pair.comparison.nodes.data()]);
    if (colourBy == ColourBy::Drift && node.status != NodeStatus::Exact)
        return node.status > NodeStatus::WrongClass ? errorLevels - 1 : driftScale.levelOf(node.drift);
    return reroutingLevel(node.status, node.rerouted, pair.rows);
}

int errorLevel(const TreePair& pair, const NodePair& node, Side side, ColourBy colourBy) {
    const auto& audit = pair.audits[side];
    if (!audit)
        return errorLevel(pair, node, colourBy);
    const NodePair* own = audit->comparison.find(node.index);
    return own != nullptr ? errorLevel(*audit, *own, colourBy) : 0;
}

LegendItems errorLegend(ColourBy colourBy, const QString& rows, const Theme& colours) {
    const Scale& scale = colourBy == ColourBy::Drift  ? driftScale
                         : colourBy == ColourBy::Loss ? lossScale
                                                      : reroutingScale;
    const QString heading = colourBy == ColourBy::Drift  ? "Drift, in standard deviations"
                            : colourBy == ColourBy::Loss ? "Node loss"
                                                         : "Rerouted here, of " + rows;
    LegendItems items{{LegendItem::Mark::Heading, heading}};
    for (std::size_t level = 0; level < errorLevels; ++level)
        items.push_back({LegendItem::Mark::Swatch, scale.labels[level], colours.errors[level]});
    return items;
}

double shareOfRange(const Schema& schema, double value) {
    return shareBetween(schema.leafLevels.front(), schema.leafLevels.back(), value);
}

QColor predictionColour(const TreePair& pair, const Node& node, const RowCounts& counts, const Theme& colours) {
    const Schema& schema = pair.schema();
    if (pair.showsRates() && node.isLeaf())
        return rateFill(rateAt(node, pair), pair, colours);
    if (const auto [low, high] = pair.leafRange; schema.boosting)
        return node.isLeaf() ? valueFill(shareBetween(low, high, node.value), colours) : colours.card;
    if (!node.isLeaf() && counts.rows == 0)
        return colours.card;
    if (schema.task == Task::Regression)
        return valueFill(shareOfRange(schema, node.isLeaf() ? node.value : counts.meanTarget()), colours);
    const auto most = std::max_element(counts.byClass.begin(), counts.byClass.end()) - counts.byClass.begin();
    return classFill(node.isLeaf() ? node.label() : static_cast<std::size_t>(most), node, colours);
}

LegendItems legendOf(const TreePair& pair, ColourBy colourBy, const Theme& colours) {
    if (pair.audits[Original])
        return legendOf(*pair.audits[Original], colourBy, colours);
    LegendItems items;
    if (pair.kind != PairKind::Alone && colourBy != ColourBy::Prediction)
        items = errorLegend(colourBy == ColourBy::Loss && pair.losses.empty() ? ColourBy::ReroutedRows : colourBy,
                            shown(countedRows(pair.rows, pair.scope)), colours);
    if (colourBy == ColourBy::LeafAnswer)
        items.push_back(
            {LegendItem::Mark::Heading,
             shown("Counts are of " + countedRows(pair.rows, pair.scope) + "."),
             {},
             "A row that passes a node's test takes its yes branch. Each node's count and bar are of the rows that "
             "reach it."});
    else
        items.push_back({LegendItem::Mark::Hatch, "no row arrives"});
    const Schema& schema = pair.schema();
    const QString target = shown(shortened(schema.target, 30));
    if (schema.boosting && colourBy == ColourBy::Prediction) {
        items.push_back({LegendItem::Mark::Heading, "Addend"});
        items.push_back(
            {LegendItem::Mark::Swatch, shown(describeLeaf(schema, pair.leafRange.first, 4)), valueFill(0, colours)});
        items.push_back(
            {LegendItem::Mark::Swatch, shown(describeLeaf(schema, pair.leafRange.second, 4)), valueFill(1, colours)});
    }
    if (pair.showsRates()) {
        const QString meaning = "A leaf is shaded by the probability that it gives.";
        items.push_back({LegendItem::Mark::Heading, "Leaves", {}, meaning});
        for (const double rate : {0.0, pair.leafRange.second})
            items.push_back(
                {LegendItem::Mark::Swatch,
                 shown(wholePercentText(rate) + " " + shortened(describeOutcome(schema, pair.outcome.value_or(0)), 30)),
                 rateFill(rate, pair, colours), meaning});
    }
    if (schema.task == Task::Classification)
        addClassItems(items, target, schema.classes);
    if (schema.task == Task::Classification || schema.boosting)
        return items;
    const QString least = shown(describePrediction(schema, schema.leafLevels.front(), 4));
    const QString most = shown(describePrediction(schema, schema.leafLevels.back(), 4));
    const QString meaning =
        "A node's bar is the mean " + target + " of its rows: empty at " + least + ", and full at " + most + ".";
    items.push_back({LegendItem::Mark::Heading, "Mean " + target, {}, meaning});
    if (colourBy == ColourBy::Prediction || colourBy == ColourBy::LeafAnswer) {
        items.push_back({LegendItem::Mark::Swatch, least, valueFill(0, colours), meaning});
        items.push_back({LegendItem::Mark::Swatch, most, valueFill(1, colours), meaning});
    } else {
        items.push_back({LegendItem::Mark::Swatch, "bar, from " + least + " to " + most, classColour(0), meaning});
    }
    return items;
}

} // namespace indt::ui
