#include "state/tree_search.h"

#include "workflow/training.h"

namespace indt::ui {

TreeSearch::TreeSearch(Document& document) : document_(document) {
    connect(&document, &Document::activityChanged, this, [this] {
        if (document_.activity() != Activity::Searching && std::exchange(live_, nullptr)) // the search failed
            emit changed();
    });
    connect(&document, &Document::opened, this, [this] {
        live_ = nullptr;
        emit changed();
    });
}

QString TreeSearch::commandLine() const {
    const Settings& present = document_.settings();
    const bool fromFile = document_.hasDataFile();
    Settings settings{.forest = {.seed = present.forest.seed}, .induction = present.induction};
    if (found() && found()->goal == Goal::Forest)
        return QString::fromStdString(
            indt::commandLine("summarize", fromFile ? "RUN.indt" : document_.pathBytes(), settings));
    settings.reading = fromFile ? present.reading : ReadingOptions();
    settings.forest = smallTreeOptions(present.forest);
    settings.threads = present.threads;
    return QString::fromStdString(indt::commandLine("induce", document_.pathBytes(), settings));
}

std::shared_ptr<const TrainedForest> TreeSearch::forestToSummarise() const {
    return document_.results().shownKind() == ResultKind::SmallTree ? document_.results()[ResultKind::Forest].run.forest
                                                                    : document_.run().forest;
}

bool TreeSearch::searchedPresentData() const {
    const Induction& found = *last().induction;
    const TrainedForest& basis = *found.basis;
    if (found.goal == Goal::Forest)
        return last().source.lock() == forestToSummarise() &&
               basis.options.minLeaf == document_.settings().forest.minLeaf;
    return basis.data->reading == document_.settings().reading &&
           basis.options == smallTreeOptions(document_.settings().forest, basis.options);
}

bool TreeSearch::isStale() const {
    const auto& found = last().induction;
    return found && (!searchedPresentData() || found->options != document_.settings().induction);
}

InductionRequest TreeSearch::requestFor(Goal goal) const {
    const Settings& settings = document_.settings();
    return {goal, settings.induction, settings.forest.seed, settings.threads};
}

void TreeSearch::start(Goal goal) {
    const auto ofRun =
        document_.hasDataFile() ? nullptr : document_.results()[document_.results().made().front()].run.forest;
    const auto forest = goal == Goal::Forest ? forestToSummarise() : ofRun;
    const JobRunner::Job job = searchJob(requestFor(goal), forest);
    const Result& last = result();
    const std::string& target = (forest ? forest->data : document_.data())->targetColumn.name;
    if (last.run.forest && !last.saved && last.run.forest->schema.target != target) // no better try at the same thing
        emit document_.aboutToLose(ResultKind::SmallTree, [this, job] { document_.begin(Activity::Searching, job); });
    else
        document_.beginReplacing(ResultKind::SmallTree, Activity::Searching, job);
}

void TreeSearch::compareOpenedTree() {
    const auto& forest = result().run.forest;
    InductionRequest request = requestFor(Goal::Target);
    request.treeIsKnown = true;
    document_.begin(Activity::TryingSizes, searchJob(request, forest));
}

JobRunner::Job TreeSearch::searchJob(const InductionRequest& request,
                                     const std::shared_ptr<const TrainedForest>& forest) {
    const ForestOptions options = request.treeIsKnown ? forest->options : document_.settings().forest;
    return [this, request = request, forest, data = document_.data(),
            options](const JobContext& job) mutable -> Delivery {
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

void TreeSearch::receive(const Provenance& search) {
    if (!search.induction->finished) {
        live_ = search.induction;
        emit changed();
    } else if (document_.activity() == Activity::TryingSizes) { // the tree that is chosen by now stays
        document_.amend(ResultKind::SmallTree, [&](Result& own) { own.provenance.induction = search.induction; });
        emit changed();
    } else {
        put(resultOf(search));
        document_.setActivity(Activity::TryingSizes);
    }
}

void TreeSearch::choose(std::size_t tree) {
    Provenance search = last();
    if (!document_.isFree() || !search.induction || tree == search.chosenTree || tree >= search.induction->trees.size())
        return;
    search.chosenTree = tree;
    const auto proceed = [this, search] { put(resultOf(search)); };
    if (const Result& present = result(); !present.notebook.experiments.empty() && !present.saved) // the trees all stay
        emit document_.aboutToLose(ResultKind::SmallTree, proceed);
    else
        proceed();
}

void TreeSearch::put(const Result& result) {
    live_ = nullptr;
    document_.put(ResultKind::SmallTree, result);
    emit changed();
}

} // namespace indt::ui
