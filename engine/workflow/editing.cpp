#include "workflow/editing.h"

#include "base/text.h"
#include "workflow/pinning.h"

namespace indt {
namespace {

class Editor {
public:
    Editor(const Induction& found, const SmallTree& small, NodeIndex node, const JobControl& control)
        : splits(splitsOf(small.tree, small.basis->schema)), pinned(small.standing.pinned), found_(found),
          advisor_(*found.advisor), node_(node), control_(control) {}

    void operator()(const Edit::Ask& ask) {
        const Feature& feature = found_.basis->schema.features[ask.condition.feature];
        if (ask.condition.kind == Condition::Kind::InSet && ask.condition.categories.empty())
            throw Error("A test needs a category on its yes side. Add another before you take this one away.");
        if (ask.condition.missingLeft && !feature.hasMissing)
            throw Error("No training row is missing " + inQuotes(feature.name) + ".");
        if (depthOf(node_) >= limits::depth || splits.size() + 1 >= limits::smallTreeLeaves)
            throw Error("The tree cannot grow any larger.");
        const Rows rows = advisor_.rowsAt(splits, node_);
        const auto sides = sidesOf(ask.condition, rows);
        if (const std::string shortage = shortageOf(sides[0].size(), sides[1].size(), found_.minLeaf);
            !shortage.empty())
            throw Error("That test " + shortage + ". Choose another, or lower {min-leaf} and search again."_message);
        const bool swapped = swapsBranches(ask.condition, rows);
        splits[node_] = ask.condition;
        const Splits before = splits;
        std::erase_if(splits, [&](const auto& split) { return isUnder(split.first / 2, node_); });
        for (const std::size_t side : {0, 1})
            keepFedSplits(before, 2 * node_ + (swapped ? 1 - side : side), 2 * node_ + side, sides[side]);
        lostSplits = before.size() - splits.size();
    }

    void operator()(const Edit::AskBest& ask) {
        const Rows rows = advisor_.rowsAt(splits, node_);
        std::optional<RatedTest> best;
        if (ask.feature)
            best = advisor_.bestTestOf(*ask.feature, rows);
        else if (const std::vector<RatedTest> tests = advisor_.bestTests(rows, 3, control_); !tests.empty())
            best = tests.front();
        if (!best)
            throw Error("No test" +
                        (ask.feature ? " of " + inQuotes(found_.basis->schema.features[*ask.feature].name) : "") +
                        " parts these " + counted(rows.size(), "training row") + " usefully, with " +
                        countText(found_.minLeaf) + " on each side.");
        (*this)(Edit::Ask{best->condition});
    }

    void operator()(const Edit::TypeThreshold& typed) {
        const auto split = splits.find(node_);
        if (split == splits.end() || found_.basis->schema.features[split->second.feature].kind != ColumnKind::Numeric)
            throw Error("Choose a column of numbers first.");
        Condition condition = split->second;
        condition.kind = Condition::Kind::AtMost;
        condition.threshold = typedThreshold(typed.text, *found_.basis, condition.feature);
        (*this)(Edit::Ask{condition});
    }

    void operator()(const Edit::Prune& /*prune*/) {
        std::erase_if(splits, [&](const auto& split) { return isUnder(split.first, node_); });
        std::erase_if(pinned, [&](NodeIndex node) { return isUnder(node / 2, node_); });
    }

    void operator()(const Edit::Pin& /*pin*/) {
        for (NodeIndex node = node_; node > 0; node /= 2)
            pinned.insert(node);
    }

    void operator()(const Edit::Unpin& /*unpin*/) {
        std::erase_if(pinned, [&](NodeIndex node) { return isUnder(node, node_); });
    }

    Splits splits;
    std::set<NodeIndex> pinned;
    std::size_t lostSplits = 0;

private:
    bool passes(const Condition& condition, Row row) const {
        return condition.passes(advisor_.problem().features.at(advisor_.problem().rows[row], condition.feature));
    }

    std::array<Rows, 2> sidesOf(const Condition& condition, const Rows& rows) const {
        std::array<Rows, 2> sides;
        for (const Row row : rows)
            sides[passes(condition, row) ? 0 : 1].push_back(row);
        return sides;
    }

    /// Under another column, the branches follow most of the rows that they were found for. A pin keeps its index.
    bool swapsBranches(const Condition& next, const Rows& rows) const {
        const auto present = splits.find(node_);
        if (present == splits.end() || present->second.feature == next.feature ||
            std::ranges::any_of(pinned, [&](NodeIndex node) { return isUnder(node / 2, node_); }))
            return false;
        const auto changesSide = [&](Row row) { return passes(present->second, row) != passes(next, row); };
        return 2 * std::ranges::count_if(rows, changesSide) > std::ssize(rows);
    }

    /// Copies the subtree at `from` to `to`. A split that leaves too few rows on one side gives way to its other side.
    void keepFedSplits(const Splits& before, NodeIndex from, NodeIndex to, const Rows& rows) {
        const auto split = before.find(from);
        if (split == before.end())
            return;
        const Condition& condition = split->second;
        const auto sides = sidesOf(condition, rows);
        const std::string shortage = shortageOf(sides[0].size(), sides[1].size(), found_.minLeaf);
        if (shortage.empty()) {
            splits[to] = condition;
            for (const std::size_t side : {0, 1})
                keepFedSplits(before, 2 * from + side, 2 * to + side, sides[side]);
            return;
        }
        if (std::ranges::any_of(pinned, [&](NodeIndex node) { return isUnder(node, from); }))
            throw Error("A pin below could not hold: node " + std::to_string(from) + " then " + shortage +
                        ". Unpin it first.");
        keepFedSplits(before, 2 * from + (sides[0].size() < sides[1].size() ? 1 : 0), to, rows);
    }

    const Induction& found_;
    const Advisor& advisor_;
    NodeIndex node_;
    const JobControl& control_;
};

} // namespace

EditedTree editTree(const Induction& found, std::size_t tree, const Edit& edit, const JobControl& control) {
    const SmallTree& before = found.trees[tree];
    if (before.tree.find(edit.node) == nullptr)
        throw Error("The tree has no node " + std::to_string(edit.node) + " any more.");
    Editor editor(found, before, edit.node, control);
    std::visit(editor, edit.change);
    EditedTree edited{found, tree, editor.lostSplits};
    std::vector<SmallTree>& trees = edited.found.trees;
    if (editor.splits != splitsOf(before.tree, before.basis->schema)) {
        std::erase_if(trees, [](const SmallTree& small) { return small.standing.edited; });
        trees.insert(trees.begin(), found.treeWith(editor.splits));
        trees.front().standing = {.rank = before.standing.rank, .edited = true};
        edited.tree = 0;
        edited.leftItsForest = before.basis->origin != trees.front().basis->origin;
    }
    trees[edited.tree].standing.pinned = std::move(editor.pinned);
    return edited;
}

} // namespace indt
