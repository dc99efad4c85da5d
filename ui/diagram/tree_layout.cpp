#include "diagram/tree_layout.h"

#include "diagram/flow_chart.h"

#include <algorithm>

namespace indt::ui {
namespace {

/// A subtree's leftmost and rightmost node on each level, in node widths from its root.
using Outline = std::vector<std::pair<double, double>>;

/// Each node's offset from its parent.
std::vector<double> offsetsOf(const std::vector<TreeLayout::Place>& places) {
    std::vector<double> offsets(places.size());
    std::vector<Outline> outlines(places.size(), {{0, 0}});
    for (std::size_t at = places.size(); at-- > 0;) {
        const int child = places[at].left;
        if (child == Node::none)
            continue;
        const Outline left = std::move(outlines[child]);
        const Outline right = std::move(outlines[child + 1]);
        double half = 0;
        for (std::size_t level = 0; level < std::min(left.size(), right.size()); ++level)
            half = std::max(half, (left[level].second - right[level].first + 1) / 2);
        offsets[child] = -half;
        offsets[child + 1] = half;
        for (std::size_t level = 0; level < std::max(left.size(), right.size()); ++level)
            outlines[at].emplace_back(level < left.size() ? left[level].first - half : right[level].first + half,
                                      level < right.size() ? right[level].second + half : left[level].second - half);
    }
    return offsets;
}

void placeTidily(std::vector<TreeLayout::Place>& places, QSizeF box, bool down) {
    const QPointF across = down ? QPointF(box.width() + 7, 0) : QPointF(0, box.height() + 13);
    const QPointF deeper = down ? QPointF(0, box.height() + 24) : QPointF(box.width() + 48, 0);
    const std::vector<double> offsets = offsetsOf(places);
    for (std::size_t at = 0; at < places.size(); ++at) {
        TreeLayout::Place& place = places[at];
        place.box = at == 0 ? QRectF({}, box) : places[place.parent].box.translated(deeper + offsets[at] * across);
    }
}

} // namespace

const TreeLayout::Place* TreeLayout::find(NodeIndex index) const {
    const auto found = std::partition_point(places.begin(), places.end(),
                                            [&](const Place& place) { return place.node->index < index; });
    return found != places.end() && found->node->index == index ? &*found : nullptr;
}

TreeLayout layOut(const TreeComparison& comparison, const OpenNodes& open, QSizeF box, Direction direction,
                  double shape) {
    TreeLayout layout{{{comparison.nodes.data()}}};
    std::vector<TreeLayout::Place>& places = layout.places;
    for (std::size_t at = 0; at < places.size(); ++at)
        if (const NodePair& node = *places[at].node; node.left != Node::none && open.contains(node.index)) {
            places[at].left = static_cast<int>(places.size());
            for (const int child : {node.left, node.left + 1})
                places.push_back({&comparison.nodes[child], static_cast<int>(at)});
        }

    const bool down = direction == Direction::Down;
    if (direction == Direction::Compact)
        placeAsFlowChart(places, box, shape);
    else
        placeTidily(places, box, down);
    for (const TreeLayout::Place& place : places)
        layout.bounds |= place.box;
    const double right = direction == Direction::Right ? 42 : 12;
    layout.bounds += down ? QMarginsF(6, 13, 6, 18) : QMarginsF(10, 14, right, 13); // for badges and handles
    return layout;
}

} // namespace indt::ui
