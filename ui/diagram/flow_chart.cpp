#include "diagram/flow_chart.h"

namespace indt::ui {
namespace {

/// One way to draw a subtree, in cells of the grid.
struct Packing {
    QSize size{1, 1};
    std::array<std::size_t, 2> children{}; ///< which packing its yes and its no branch have
    std::array<QPoint, 2> offsets;         ///< of those branches
};

using Packings = std::vector<Packing>;

/// Those that no other beats in both width and height, the narrowest first. Of equals the first stays.
Packings bestPackings(Packings all) {
    constexpr std::size_t most = 16; // so that a huge tree is still laid out quickly
    std::ranges::stable_sort(all, {},
                             [](const Packing& own) { return std::pair(own.size.width(), own.size.height()); });
    Packings front;
    for (const Packing& packing : all)
        if (front.empty() || packing.size.height() < front.back().size.height())
            front.push_back(packing);
    if (front.size() <= most)
        return front;
    Packings spread;
    for (std::size_t at = 0; at < most; ++at)
        spread.push_back(front[at * (front.size() - 1) / (most - 1)]);
    return spread;
}

/// The branch below is put under all of the one beside, or the one beside past all of the one below.
Packings packingsOfSplit(const Packings& yes, const Packings& no) {
    Packings all;
    for (const std::size_t beside : {0, 1})
        for (std::size_t pair = 0; pair < yes.size() * no.size(); ++pair) {
            Packing packing{.children = {pair / no.size(), pair % no.size()}};
            const std::array sizes{yes[packing.children[0]].size, no[packing.children[1]].size};
            const QSize right = sizes[beside];
            const QSize below = sizes[1 - beside];
            for (const QPoint step : {QPoint(1, right.height()), QPoint(below.width(), 1)}) {
                packing.offsets[beside] = {step.x(), 0};
                packing.offsets[1 - beside] = {0, step.y()};
                packing.size = (right + QSize(step.x(), 0)).expandedTo(below + QSize(0, step.y()));
                all.push_back(packing);
            }
        }
    return bestPackings(std::move(all));
}

} // namespace

void placeAsFlowChart(std::vector<TreeLayout::Place>& places, QSizeF box, double shape) {
    const QSizeF cell = box + QSizeF(32, 19); // with room for an edge's label
    std::vector<Packings> packings(places.size(), Packings(1));
    for (std::size_t at = places.size(); at-- > 0;)
        if (const int left = places[at].left; left != Node::none)
            packings[at] = packingsOfSplit(packings[left], packings[left + 1]);

    const auto frameFor = [&](const Packing& own) {
        return std::max(own.size.width() * cell.width() / shape, own.size.height() * cell.height());
    };
    std::vector<const Packing*> chosen(places.size());
    chosen.front() = &*std::ranges::min_element(packings.front(), {}, frameFor);
    places.front().box = {{}, box};
    for (std::size_t at = 0; at < places.size(); ++at)
        for (int side = 0; side < 2 && places[at].left != Node::none; ++side) {
            const int child = places[at].left + side;
            const QPoint offset = chosen[at]->offsets[side];
            chosen[child] = &packings[child][chosen[at]->children[side]];
            places[child].box = places[at].box.translated(offset.x() * cell.width(), offset.y() * cell.height());
        }
}

} // namespace indt::ui
