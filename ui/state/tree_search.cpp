#include "state/tree_search.h"

#include "workflow/pinning.h"
#include "workflow/training.h"

namespace indt::ui {

/// It holds the result that is not in the document, so any networks that were fitted meanwhile come back with it.
class TreeSearch::Replacement : public QUndoCommand {
public:
    Replacement(TreeSearch& search, Result other, const QString& step, int gesture)
        : QUndoCommand(step), search_(search), other_(std::move(other)), gesture_(gesture) {}

    void redo() override {
        Result next = std::exchange(other_, search_.result());
        next.markChanged(); // its file may have been written over since
        search_.put(std::move(next));
    }
    void undo() override { redo(); }
    int id() const override { return gesture_ == 0 ? -1 : gesture_; }
    bool mergeWith(const QUndoCommand* /*later*/) override { return true; }

private:
    TreeSearch& search_;
    Result other_;
    int gesture_;
};

TreeSearch::TreeSearch(Document& document) : document_(document) {
    connect(&document, &Document::activityChanged, this, [this] {
        if (document_.activity() != Activity::Searching && std::exchange(live_, nullptr)) // the search failed
            emit changed();
    });
    connect(&document, &Document::opened, this, &TreeSearch::forget);
    connect(&document, &Document::stopAsked, &sizeJobs_, &JobRunner::cancel);
    connect(&leafSettings_, &SettingsHolder::settingsChanged, &document, &Document::settingsChanged);
    connect(&sizeJobs_, &JobRunner::failed, &document, &Document::failed);
    connect(&sizeJobs_, &JobRunner::idle, this, &TreeSearch::sizeLossesChanged);
    connect(this, &TreeSearch::changed, this, &TreeSearch::compareSizes);
}

void TreeSearch::forget() {
    const auto& opened = result().run.forest;
    live_ = nullptr;
    goal_ = Goal::Target;
    history_.clear();
    leafSettings_.changeSettings({.forest = {.minLeaf = opened ? opened->options.minLeaf : std::nullopt}});
    emit changed();
}

ForestOptions TreeSearch::forestOptions() const {
    ForestOptions options = document_.settings().forest;
    options.minLeaf = leafSettings_.settings().forest.minLeaf;
    return options;
}

InductionOptions TreeSearch::options() const {
    InductionOptions options = document_.settings().induction;
    options.pins = pins();
    return options;
}

std::vector<Pin> TreeSearch::pins() const {
    const auto& forest = result().run.forest;
    if (!forest || !forest->search ||
        (document_.data() && document_.data()->targetColumn.name != forest->schema.target))
        return {};
    return pinsOf(forest->trees.front(), *forest, forest->search->standing.pinned);
}

QString TreeSearch::commandLine() const {
    const Settings& present = document_.settings();
    const bool fromFile = document_.hasDataFile();
    Settings settings{.forest = {.seed = present.forest.seed, .minLeaf = forestOptions().minLeaf},
                      .induction = options()};
    if (found() && found()->goal == Goal::Forest)
        return QString::fromStdString(
            indt::commandLine("summarize", fromFile ? "RUN.indt" : document_.pathBytes(), settings));
    settings.reading = fromFile ? present.reading : ReadingOptions();
    settings.forest = smallTreeOptions(forestOptions());
    settings.threads = present.threads;
    return QString::fromStdString(indt::commandLine("induce", document_.pathBytes(), settings));
}

std::shared_ptr<const TrainedForest> TreeSearch::forestToSummarise() const {
    const ResultList& results = document_.results();
    return results[results.shownKind() == ResultKind::SmallTree ? ResultKind::Forest : results.shownKind()].run.forest;
}

bool TreeSearch::isStale() const {
    const auto& found = last().induction;
    if (!found)
        return false;
    InductionOptions wanted = document_.settings().induction;
    wanted.pins = found->options.pins; // they show on the tree itself
    const TrainedForest& basis = *found->basis;
    if (wanted != found->options)
        return true;
    if (found->goal == Goal::Forest)
        return last().source.lock() != forestToSummarise() || basis.options.minLeaf != forestOptions().minLeaf;
    return basis.data->reading != document_.settings().reading ||
           basis.options != smallTreeOptions(forestOptions(), basis.options);
}

void TreeSearch::start() {
    const JobRunner::Job job = searchJob();
    const auto& before = result().run.forest;
    const Dataset& data = goal() == Goal::Forest ? *forestToSummarise()->data : *document_.data();
    if (before && !result().saved && before->schema.target != data.targetColumn.name) // no better try at the same thing
        emit document_.aboutToLose(ResultKind::SmallTree, [this, job] { document_.begin(Activity::Searching, job); });
    else
        document_.beginReplacing(ResultKind::SmallTree, Activity::Searching, job);
}

JobRunner::Job TreeSearch::searchJob() {
    const ResultList& results = document_.results();
    const auto ofRun = document_.hasDataFile() ? nullptr : results[results.made().front()].run.forest;
    const auto forest = goal() == Goal::Forest ? forestToSummarise() : ofRun;
    const ForestOptions wanted = forestOptions();
    const InductionRequest asked{goal(), options(), wanted.seed, document_.settings().threads};
    return [this, asked, forest, data = document_.data(), wanted](const JobContext& job) -> Delivery {
        InductionRequest request = asked;
        request.observer = [&](const Induction& found) {
            job.post([this, soFar = std::make_shared<const Induction>(found)] {
                live_ = soFar;
                emit changed();
            });
        };
        TrainedForest source = !forest ? prepareData(data, smallTreeOptions(wanted), request.threads, job)
                               : request.goal == Goal::Forest ? *forest
                                                              : sourceFromRun(*forest, wanted, request.threads, job);
        source.options.minLeaf = wanted.minLeaf;
        const auto found = std::make_shared<const Induction>(induceTree(source, request, job));
        return
            [this, made = resultOf(Provenance{.source = forest, .induction = found})] { replace(made, "the search"); };
    };
}

void TreeSearch::compareOpenedTree() {
    const auto& forest = result().run.forest;
    if (!forest || last().induction || !document_.isFree())
        return;
    const InductionRequest request{.options = forest->search ? forest->search->options : document_.settings().induction,
                                   .seed = forest->options.seed,
                                   .threads = document_.settings().threads,
                                   .treeIsKnown = true};
    document_.begin(Activity::Recalling, [this, forest, request](const JobContext& job) -> Delivery {
        return [this, forest, found = std::make_shared<const Induction>(induceTree(*forest, request, job))] {
            if (result().run.forest != forest) // a step was undone meanwhile
                return;
            document_.amend(ResultKind::SmallTree,
                            [&](Result& own) { own.provenance = {.source = forest, .induction = found}; });
            emit changed();
        };
    });
}

void TreeSearch::choose(std::size_t tree) {
    Provenance search = last();
    if (!document_.isFree() || !search.induction || tree == search.chosenTree || tree >= search.induction->trees.size())
        return;
    search.chosenTree = tree;
    afterAsking([this, search] { replace(resultOf(search), "choosing the tree"); });
}

void TreeSearch::afterAsking(const Delivery& change) {
    if (result().hasUnsavedNetworks())
        emit document_.aboutToLose(ResultKind::SmallTree, change);
    else
        change();
}

void TreeSearch::replace(Result result, const QString& step, int gesture) {
    if (this->result().run.forest)
        history_.push(new Replacement(*this, std::move(result), step, gesture));
    else
        put(std::move(result));
}

void TreeSearch::put(Result result) {
    live_ = nullptr;
    document_.put(ResultKind::SmallTree, std::move(result));
    emit changed();
}

void TreeSearch::compareSizes() {
    const std::shared_ptr<const Induction> now = found();
    const auto subject = now && now->finished ? now->advisor : nullptr;
    if (subject && subject == sized_.lock())
        return;
    sized_ = subject;
    sizeJobs_.cancel();
    sizeLosses_ = now ? now->sizeLosses : std::vector<SizeLoss>();
    if (subject && sizeLosses_.empty())
        sizeJobs_.start([this, now, threads = document_.settings().threads](const JobContext& job) -> Delivery {
            return [this, losses = sizeLossesOf(*now, threads, job)] { sizeLosses_ = losses; };
        });
    emit sizeLossesChanged();
}

} // namespace indt::ui
