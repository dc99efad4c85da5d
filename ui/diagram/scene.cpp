#include "diagram/scene.h"

#include <QFontMetricsF>

#include <queue>

namespace indt::ui {
namespace {

constexpr double textPadding = 10;

/// The rarer classes go first. Of the last one, the name is cut but never the figure.
QStringList targetsThatFit(QStringList targets, const QFont& font, double room) {
    constexpr qsizetype mostThatCouldFit = 16;
    const QFontMetricsF metrics(font);
    const auto fits = [&] { return metrics.horizontalAdvance(targets.join(", ")) <= room; };
    targets = targets.mid(0, mostThatCouldFit);
    while (targets.size() > 1 && !fits())
        targets.pop_back();
    if (fits())
        return targets;
    const QString& last = targets.front();
    const qsizetype colon = last.lastIndexOf(": ");
    if (colon < 0) { // "mean 4.2 ± 0.3", where no digit may go
        const QString figures = last.section(' ', 1);
        return {metrics.horizontalAdvance(figures) <= room ? figures : last.mid(last.indexOf(u'±'))};
    }
    const QString figure = last.mid(colon);
    return {metrics.elidedText(last.left(colon), Qt::ElideRight, room - metrics.horizontalAdvance(figure)) + figure};
}

/// "is in {red, green, blue} or NA" as "in {red, gr…} or NA".
QString setThatFits(const QString& test, const QFontMetricsF& metrics, double room) {
    const qsizetype end = test.lastIndexOf('}');
    const QString tail = test.mid(end);
    return metrics.elidedText(test.left(end).mid(3), Qt::ElideRight, room - metrics.horizontalAdvance(tail)) + tail;
}

} // namespace

Scene::Scene(std::shared_ptr<const TreePair> pair, DiagramStyle style, OpenNodes open)
    : pair_(std::move(pair)), style_(style), open_(std::move(open)), box_(chooseBox()),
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
QSizeF Scene::chooseBox() const {
    const std::size_t nodesMeasured = style_.wholeNames ? 2'000 : 100;
    const QFontMetricsF plain(fonts_.subject);
    const QFontMetricsF bold(fonts_.statement);
    const Tree& tree = pair_->trees[Original];
    const bool roomy = style_.wholeNames || style_.colourBy == ColourBy::LeafAnswer;
    std::vector<double> names;
    double width = 0;
    for (std::size_t at = 0; at < std::min(tree.size(), nodesMeasured); ++at) {
        const NodePair& node = *pair_->comparison.find(tree.nodes()[at].index);
        const NodeText text = textOf(*pair_, node, Original);
        if (style_.wholeNames && node.position[Reconstructed] != Node::none) {
            const NodeText other = textOf(*pair_, node, Reconstructed);
            width = std::max({width, plain.horizontalAdvance(other.subject), bold.horizontalAdvance(other.statement),
                              QFontMetricsF(fonts_.small).horizontalAdvance(other.earlier)});
        }
        if (roomy)
            width = std::max(width, QFontMetricsF(fonts_.small)
                                        .horizontalAdvance(text.targets.mid(0, style_.wholeNames ? 2 : 1).join(", ")));
        names.push_back(plain.horizontalAdvance(text.subject));
        width = std::max(width, bold.horizontalAdvance(text.statement));
    }
    std::sort(names.begin(), names.end());
    width =
        std::max(width, roomy ? names.back() : names[names.size() * 4 / 5]); // one long name should not widen every box
    return {std::clamp(std::ceil(width) + textPadding + 2, 108.0, style_.wholeNames ? 460.0 : 156.0),
            pair_->kind == PairKind::Alone ? 58.0 : 68.0};
}

std::vector<Side> Scene::panes() const {
    if (pair_->kind == PairKind::Alone)
        return {Original};
    return style_.merged ? std::vector{Reconstructed} : std::vector{Original, Reconstructed};
}

void Scene::update() {
    layout_ = layOut(pair_->comparison, open_, box_, style_.direction);
}

/// A reconstruction's extra branches come and go during a fit, and would move everything else.
bool Scene::opensByItself(const NodePair& node) const {
    return pair_->kind == PairKind::TwoTrees ? node.left != Node::none : nodesBelow(node, Original) > 0;
}

void Scene::openWhatFits(QSizeF room) {
    constexpr int mostTries = 250;
    const std::vector<NodePair>& nodes = pair_->comparison.nodes;
    const auto claim = [&](int at) { return std::ldexp(nodes[at].traffic[Original].rows, -depthOf(nodes[at].index)); };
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

const NodeText& Scene::fittedText(const NodePair& node, Side side) const {
    const auto [entry, isNew] = texts_[side].try_emplace(node.index);
    NodeText& text = entry->second;
    if (!isNew)
        return text;
    text = textOf(*pair_, node, side);
    const auto fit = [&](QString& line, const QFont& font) {
        const QFontMetricsF metrics(font);
        const double room = box_.width() - textPadding;
        if (line.endsWith(" or missing") && metrics.horizontalAdvance(line) > room)
            line = line.chopped(7) + "NA";
        if (line.startsWith("is in {") && metrics.horizontalAdvance(line) > room)
            line = setThatFits(line, metrics, room);
        line = metrics.elidedText(line, Qt::ElideMiddle, room); // long names often differ only at their ends
    };
    fit(text.subject, fonts_.subject);
    fit(text.statement, fonts_.statement);
    fit(text.earlier, fonts_.small);
    text.targets = targetsThatFit(text.targets, fonts_.small, box_.width() - textPadding);
    fit(text.detail, fonts_.tiny);
    return text;
}

QRectF Scene::handleOf(const Place& place) const {
    QRectF handle({}, place.collapsed() ? QSizeF(42, 16) : QSizeF(12, 12));
    const double out = place.collapsed() ? 1 : 0;
    handle.moveCenter(style_.direction == Direction::Down
                          ? QPointF(place.box.center().x(), place.box.bottom() + 3 + 4 * out)
                          : QPointF(place.box.right() + 3 + 15 * out, place.box.center().y()));
    return handle;
}

} // namespace indt::ui
