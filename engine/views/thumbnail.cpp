#include "views/thumbnail.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

constexpr std::size_t mostFineNodes = 150;
/// A branch with a smaller share of the leaves is one line, down to its deepest node.
constexpr double narrowestBranch = 1.0 / 150;
constexpr float patchesAcross = 40;
constexpr float patchesDown = 20;

struct BranchExtent {
    double leaves = 1;
    double leavesBefore = 0;
    int deepest = 0;
};

std::vector<BranchExtent> branchesOf(const Tree& tree) {
    const std::vector<Node>& nodes = tree.nodes();
    std::vector<BranchExtent> branches(nodes.size());
    for (std::size_t at = nodes.size(); at-- > 0;) {
        branches[at].deepest = depthOf(nodes[at].index);
        if (const int left = nodes[at].left; left != Node::none) {
            branches[at].leaves = branches[left].leaves + branches[left + 1].leaves;
            branches[at].deepest = std::max(branches[left].deepest, branches[left + 1].deepest);
        }
    }
    for (std::size_t at = 0; at < nodes.size(); ++at)
        if (const int left = nodes[at].left; left != Node::none) {
            branches[left].leavesBefore = branches[at].leavesBefore;
            branches[left + 1].leavesBefore = branches[at].leavesBefore + branches[left].leaves;
        }
    return branches;
}

std::vector<Thumbnail::Mark> worstInEachPatch(const std::vector<Thumbnail::Mark>& marks) {
    std::map<std::pair<int, int>, Thumbnail::Mark> patches;
    for (const Thumbnail::Mark& mark : marks) {
        const std::pair<int, int> patch(mark.point.x * patchesAcross, mark.point.y * patchesDown);
        Thumbnail::Mark& worst = patches.try_emplace(patch, mark).first->second;
        if (mark.error.rerouted > worst.error.rerouted)
            worst = mark;
    }
    std::vector<Thumbnail::Mark> kept;
    kept.reserve(patches.size());
    for (const auto& [patch, mark] : patches)
        kept.push_back(mark);
    return kept;
}

} // namespace

Thumbnail thumbnailOf(const Tree& tree, std::span<const NodeError> errors) {
    const std::vector<Node>& nodes = tree.nodes();
    const std::vector<BranchExtent> branches = branchesOf(tree);
    const auto heightOf = [&](int depth) {
        return static_cast<float>(depth) / static_cast<float>(std::max(tree.depth(), 1));
    };
    const auto pointOf = [&](std::size_t at) {
        const double middle = branches[at].leavesBefore + branches[at].leaves / 2;
        return Thumbnail::Point{static_cast<float>(middle / branches[0].leaves), heightOf(depthOf(nodes[at].index))};
    };
    const auto isNarrow = [&](std::size_t at) { return branches[at].leaves < narrowestBranch * branches[0].leaves; };
    Thumbnail thumbnail{.fine = tree.size() <= mostFineNodes};
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        if (thumbnail.fine || errors[at].status != NodeStatus::Exact)
            thumbnail.marks.push_back({pointOf(at), errors[at]});
        if (nodes[at].isLeaf() || isNarrow(at))
            continue;
        for (const int child : {nodes[at].left, nodes[at].left + 1}) {
            const Thumbnail::Point point = pointOf(child);
            thumbnail.edges.push_back({pointOf(at), point});
            if (isNarrow(child) && !nodes[child].isLeaf())
                thumbnail.edges.push_back({point, {point.x, heightOf(branches[child].deepest)}});
        }
    }
    if (!thumbnail.fine)
        thumbnail.marks = worstInEachPatch(thumbnail.marks);
    return thumbnail;
}

} // namespace indt
