#include "state/viewer.h"

#include <algorithm>

namespace indt::ui {

Viewer::Viewer(Document& document) : playhead_(document), document_(document) {
    connect(&playhead_, &Playhead::moved, this, &Viewer::followMoment);
    connect(this, &PairFocus::selectionChanged, this, &Viewer::refreshDetails);
    for (const auto signal : {&Document::runChanged, &Document::liveChanged})
        connect(&document, signal, this, [this] {
            if (rival_)
                showOwnPair();
        });
    for (const JobRunner* runner : {&pairJobs_, &overviewJobs_, &detailJobs_})
        connect(runner, &JobRunner::failed, &document, &Document::failed);
}

void Viewer::setWatched(bool watched) {
    watched_ = watched;
    followMoment();
}

void Viewer::followMoment() {
    const FitState now = playhead_.moment();
    const FitState before = std::exchange(moment_, watched_ || now.forest == moment_.forest ? now : FitState());
    if (moment_.forest == before.forest && moment_.model == before.model)
        return;
    if (moment_.forest != before.forest) {
        overviewJobs_.cancel();
        detailJobs_.cancel();
        pair_ = nullptr;
        overview_ = nullptr;
        details_ = nullptr;
        rows_ = nullptr;
        row_.reset();
        step_.reset();
        rival_.reset();
        showTree(0);
        emit pairChanged(false);
        emit overviewChanged();
        emit detailsChanged();
        emit rowsChanged();
    } else if (guest_) {
        showTree(tree_);
    } else {
        refreshPair();
    }
    refreshOverview();
}

void Viewer::showTree(std::size_t tree) {
    if (pair_ && tree == tree_ && !guest_)
        return;
    tree_ = tree;
    guest_ = nullptr;
    changeSubject();
}

void Viewer::showGuest(Guest guest) {
    guest_ = std::move(guest);
    rival_.reset();
    changeSubject();
}

void Viewer::showRival(const Experiment& rival) {
    const Experiment* own = document_.notebook().rowOf(document_.run());
    if (own == nullptr || rival.forest != moment_.forest)
        return;
    const std::vector<std::string> labels = labelsOf(std::array{*own, rival});
    rival_ = {lastMoment({rival.forest, rival.fit}), {labels[0], labels[1]}};
    guest_ = nullptr;
    changeSubject();
}

void Viewer::showOwnPair() {
    if (!rival_ && !guest_)
        return;
    rival_.reset();
    guest_ = nullptr;
    changeSubject();
}

void Viewer::changeSubject() {
    pairJobs_.cancel();
    newSubject_ = true;
    selected_.reset();
    refreshPair();
    emit choiceChanged();
}

void Viewer::setStep(std::optional<int> step) {
    step_ = step;
    refreshPair();
    emit choiceChanged();
}

void Viewer::setScope(RowScope scope) {
    scope_ = scope;
    refreshPair();
    refreshOverview();
}

void Viewer::setRowFilter(RowFilter filter) {
    rowFilter_ = filter;
    refreshDetails();
}

void Viewer::setOverviewShown(bool shown) {
    overviewShown_ = shown;
    if (shown && document_.live())
        refreshOverview();
}

void Viewer::selectNextError() {
    const std::vector<NodeIndex> errors = pair_ ? errorsByDamage(pair_->comparison) : std::vector<NodeIndex>();
    if (errors.empty())
        return;
    const auto current = std::find(errors.begin(), errors.end(), selected_);
    select(current == errors.end() || current + 1 == errors.end() ? errors.front() : current[1]);
}

std::shared_ptr<const RowList> Viewer::rows() const {
    if (rowFilter_ != RowFilter::ForestsDisagree)
        return rows_;
    return overview_ ? std::shared_ptr<const RowList>(overview_, &overview_->disagreements) : nullptr;
}

void Viewer::refreshPair() {
    if (!moment_.forest)
        return;
    pairJobs_.follow([this, moment = moment_, tree = tree_, step = step_, guest = guest_, rival = rival_,
                      scope = scope_](const JobContext& job) -> Delivery {
        TreePair pair = measured(guest   ? guest(job)
                                 : rival ? pairOfFits({moment, rival->moment}, rival->titles, tree, scope, job)
                                         : reconstructionPair(moment, tree, step, job),
                                 scope, job);
        return [this, pair = std::make_shared<const TreePair>(std::move(pair))] {
            const bool sameSubject = !std::exchange(newSubject_, false) && pair_ && pair_->kind == pair->kind;
            setPair(pair, sameSubject);
            refreshDetails();
        };
    });
}

void Viewer::refreshOverview() {
    if (!moment_.forest || (document_.live() && !overviewShown_))
        return;
    if (moment_.decoded) // a fit's end need not wait for a look at its middle
        overviewJobs_.cancel();
    overviewJobs_.follow(
        [this, moment = moment_, scope = scope_, earlier = overview_](const JobContext& job) -> Delivery {
            return [this, overview = std::make_shared<const Overview>(overviewOf(moment, scope, earlier.get(), job))] {
                overview_ = overview;
                emit overviewChanged();
                emit rowsChanged();
            };
        });
}

void Viewer::refreshDetails() {
    if (!pair_)
        return;
    detailJobs_.follow(
        [this, pair = pair_, index = selected_.value_or(1), filter = rowFilter_](const JobContext& job) -> Delivery {
            auto details = std::make_shared<const NodeDetails>(detailsOf(pair, index, job));
            auto rows = std::make_shared<const RowList>(filter == RowFilter::AtNode ? rowsAt(*pair, index, job)
                                                                                    : reroutedRows(*pair, job));
            return [this, details, rows] {
                details_ = details;
                rows_ = rows;
                emit detailsChanged();
                emit rowsChanged();
            };
        });
}

} // namespace indt::ui
