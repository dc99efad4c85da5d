#pragma once

#include "diagram/box_text.h"
#include "diagram/colour_scale.h"
#include "diagram/tree_layout.h"

#include <unordered_map>

namespace indt::ui {

struct DiagramStyle {
    ColourBy colourBy = ColourBy::ReroutedRows;
    Direction direction = Direction::Down;
    bool merged = false;     ///< one pane for both trees
    bool wholeNames = false; ///< wide boxes, for a picture, which has no tooltips
    double shape = 2;        ///< the width over the height that a compact tree aims at

    bool operator==(const DiagramStyle&) const = default;
};

/// A pair of trees on one shared layout, with some branches open. It knows nothing of widgets.
class Scene {
public:
    using Place = TreeLayout::Place;

    Scene(std::shared_ptr<const TreePair> pair, DiagramStyle style, OpenNodes open = {});

    const TreePair& pair() const { return *pair_; }
    const DiagramStyle& style() const { return style_; }
    const OpenNodes& open() const { return open_; }
    const TreeLayout& layout() const { return layout_; }
    const NodeFonts& fonts() const { return fonts_; }
    /// The side that each pane shows.
    std::vector<Side> panes() const;

    /// Opens as many branches as fit, first those that are near the root and have many rows.
    void openWhatFits(QSizeF room);
    void openToDepth(int depth);
    void openAll();
    void toggle(NodeIndex index);
    /// Opens the way to a node.
    void reveal(NodeIndex index);

    /// Whether that side's nodes are coloured by their errors.
    bool showsErrors(Side side) const {
        return (side == Reconstructed || pair_->audits[side]) && style_.colourBy != ColourBy::Prediction;
    }
    int levelOf(const NodePair& node, Side side) const { return facts_[positionOf(node)].level[side]; }
    /// The gravest error below a node.
    int worstBelow(const NodePair& node, Side side) const { return facts_[positionOf(node)].worstBelow[side]; }
    std::size_t nodesBelow(const NodePair& node, Side side) const { return facts_[positionOf(node)].below[side]; }
    const FittedText& fittedText(const NodePair& node, Side side) const;
    /// Where a click opens or closes a branch.
    QRectF handleOf(const Place& place) const;

private:
    struct Facts {
        PerSide<int> level{};
        PerSide<int> worstBelow{};
        PerSide<std::size_t> below{};
    };

    std::size_t positionOf(const NodePair& node) const {
        return static_cast<std::size_t>(&node - pair_->comparison.nodes.data());
    }
    bool opensByItself(const NodePair& node) const;
    TextRoom chooseRoom() const;
    void update();

    std::shared_ptr<const TreePair> pair_;
    DiagramStyle style_;
    OpenNodes open_;
    NodeFonts fonts_;
    TextRoom room_;
    std::vector<Facts> facts_;
    TreeLayout layout_;
    mutable PerSide<std::unordered_map<NodeIndex, FittedText>> texts_;
};

} // namespace indt::ui
