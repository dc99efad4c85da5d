#include "state/document.h"

#include "base/text.h"
#include "data/limits.h"
#include "formats/run_file.h"
#include "look/setting_words.h"
#include "reading/columns/column_names.h"
#include "reading/source/data_file.h"
#include "reading/table_reader.h"
#include "run/class_choices.h"
#include "state/experiments.h"
#include "state/tree_search.h"
#include "workflow/importing.h"
#include "workflow/training.h"

namespace indt::ui {
namespace {

constexpr std::size_t snapshotBytes = 190'000'000;

} // namespace

Document::Document()
    : search_(std::make_unique<TreeSearch>(*this)), experiments_(std::make_unique<Experiments>(*this)) {
    for (const JobRunner* runner : {&work_, &writer_})
        connect(runner, &JobRunner::failed, this, &Document::failed);
    connect(&work_, &JobRunner::progressed, this, &Document::progressed);
    connect(&writer_, &JobRunner::idle, this, &Document::activityChanged);
    connect(&work_, &JobRunner::idle, this, [this] {
        activity_ = Activity::Idle;
        if (std::exchange(live_, std::nullopt)) // the fit failed
            emit liveChanged();
        emit activityChanged();
    });
}

Document::~Document() = default;

void Document::onAnyChange(QObject* context, const std::function<void()>& refresh) const {
    connect(this, &Document::settingsChanged, context, refresh);
    for (const auto signal : {&Document::tableChanged, &Document::activityChanged, &Document::resultsChanged})
        connect(this, signal, context, refresh);
}

void Document::begin(Activity activity, JobRunner::Job job) {
    activity_ = activity;
    work_.start(std::move(job));
    emit jobStarted();
    emit activityChanged();
}

void Document::stop() {
    work_.stop();
    emit stopAsked();
}

void Document::beginReplacing(ResultKind kind, Activity activity, const JobRunner::Job& job) {
    if (results_.isWorthAsking(kind))
        emit aboutToLose(kind, [this, activity, job] { begin(activity, job); });
    else
        begin(activity, job);
}

Document::Reading Document::read(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    Reading reading;
    try {
        reading.table = std::make_shared<const Table>(readTable(path, options, control));
        reading.sheets = reading.table->layout.sheets.all;
        reading.data = std::make_shared<const Dataset>(makeDataset(*reading.table));
    } catch (const SheetChoice& choice) {
        reading.problem = worded(choice.message());
        reading.sheets = choice.sheets;
    } catch (const Error& error) { // the reading options may yet settle it
        reading.problem = worded(error.message());
    } catch (const Stopped&) {
        reading.problem = "Reading was stopped. Change a reading option, or open the file again.";
    }
    return reading;
}

void Document::open(const std::string& path, const Delivery& then) {
    const auto deliver = [this, path, then](const Reading& reading, const Result& result) -> Delivery {
        return [=, this] {
            reset(path, reading, result);
            if (then)
                then();
        };
    };
    begin(Activity::Reading, [this, path, deliver](const JobContext& job) -> Delivery {
        if (isModelFile(path))
            return [this, path] { emit dataWanted(path); };
        if (!isRunFile(path)) {
            openDataFile(path);
            const Reading reading = read(path, {}, job);
            job.throwIfStopped();
            return deliver(reading, {});
        }
        Notebook notebook;
        Result result;
        try {
            result = resultOf(openRun(path, 0, job, &notebook), job);
        } catch (const DataLacking&) {
            return [this, path] { emit dataWanted(path); };
        }
        if (result.run.fit && notebook.rowOf(result.run) == nullptr)
            notebook.add(experimentOf(result.run, result.evaluation, job));
        result.notebook = std::move(notebook);
        result.saved = true;
        const auto& data = result.run.forest->data;
        const Reading reading{std::make_shared<const Table>(tableOf(*data)), data};
        return deliver(reading, result);
    });
}

void Document::close() {
    work_.cancel();
    reset({}, {}, {});
}

void Document::reset(const std::string& path, Reading reading, Result result) {
    path_ = path;
    modelPath_.clear();
    hasDataFile_ = !result.run.forest;
    targetConfirmed_ = !hasDataFile_ || path.starts_with(builtInFolder);
    settings_ = hasDataFile_ ? Settings{{}, settings_.forest, settings_.fitting} : settingsOf(result.run);
    if (hasDataFile_) // how the last file was split says nothing of this one
        settings_.forest.split = SplitRule::Auto;
    reading_ = std::move(reading);
    results_ = {};
    if (!hasDataFile_ && isSmallTree(result.run.forest->origin)) {
        results_.show(ResultKind::SmallTree);
        settings_.forest.minLeaf.reset(); // the search keeps its own
        if (!result.run.forest->search)
            settings_.induction.maxLeaves =
                static_cast<int>(std::min(result.run.forest->trees.front().leaves(), limits::smallTreeLeaves));
    }
    results_[results_.shownKind()] = std::move(result);
    announceRun();
    emit tableChanged();
    emit settingsChanged();
    emit opened();
}

void Document::put(ResultKind kind, Result result) {
    if (!run().forest)
        results_.show(kind);
    results_[kind] = std::move(result);
    if (kind == results_.shownKind())
        announceRun();
    else
        emit resultsChanged();
}

void Document::replaceRun(ResultKind kind, Result result) {
    result.notebook = std::move(results_[kind].notebook);
    result.provenance = std::move(results_[kind].provenance);
    put(kind, std::move(result));
}

void Document::show(ResultKind kind) {
    results_.show(kind);
    announceRun();
}

void Document::announceRun() {
    live_.reset();
    emit runChanged();
    emit notebookChanged();
    emit resultsChanged();
}

void Document::amend(ResultKind kind, const std::function<void(Result&)>& change) {
    change(results_[kind]);
    emit notebookChanged();
    emit resultsChanged();
}

void Document::changeSettings(Settings settings) {
    ReadingOptions& now = settings.reading;
    const ReadingOptions& before = settings_.reading;
    if (now.header != before.header || now.delimiter != before.delimiter || now.encoding != before.encoding ||
        now.sheet != before.sheet) {
        now.target = now.group = now.weights = {}; // the columns will have other names
        now.ignore = now.keep = now.categorical = now.numeric = now.rename = {};
    }
    if (now != before)
        settings.induction.forbidden.clear(); // those columns may be gone
    const bool readAgain = now != before && hasDataFile_ && !path_.empty();
    settings_ = std::move(settings);
    if (readAgain)
        begin(Activity::Reading, [this, file = path_, options = settings_.reading](const JobContext& job) -> Delivery {
            return [this, reading = read(file, options, job)] {
                reading_ = reading;
                if (reading.data && forgetOtherClasses(settings_.induction, reading.data->targetColumn.categories))
                    emit settingsChanged();
                emit tableChanged();
            };
        });
    emit settingsChanged();
}

bool Document::targetIsGuessed() const {
    return reading_.table && !targetConfirmed_ && settings_.reading.target.empty();
}

void Document::confirmTarget() {
    targetConfirmed_ = true;
    emit settingsChanged();
}

void Document::renameColumn(std::size_t column, const std::string& name) {
    editSettings([&](Settings& settings) {
        settings.reading = withColumnRenamed(settings.reading, table()->layout, column, name);
    });
}

Delivery Document::deliveryOfForest(const Run& run, const JobControl& control) {
    return [this, result = resultOf(run, control)] {
        results_.show(ResultKind::Forest);
        replaceRun(ResultKind::Forest, result);
    };
}

void Document::train() {
    // A forest that a row has already is that very one, so that its fits can stand side by side.
    Run known;
    for (const Experiment& experiment : results_[ResultKind::Forest].notebook.experiments)
        if (experiment.forest->wasGrownFrom(reading_.data, settings_.forest))
            known = {experiment.forest};
    begin(Activity::Training, [this, known, data = reading_.data, settings = settings_](const JobContext& job) {
        return deliveryOfForest(known.forest ? known : trainForest(data, settings.forest, settings.threads, job), job);
    });
}

void Document::importForest(const std::string& path) {
    modelPath_ = path;
    settings_.importing = {};
    emit settingsChanged();
    importAgain();
}

void Document::importAgain() {
    if (!reading_.data) {
        emit importRefused("Settle the problem on the Data tab first.");
        return;
    }
    begin(Activity::Training,
          [this, file = modelPath_, data = reading_.data, settings = settings_](const JobContext& job) -> Delivery {
              try {
                  return deliveryOfForest(indt::importForest(*data, file, settings, job), job);
              } catch (const Mismatch& mismatch) {
                  return [this, reason = worded(mismatch.message())] { emit importRefused(reason); };
              }
          });
}

void Document::fit() {
    begin(Activity::Fitting, fitJob(false));
}

void Document::continueFit() {
    begin(Activity::Fitting, fitJob(true));
}

void Document::learnMoreAndAdapt(const AdaptOptions& options) {
    settings_.fitting = run().fit->options;
    settings_.fitting.extraTrees = enoughExtraTrees;
    emit settingsChanged();
    begin(Activity::Fitting, fitJob(false, options));
}

JobRunner::Job Document::fitJob(bool resume, const std::optional<AdaptOptions>& adapting) {
    return [this, resume, adapting, kind = results_.shownKind(), run = run(),
            settings = settings_](const JobContext& job) -> Delivery {
        const auto observer = [&](const Snapshot& snapshot, const History& history) {
            job.post(
                [this, live = LiveFit{snapshot, curvesOf(std::make_shared<const History>(history), settings.fitting)}] {
                    live_ = live;
                    emit liveChanged();
                });
        };
        const Run fitted =
            fitRun(run, settings.fitting, settings.threads, job, {resume, snapshotBytes, observer, job.abandoned});
        const JobControl evenIfStopped{job.abandoned};
        Result result = resultOf(fitted, evenIfStopped);
        const Experiment row = experimentOf(fitted, result.evaluation, evenIfStopped);
        return [this, resume, adapting, kind, result, row] {
            Notebook& notebook = results_[kind].notebook;
            if (const Experiment* earlier = resume ? notebook.rowOf(results_[kind].run) : nullptr)
                notebook.find(earlier->number)->goOnTo(row);
            else
                notebook.add(row);
            replaceRun(kind, result);
            if (resume || result.run.fit->stopReason == StopReason::Stopped)
                return;
            if (adapting)
                adapt(*adapting);
            else
                emit fitEnded(result.run.fit->seconds);
        };
    };
}

void Document::adapt(const AdaptOptions& options) {
    begin(Activity::Exploring,
          [this, kind = results_.shownKind(), run = run(), options](const JobContext& job) -> Delivery {
              return [this, kind, found = std::make_shared<const Adaptation>(adaptToNewTrees(run, options, job))] {
                  results_[kind].adaptation = found;
                  emit resultsChanged();
              };
          });
}

void Document::generate(const GenerateOptions& options) {
    beginReplacing(ResultKind::Generated, Activity::Exploring,
                   [this, run = run(), options](const JobContext& job) -> Delivery {
                       const Generation found = generateForest(run, options, job);
                       Result result = resultOf(found.run, job);
                       result.provenance = {run.forest, reportOf(found)};
                       return [this, result] { put(ResultKind::Generated, result); };
                   });
}

void Document::save(ResultKind kind, const QString& path, const Delivery& then) {
    const Result& result = results_[kind];
    const auto markSaved = [this, result, then] {
        results_.markSaved(result);
        emit resultsChanged();
        if (then)
            then();
    };
    write(
        path, [result](const std::string& file) { saveRun(result.run, file, result.notebook); }, markSaved);
}

void Document::write(const QString& path, const std::function<void(const std::string&)>& writer, const Delivery& then) {
    writer_.follow([this, path, writer, then](const JobContext&) -> Delivery {
        writer(path.toStdString());
        return [this, path, then] {
            emit written(path);
            if (then)
                then();
        };
    });
    emit activityChanged();
}

bool Document::forestIsStale() const {
    const auto& forest = run().forest;
    return forest && (forest->data->reading != settings_.reading ||
                      (forest->origin == Origin::Grown && forest->options != settings_.forest));
}

bool Document::fitIsStale() const {
    return run().fit && run().fit->options.applicable() != settings_.fitting.applicable();
}

bool Document::canContinue() const {
    return run().forest && canResume(run(), settings_.fitting);
}

QString Document::commandLine() const {
    const std::string& file = hasDataFile_ ? path_ : reading_.data->source;
    Settings settings = settings_;
    settings.induction = {};
    settings.fitting = settings.fitting.applicable();
    const std::string imported = run().forest ? run().forest->importedFrom : "";
    if (!imported.empty()) {
        settings.forest = run().forest->options;
        settings.importing = run().forest->importOptions;
    }
    return QString::fromStdString(indt::commandLine("fit", file, settings, imported));
}

} // namespace indt::ui
