#include "state/peers.h"

#include "base/text.h"
#include "look/widgets.h"
#include "state/tree_search.h"
#include "views/small_tree_pair.h"
#include "workflow/induction_report.h"

namespace indt::ui {

Peers::Peers(Document& document) : document_(document) {
    connect(&jobs_, &JobRunner::failed, &document, &Document::failed);
    connect(&document.search(), &TreeSearch::changed, this, &Peers::refresh);
}

void Peers::setRival(std::optional<std::size_t> tree) {
    rival_ = tree;
    refresh();
}

void Peers::refresh() {
    const std::shared_ptr<const Induction> found = document_.search().found();
    const std::size_t chosen = document_.search().chosen();
    if (!found || rival_ == chosen || rival_ >= found->trees.size())
        rival_.reset();
    if (!found) {
        jobs_.cancel();
        verdict_.clear();
        for (PairFocus& focus : focuses_)
            focus.setPair(nullptr, false);
        emit changed();
        return;
    }
    jobs_.follow([this, found, chosen, rival = rival_](const JobContext& job) -> Delivery {
        const PerSide<Contender> both{contenderOf(*found, chosen), contenderOf(*found, rival)};
        PerSide<std::shared_ptr<const TreePair>> pairs;
        for (const Side side : sides)
            pairs[side] = std::make_shared<const TreePair>(pairOf(*found, both[side], job));
        return [this, pairs, verdict = verdictOn(*found, both[0], both[1])] {
            for (const Side side : sides) {
                const auto& before = focuses_[side].pair();
                focuses_[side].setPair(pairs[side],
                                       before && sameTree(before->trees[Original], pairs[side]->trees[Original]));
            }
            verdict_ = shown(verdict);
            emit changed();
        };
    });
}

} // namespace indt::ui
