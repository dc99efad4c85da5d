#include "state/predictor.h"

namespace indt::ui {
namespace {

Query queryFor(const Run& run, const Predictor::Source& source, const std::map<std::string, std::string>& options,
               const JobControl& control) {
    if (const auto* file = std::get_if<Predictor::File>(&source)) {
        Settings settings{readingForNewRows(run)};
        for (const auto& [name, text] : options)
            if (!text.empty())
                settingNamed(name).set(settings, text);
        return readQuery(run, file->path, settings.reading, {.target = true, .texts = true}, control);
    }
    const auto& typed = std::get<Predictor::TypedRow>(source);
    std::vector<std::string> cells;
    for (const InputColumn& input : run.forest->data->inputs)
        cells.push_back(typed.contains(input.name) ? typed.at(input.name) : "");
    return {run.forest, readTypedRow(cells, *run.forest->data)};
}

} // namespace

Predictor::Predictor(Document& document) : document_(document) {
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
    });
}

void Predictor::setWatched(bool watched) {
    watched_ = watched;
    followDocument();
}

ResultKind Predictor::kind() const {
    const ResultList& results = document_.results();
    for (const ResultKind kind :
         {chosenKind_.value_or(results.shownKind()), results.shownKind(), ResultKind::SmallTree})
        if (results[kind].run.forest)
            return kind;
    return ResultKind::Forest;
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
    emit runChanged();
    refreshPair();
    refreshRows();
}

void Predictor::setSource(Source source) {
    const bool typing = std::holds_alternative<TypedRow>(source) && std::holds_alternative<TypedRow>(source_);
    source_ = std::move(source);
    if (!typing) // while a row is edited, its last answer stays until the next
        present(nullptr, {});
    refreshRows();
}

void Predictor::setReading(const std::string& name, const std::string& text) {
    if (std::exchange(reading_[name], text) != text)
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

void Predictor::present(std::shared_ptr<const Consultation> found, const QString& problem) {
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
    rowJobs_.start([this, run = consulted_, source = source_, reading = reading_,
                    threads = document_.settings().threads](const JobContext& job) -> Delivery {
        return [this, found = std::make_shared<const Consultation>(
                          consult(run, queryFor(run, source, reading, job), threads, job))] { present(found, {}); };
    });
    emit changed();
}

void Predictor::refreshPair() {
    if (!consulted_.forest)
        return;
    pairJobs_.start([this, moment = lastMoment(consulted_), tree = tree_](const JobContext& job) -> Delivery {
        TreePair pair = measured(reconstructionPair(moment, tree, {}, job), RowScope::Training, job);
        return [this, pair = std::make_shared<const TreePair>(std::move(pair))] {
            setPair(pair, false);
            emit rowChosen();
        };
    });
}

} // namespace indt::ui
