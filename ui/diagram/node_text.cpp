#include "diagram/node_text.h"

#include "base/digits.h"
#include "base/text.h"
#include "look/widgets.h"
#include "tree/wording.h"

namespace indt::ui {
namespace {

std::string badgeOf(const NodePair& node, LeafKind leaves) {
    switch (node.status) {
    case NodeStatus::Rerouting: return countText(node.rerouted) + " rerouted";
    case NodeStatus::WrongClass: return leaves == LeafKind::Value ? "≠ value" : "≠ class";
    case NodeStatus::WrongFeature: return "≠ feature";
    case NodeStatus::Extra: return "extra";
    default: return {};
    }
}

std::string earlierOf(const Schema& schema, const Node& first, const Node& second, int digits) {
    if (first.isLeaf())
        return (second.isLeaf() ? "" : "leaf ") + describeNode(schema, first, digits);
    const TestWording test = describeTest(schema, first, Branch::Yes, digits);
    return first.test.feature() == second.test.feature() ? test.condition : test.whole();
}

/// A number that differs only far behind the point is shown short, and the difference apart.
void addBriefForms(NodeText& text, const Schema& schema, const Node& first, const Node& own, int digits) {
    if (first.test.feature() != own.test.feature()) {
        text.briefEarlier = first.isLeaf() ? "was a leaf" : shown("was " + schema.features[first.test.feature()].name);
        return;
    }
    const double gap = std::abs(own.number() - first.number());
    const bool isNumber = own.isLeaf() ? schema.hasValueLeaves() : own.test.kind() == Test::Kind::AtMost;
    if (!isNumber || gap == 0 || !std::isfinite(gap))
        return;
    const ValueStyle& style = own.isLeaf() ? schema.targetStyle : schema.features[own.test.feature()].style;
    text.briefEarlier = shown("off by " + (gap < 1e-3 ? roundedText(gap, 1) : spreadText(gap, style)));
    if (digits > shortDigits)
        text.briefStatement = shown(own.isLeaf() ? describeNode(schema, own) : describeTest(schema, own).condition);
}

QString outcomeText(double rate, const TreePair& pair) {
    return shown(wholePercentText(rate) + " " + describeOutcome(pair.schema(), pair.outcome.value_or(0)));
}

/// Of two classes it is always the same one's share, so that leaves can be compared at a glance.
QStringList targetsOf(const RowCounts& counts, const TreePair& pair) {
    if (pair.outcome && counts.rows > 0)
        return {outcomeText(counts.byClass[*pair.outcome] / counts.weight, pair)};
    QStringList targets;
    for (const std::string& target : describeTargets(pair.schema(), counts))
        targets << shown(target);
    return targets;
}

/// A threshold with more digits than anyone types is one that could not be made round.
int digitsAsTyped(const Schema& schema, const Test& test) {
    const bool isShort =
        test.kind() == Test::Kind::AtMost && roundedToDigits(test.threshold(), thresholdDigits) == test.threshold();
    return isShort && !schema.features[test.feature()].style.isTime() ? thresholdDigits : shortDigits;
}

} // namespace

NodeText textOf(const TreePair& pair, const NodePair& node, Side side) {
    if (const auto& audit = pair.audits[side])
        return textOf(*audit, *audit->comparison.find(node.index), Reconstructed);
    const Schema& schema = pair.schema();
    const Node& own = *pair.nodeOf(node, side);
    const Node* first = pair.nodeOf(node, Original);
    const bool changed = side == Reconstructed && first != nullptr && node.status != NodeStatus::Exact;
    const int digits = changed || node.status == NodeStatus::Exact ? pair.digitsAt(node) : shortDigits;

    NodeText text{.rows = shown(counted(node.counts[side].rows, "row"))};
    text.detail = text.rows + (own.gain > 0 ? shown(" · gain " + roundedText(own.gain, 3)) : "");
    if (own.isLeaf() && pair.showsRates()) {
        text.statement = outcomeText(rateAt(own, pair), pair);
        text.targets << shown("answer: " + schema.classes[own.label()]);
    } else if (own.isLeaf()) {
        const bool isPlainClass = !schema.hasValueLeaves() && !schema.hasSoftLeaves();
        text.statement = shown(isPlainClass ? describeClass(schema, own.label()) : describeNode(schema, own, digits));
        text.targets = targetsOf(node.counts[side], pair);
    } else {
        const bool mayBeTyped = isSmallTree(pair.moment.forest->origin) && !changed;
        const TestWording test =
            describeTest(schema, own, Branch::Yes, mayBeTyped ? digitsAsTyped(schema, own.test) : digits);
        text.subject = shown(test.subject);
        text.statement = shown(test.condition);
    }
    if (changed)
        text.earlier =
            (pair.kind == PairKind::Reconstruction ? "was " : "not ") + shown(earlierOf(schema, *first, own, digits));
    if (changed && pair.kind == PairKind::Reconstruction)
        addBriefForms(text, schema, *first, own, digits);
    if (pair.pinned.contains(node.index))
        text.badge = "pinned";
    if (side == Reconstructed)
        text.badge = shown(badgeOf(node, schema.leafKind()));
    return text;
}

QString headlineOf(const TreePair& pair, const NodePair& node) {
    const Node* first = pair.nodeOf(node, Original);
    const QString name = "Node " + QString::number(node.index);
    return pair.kind == PairKind::Alone
               ? name
               : name + ": " +
                     shown(describe(node.status, pair.schema().leafKind(), first != nullptr && first->isLeaf()));
}

QString descriptionOf(const TreePair& pair, const NodePair& node) {
    QStringList lines{headlineOf(pair, node)};
    for (const Side side : sides)
        if (const Node* own = pair.nodeOf(node, side);
            own != nullptr && (side == Original || node.status != NodeStatus::Exact))
            lines << shown(pair.titles[side] + ": " + describeInFull(pair.schema(), *own, pair.digitsAt(node)))
                  << shown(describeCounts(pair.schema(), node.counts[side], rowNoun(pair.scope)) +
                           (own->gain > 0 ? ", gain " + roundedText(own->gain, 3) : ""));
    if (node.rerouted > 0)
        lines << shown(countText(node.rerouted) + " of " + countedRows(node.arriving, pair.scope) + " rerouted here");
    return lines.join('\n');
}

QString subtitleOf(const TreePair& pair, Side side) {
    if (pair.audits[side])
        return subtitleOf(*pair.audits[side], Reconstructed);
    if (side == Original && !pair.subtitle.empty())
        return shown(pair.subtitle);
    const Tree& tree = pair.trees[Original];
    const std::string rows = countedRows(pair.rows, pair.scope);
    const std::string role = describeRole(pair.schema(), pair.places[Original]);
    if (side == Original)
        return shown((role.empty() ? "" : role + "; ") + counted(tree.size(), "node") + ", depth " +
                     std::to_string(tree.depth()) + ", " + rows);
    const bool decoded = pair.kind == PairKind::Reconstruction;
    if (pair.comparison.exactNodes == tree.size())
        return decoded ? "every node exact" : "the same tree";
    return shown(countText(pair.comparison.exactNodes) + "/" + countText(tree.size()) +
                 (decoded ? " nodes exact, " : " nodes alike, ") +
                 countedRows(pair.comparison.reroutedRows, pair.scope) + " rerouted");
}

} // namespace indt::ui
