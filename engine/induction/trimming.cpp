#include "induction/trimming.h"

#include <algorithm>
#include <utility>

namespace indt {
namespace {

/// A subtree's least loss with at most 1, 2, … leaves, and how many of them each side then has. None if it is a leaf.
struct Plan {
    double loss = 0;
    std::array<std::size_t, 2> leaves{};
};
using Plans = std::vector<std::vector<Plan>>;

struct PruningRules {
    std::size_t leaves;
    double tolerance;
    const Pins& pins;
};

void makePlans(const Sketch& sketch, int at, NodeIndex node, const PruningRules& rules, Plans& plans) {
    const Sketch::Part& part = sketch.parts[at];
    std::vector<Plan>& best = plans[at];
    best = {{rules.pins.mustSplit(node) ? infinity : part.leaf.loss}};
    if (part.isLeaf())
        return;
    for (const std::size_t side : {0, 1})
        makePlans(sketch, part.children[side], 2 * node + side, rules, plans);
    const std::vector<Plan>& left = plans[part.children[0]];
    const std::vector<Plan>& right = plans[part.children[1]];
    for (std::size_t count = 2; count <= std::min(rules.leaves, left.size() + right.size()); ++count) {
        Plan plan = best.back();
        for (std::size_t onLeft = count - std::min(count - 1, right.size()); onLeft <= std::min(count - 1, left.size());
             ++onLeft)
            if (const double loss = part.charge + left[onLeft - 1].loss + right[count - onLeft - 1].loss;
                loss < plan.loss - rules.tolerance)
                plan = {loss, {onLeft, count - onLeft}};
        best.push_back(plan);
    }
}

} // namespace

Sketch prunedTo(const Sketch& sketch, std::size_t leaves, double tolerance, const Pins& pins) {
    Plans plans(sketch.parts.size());
    makePlans(sketch, 0, 1, {leaves, tolerance, pins}, plans);
    Sketch pruned{{sketch.parts.front()}, plans.front().back().loss};
    std::vector<Plan> chosen{plans.front().back()};
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        const Plan plan = chosen[at];
        if (plan.leaves[0] == 0) {
            pruned.parts[at].test = {};
            continue;
        }
        for (const std::size_t side : {0, 1}) {
            const int child = std::exchange(pruned.parts[at].children[side], static_cast<int>(chosen.size()));
            pruned.parts.push_back(sketch.parts[child]);
            chosen.push_back(plans[child][plan.leaves[side] - 1]);
        }
    }
    return pruned;
}

} // namespace indt
