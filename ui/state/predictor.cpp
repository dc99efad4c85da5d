#include "state/predictor.h"

#include "look/setting_words.h"
#include "reading/columns/layout.h"
#include "views/small_tree_pair.h"
#include "workflow/file_query.h"

namespace indt::ui {
namespace {

Query queryFor(const Run& run, const Predictor::Source& source, const ReadingOptions& reading,
               const JobControl& control) {
    if (const auto* file = std::get_if<Predictor::File>(&source))
        return readQuery(run, file->path, reading, {.target = true, .texts = true}, control);
    return {run.forest, readTypedRow(std::get<TypedRow>(source), *run.forest->data)};
}

} // namespace

Predictor::Predictor(Document& document, const JobChoice& choice) : document_(document), choice_(choice) {
    connect(&reading_, &SettingsHolder::failed, &document, &Document::failed);
    connect(&reading_, &SettingsHolder::settingsChanged, this, &Predictor::refreshRows);
    connect(&choice, &JobChoice::changed, this, &Predictor::followDocument);
    connect(&pairJobs_, &JobRunner::failed, &document, &Document::failed);
    connect(&rowJobs_, &JobRunner::failed, this, [this](const QString& message) { present(nullptr, message); });
    connect(&rowJobs_, &JobRunner::idle, this, &Predictor::changed);
    connect(&document, &Document::resultsChanged, this, &Predictor::followDocument);
    connect(&document, &Document::stopAsked, this, [this] {
        if (isReading() && std::holds_alternative<File>(source_))
            setSource({});
    });
    connect(&document, &Document::opened, this, [this] {
        chosenKind_.reset();
        setSource({});
        reading_.changeSettings({runsReading_});
    });
}

void Predictor::setWatched(bool watched) {
    watched_ = watched;
    followDocument();
}

ResultKind Predictor::kind() const {
    const ResultList& results = document_.results();
    if (choice_.is(WindowJob::FindTree))
        return ResultKind::SmallTree;
    for (const ResultKind kind :
         {chosenKind_.value_or(results.shownKind()), results.shownKind(), ResultKind::SmallTree})
        if (results[kind].run.forest)
            return kind;
    return ResultKind::Forest;
}

Run Predictor::run() const {
    const Run& whole = document_.results()[kind()].run;
    return choice_.is(WindowJob::StudyNetworks) ? whole : Run{whole.forest};
}

void Predictor::setKind(ResultKind kind) {
    chosenKind_ = kind;
    followDocument();
}

void Predictor::followDocument() {
    if (run().forest == consulted_.forest && run().fit == consulted_.fit)
        return;
    if (run().forest != consulted_.forest) { // whose tree and rows no longer belong together
        tree_ = 0;
        pairJobs_.cancel();
        setPair(nullptr, false);
    }
    rowJobs_.cancel();
    consulted_ = watched_ ? run() : Run();
    present(nullptr, {});
    if (!watched_)
        return;
    if (consulted_.forest && readingForNewRows(consulted_) != runsReading_) {
        runsReading_ = readingForNewRows(consulted_);
        reading_.changeSettings({runsReading_});
    }
    emit runChanged();
    refreshPair();
    refreshRows();
}

void Predictor::setSource(Source source) {
    const bool typing = std::holds_alternative<TypedRow>(source) && std::holds_alternative<TypedRow>(source_);
    if (std::holds_alternative<File>(source) && !std::exchange(sheets_, {}).empty()) // those were another file's
        reading_.set("sheet", "");
    source_ = std::move(source);
    if (!typing) // while a row is edited, its last answer stays until the next
        present(nullptr, {});
    refreshRows();
}

void Predictor::showTree(std::size_t tree) {
    if (std::exchange(tree_, tree) != tree)
        refreshPair();
}

void Predictor::showRow(Row row) {
    if (found_ && row < found_->query.features.rows())
        chooseRow(row, {found_, &found_->query.features});
}

void Predictor::present(std::shared_ptr<const AnsweredRows> found, const QString& problem) {
    found_ = std::move(found);
    problem_ = problem;
    if (found_)
        showRow(0);
    else
        chooseRow(std::nullopt);
    emit changed();
}

void Predictor::refreshRows() {
    if (!consulted_.forest || std::holds_alternative<std::monostate>(source_)) {
        rowJobs_.cancel();
        return;
    }
    rowJobs_.start([this, run = consulted_, source = source_, reading = reading_.settings().reading,
                    threads = document_.settings().threads](const JobContext& job) -> Delivery {
        try {
            const auto found = std::make_shared<const AnsweredRows>(
                answerAndScore(run, queryFor(run, source, reading, job), threads, job));
            return [this, found] { present(found, {}); };
        } catch (const SheetChoice& choice) {
            return [this, sheets = choice.sheets, problem = worded(choice.message())] {
                sheets_ = sheets;
                present(nullptr, problem);
            };
        }
    });
    emit changed();
}

void Predictor::refreshPair() {
    if (!consulted_.forest)
        return;
    pairJobs_.start([this, moment = lastMoment(consulted_), tree = tree_](const JobContext& job) -> Delivery {
        TreePair pair = !moment.model && isSmallTree(moment.forest->origin)
                            ? pairToRead({moment.forest}, job)
                            : measured(reconstructionPair(moment, tree, {}, job), RowScope::Training, job);
        return [this, pair = std::make_shared<const TreePair>(std::move(pair))] {
            setPair(pair, false);
            emit rowChosen();
        };
    });
}

} // namespace indt::ui
