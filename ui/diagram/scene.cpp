#include "diagram/scene.h"

#include <queue>

namespace indt::ui {

Scene::Scene(std::shared_ptr<const TreePair> pair, DiagramStyle style, OpenNodes open)
    : pair_(std::move(pair)), style_(style), open_(std::move(open)), room_(chooseRoom()),
      facts_(pair_->comparison.nodes.size()) {
    const std::vector<NodePair>& nodes = pair_->comparison.nodes;
    for (std::size_t at = nodes.size(); at-- > 0;) {
        Facts& facts = facts_[at];
        for (const Side side : sides) {
            facts.level[side] = showsErrors(side) ? errorLevel(*pair_, nodes[at], side, style_.colourBy) : 0;
            for (int child = nodes[at].left; child != Node::none && child <= nodes[at].left + 1; ++child) {
                const Facts& under = facts_[child];
                facts.worstBelow[side] = std::max({facts.worstBelow[side], under.level[side], under.worstBelow[side]});
                facts.below[side] += under.below[side] + (nodes[child].position[side] != Node::none ? 1 : 0);
            }
        }
    }
    update();
}

/// On screen by the first tree alone, so that the boxes keep their size throughout a fit.
TextRoom Scene::chooseRoom() const {
    const std::size_t nodesMeasured = style_.wholeNames ? 2'000 : 100;
    const Tree& tree = pair_->trees[Original];
    std::vector<NodeText> texts;
    for (std::size_t at = 0; at < std::min(tree.size(), nodesMeasured); ++at) {
        const NodePair& node = *pair_->comparison.find(tree.nodes()[at].index);
        texts.push_back(textOf(*pair_, node, Original));
        if (style_.wholeNames && node.position[Reconstructed] != Node::none)
            texts.push_back(textOf(*pair_, node, Reconstructed));
    }
    const BoxSize onScreen = style_.colourBy == ColourBy::LeafAnswer ? BoxSize::Plain : BoxSize::Tight;
    return roomFor(texts, fonts_, style_.wholeNames ? BoxSize::Whole : onScreen);
}

std::vector<Side> Scene::panes() const {
    if (pair_->kind == PairKind::Alone)
        return {Original};
    return style_.merged ? std::vector{Reconstructed} : std::vector{Original, Reconstructed};
}

void Scene::update() {
    layout_ = layOut(pair_->comparison, open_, room_.box(), style_.direction, style_.shape);
}

/// A reconstruction's extra branches come and go during a fit, and would move everything else.
bool Scene::opensByItself(const NodePair& node) const {
    return pair_->kind == PairKind::TwoTrees ? node.left != Node::none : nodesBelow(node, Original) > 0;
}

void Scene::openWhatFits(QSizeF room) {
    constexpr int mostTries = 250;
    const std::vector<NodePair>& nodes = pair_->comparison.nodes;
    const auto claim = [&](int at) { return std::ldexp(nodes[at].counts[Original].rows, -depthOf(nodes[at].index)); };
    const auto later = [&](int a, int b) { return std::pair(claim(a), b) < std::pair(claim(b), a); };
    std::priority_queue<int, std::vector<int>, decltype(later)> waiting(later, {0});
    open_.clear();
    for (int tries = 0; !waiting.empty() && tries < mostTries;) {
        const NodePair& node = nodes[waiting.top()];
        waiting.pop();
        if (!opensByItself(node))
            continue;
        ++tries;
        open_.insert(node.index);
        update();
        if (node.index > 1 && (layout_.bounds.width() > room.width() || layout_.bounds.height() > room.height())) {
            open_.erase(node.index);
            continue;
        }
        waiting.push(node.left);
        waiting.push(node.left + 1);
    }
    update();
}

void Scene::openToDepth(int depth) {
    open_.clear();
    for (const NodePair& node : pair_->comparison.nodes)
        if (depthOf(node.index) < depth && opensByItself(node))
            open_.insert(node.index);
    update();
}

void Scene::openAll() {
    for (const NodePair& node : pair_->comparison.nodes)
        if (node.left != Node::none)
            open_.insert(node.index);
    update();
}

void Scene::toggle(NodeIndex index) {
    if (open_.erase(index) == 0)
        open_.insert(index);
    update();
}

void Scene::reveal(NodeIndex index) {
    if (layout_.find(index) != nullptr)
        return;
    while ((index /= 2) > 0)
        open_.insert(index);
    update();
}

const FittedText& Scene::fittedText(const NodePair& node, Side side) const {
    const auto [entry, isNew] = texts_[side].try_emplace(node.index);
    if (isNew)
        entry->second = fitInto(room_, textOf(*pair_, node, side), fonts_);
    return entry->second;
}

QRectF Scene::handleOf(const Place& place) const {
    QRectF handle({}, place.collapsed() ? QSizeF(42, 16) : QSizeF(12, 12));
    const double out = place.collapsed() ? 1 : 0;
    const QRectF& box = place.box;
    if (style_.direction == Direction::Down)
        handle.moveCenter({box.center().x(), box.bottom() + 3 + 4 * out});
    else if (style_.direction == Direction::Right)
        handle.moveCenter({box.right() + 3 + 15 * out, box.center().y()});
    else // at the corner, where it cannot pass for an edge to a neighbour
        handle.moveCenter({box.right() - 2 - 10 * out, box.bottom() + 3 * out});
    return handle;
}

} // namespace indt::ui
