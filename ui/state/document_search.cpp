// The document's search for a small tree.

#include "state/document.h"

#include "workflow/training.h"

namespace indt::ui {

std::shared_ptr<const TrainedForest> Document::forestToSummarise() const {
    return results_.shownKind() == ResultKind::SmallTree ? results_[ResultKind::Forest].run.forest : run().forest;
}

bool Document::searchedPresentData() const {
    const Induction& found = *lastSearch().induction;
    const TrainedForest& basis = *found.basis;
    if (found.goal == Goal::Forest)
        return lastSearch().source.lock() == forestToSummarise() && basis.options.minLeaf == settings_.forest.minLeaf;
    return basis.data->reading == settings_.reading &&
           basis.options == smallTreeOptions(settings_.forest, basis.options);
}

bool Document::smallTreeIsStale() const {
    const auto& found = lastSearch().induction;
    return found && (!searchedPresentData() || found->options != settings_.induction);
}

InductionRequest Document::requestFor(Goal goal) const {
    InductionRequest request{
        goal, settings_.induction, settings_.forest.seed, settings_.threads, false, {2, 3, 4, 6, 8, 12, 16, 24, 32}};
    if (const auto& last = lastSearch().induction; last && last->goal == goal && searchedPresentData()) {
        InductionOptions resized = last->options;
        resized.maxLeaves = request.options.maxLeaves;
        if (resized == request.options)
            request.knownSizes = last->sizes;
    }
    return request;
}

void Document::induce(Goal goal) {
    const auto ofRun = hasDataFile_ ? nullptr : results_[results_.made().front()].run.forest;
    const auto forest = goal == Goal::Forest ? forestToSummarise() : ofRun;
    const JobRunner::Job job = searchJob(requestFor(goal), forest);
    const Result& last = results_[ResultKind::SmallTree];
    const std::string& target = (forest ? forest->data : reading_.data)->targetColumn.name;
    if (last.run.forest && !last.saved && last.run.forest->schema.target != target) // no better try at the same thing
        emit aboutToLose(ResultKind::SmallTree, [this, job] { begin(Activity::Searching, job); });
    else
        beginReplacing(ResultKind::SmallTree, Activity::Searching, job);
}

void Document::compareSmallTree() {
    const auto& forest = results_[ResultKind::SmallTree].run.forest;
    InductionRequest request = requestFor(Goal::Target);
    request.treeIsKnown = true;
    begin(Activity::TryingSizes, searchJob(request, forest));
}

JobRunner::Job Document::searchJob(const InductionRequest& request,
                                   const std::shared_ptr<const TrainedForest>& forest) {
    const ForestOptions options = request.treeIsKnown ? forest->options : settings_.forest;
    return [this, request = request, forest, data = reading_.data, options](const JobContext& job) mutable -> Delivery {
        const auto deliveryOf = [&](const Induction& found) -> Delivery {
            return
                [this, search = Provenance{.source = forest, .induction = std::make_shared<const Induction>(found)}] {
                    receive(search);
                };
        };
        request.observer = [&](const Induction& found) { job.post(deliveryOf(found)); };
        TrainedForest source = !forest ? prepareData(data, smallTreeOptions(options), request.threads, job)
                               : request.goal == Goal::Forest ? *forest
                                                              : sourceFromRun(*forest, options, request.threads, job);
        source.options.minLeaf = options.minLeaf;
        return deliveryOf(induceTree(source, request, job));
    };
}

void Document::receive(const Provenance& search) {
    if (!search.induction->finished) {
        liveSearch_ = search.induction;
        emit inductionChanged();
    } else if (activity_ == Activity::TryingSizes) { // the tree that is chosen by now stays
        results_[ResultKind::SmallTree].provenance.induction = search.induction;
        emit inductionChanged();
    } else {
        activity_ = Activity::TryingSizes;
        putSmallTree(resultOf(search));
        emit activityChanged();
    }
}

void Document::chooseSmallTree(std::size_t tree) {
    Provenance search = lastSearch();
    if (!isFree() || !search.induction || tree == search.chosenTree || tree >= search.induction->trees.size())
        return;
    search.chosenTree = tree;
    const auto proceed = [this, search] { putSmallTree(resultOf(search)); };
    if (const Result& present = results_[ResultKind::SmallTree];
        !present.notebook.experiments.empty() && !present.saved) // the trees all stay
        emit aboutToLose(ResultKind::SmallTree, proceed);
    else
        proceed();
}

void Document::putSmallTree(const Result& result) {
    liveSearch_ = nullptr;
    put(ResultKind::SmallTree, result);
    emit inductionChanged();
}

} // namespace indt::ui
