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
        return lastSearch().source.lock() == forestToSummarise();
    return basis.data->reading == settings_.reading &&
           basis.options == smallTreeOptions(settings_.forest, basis.options);
}

bool Document::smallTreeIsStale() const {
    const auto& found = lastSearch().induction;
    return found && (!searchedPresentData() || found->options != settings_.induction);
}

void Document::induce(Goal goal) {
    InductionRequest request{
        goal, settings_.induction, settings_.forest.seed, settings_.threads, {2, 3, 4, 6, 8, 12, 16, 24, 32}};
    if (const auto& last = lastSearch().induction; last && last->goal == goal && searchedPresentData()) {
        InductionOptions resized = last->options;
        resized.maxLeaves = request.options.maxLeaves;
        if (resized == request.options)
            request.knownSizes = last->sizes;
    }
    const auto forest = goal == Goal::Forest ? forestToSummarise()
                        : hasDataFile_       ? nullptr
                                             : results_[ResultKind::Forest].run.forest;
    beginReplacing(ResultKind::SmallTree, Activity::Searching,
                   [this, request, forest, data = reading_.data,
                    options = settings_.forest](const JobContext& job) mutable -> Delivery {
                       const auto deliveryOf = [&](const Induction& found) -> Delivery {
                           return [this, search = Provenance{.source = forest,
                                                             .induction = std::make_shared<const Induction>(found)}] {
                               receive(search);
                           };
                       };
                       request.observer = [&](const Induction& found) { job.post(deliveryOf(found)); };
                       const TrainedForest source =
                           !forest ? prepareData(data, smallTreeOptions(options), request.threads, job)
                           : request.goal == Goal::Forest ? *forest
                                                          : sourceFromRun(*forest, options, request.threads, job);
                       return deliveryOf(induceTree(source, request, job));
                   });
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
    beforeReplacing(ResultKind::SmallTree, [this, search] { putSmallTree(resultOf(search)); });
}

void Document::putSmallTree(const Result& result) {
    liveSearch_ = nullptr;
    put(ResultKind::SmallTree, result);
    emit inductionChanged();
}

} // namespace indt::ui
