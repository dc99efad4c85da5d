#include "state/peers.h"

#include "look/widgets.h"
#include "state/tree_search.h"
#include "views/small_tree_pair.h"

namespace indt::ui {

Peers::Peers(Document& document) : document_(document) {
    for (const JobRunner* runner : {&ownJobs_, &rivalJobs_})
        connect(runner, &JobRunner::failed, &document, &Document::failed);
    connect(&document.search(), &TreeSearch::changed, this, &Peers::refresh);
}

std::optional<std::size_t> Peers::rival() const {
    const auto found = document_.search().found();
    for (std::size_t tree = 0; found && rival_ && tree < found->trees.size(); ++tree)
        if (const Standing& own = found->trees[tree].standing;
            own.rank == rival_->rank && own.edited == rival_->edited && tree != document_.search().chosen())
            return tree;
    return std::nullopt;
}

void Peers::setRival(std::optional<std::size_t> tree) {
    rival_ = tree ? std::optional(document_.search().found()->trees[*tree].standing) : std::nullopt;
    refreshRival();
}

void Peers::refresh() {
    const std::shared_ptr<const Induction> found = document_.search().found();
    if (!found || found->finished) { // the best so far changes too often to go without a verdict in between
        rivalJobs_.cancel();
        verdict_.clear();
        rivalRun_ = {};
    }
    if (!found) {
        ownJobs_.cancel();
        for (PairFocus& focus : focuses_)
            focus.setPair(nullptr, false);
        emit changed();
        return;
    }
    ownJobs_.follow([this, found, chosen = document_.search().chosen()](const JobContext& job) -> Delivery {
        return
            [this, found, pair = std::make_shared<const TreePair>(pairOf(*found, contenderOf(*found, chosen), job))] {
                focuses_[Original].setPair(pair, std::exchange(shown_, found->advisor).lock() == found->advisor);
                emit changed();
                refreshRival();
            };
    });
}

void Peers::refreshRival() {
    const TreeSearch& search = document_.search();
    rivalJobs_.follow([this, found = search.found(), chosen = search.chosen(), rival = rival(),
                       threads = document_.settings().threads](const JobContext& job) -> Delivery {
        const Induction fair = rival ? *found : withCartFor(*found, chosen, threads, job);
        const Contender other = contenderOf(fair, rival);
        return [this, pair = std::make_shared<const TreePair>(pairOf(fair, other, job)), run = fair.runOf(other.small),
                verdict = verdictOn(fair, contenderOf(fair, chosen), other)] {
            focuses_[1].setPair(pair, false);
            rivalRun_ = run;
            verdict_ = shown(verdict);
            emit changed();
        };
    });
}

} // namespace indt::ui
