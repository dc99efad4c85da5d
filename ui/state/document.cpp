#include "state/document.h"

#include "base/files.h"
#include "data/limits.h"
#include "formats/run_file.h"
#include "look/setting_words.h"
#include "reading/column_names.h"
#include "reading/table_reader.h"
#include "workflow/importing.h"
#include "workflow/training.h"

#include <QIODevice>

namespace indt::ui {
namespace {

constexpr std::size_t snapshotBytes = 190'000'000;
constexpr std::size_t earlierFitsKept = 3;

} // namespace

Document::Document() {
    for (const JobRunner* runner : {&work_, &writer_})
        connect(runner, &JobRunner::failed, this, &Document::failed);
    connect(&work_, &JobRunner::progressed, this, &Document::progressed);
    connect(&writer_, &JobRunner::idle, this, &Document::stateChanged);
    connect(&work_, &JobRunner::idle, this, [this] {
        activity_ = Activity::Idle;
        if (std::exchange(live_, std::nullopt)) // the fit failed
            emit liveChanged();
        emit stateChanged();
    });
}

void Document::begin(Activity activity, JobRunner::Job job) {
    activity_ = activity;
    work_.start(std::move(job));
    emit jobStarted();
    emit stateChanged();
}

Document::Reading Document::read(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    Reading reading;
    try {
        reading.table = std::make_shared<const Table>(readTable(path, options, control));
        reading.data = std::make_shared<const Dataset>(makeDataset(*reading.table));
    } catch (const Error& error) { // the reading options may yet settle it
        reading.problem = worded(error.message());
    } catch (const Stopped&) {
        reading.problem = "Reading was stopped. Change a reading option, or open the file again.";
    }
    return reading;
}

void Document::open(const std::string& path) {
    begin(Activity::Reading, [this, path](const JobContext& job) -> Delivery {
        if (!isRunFile(path)) {
            openInput(path, limits::fileBytes);
            const Reading reading = read(path, {}, job);
            job.throwIfStopped();
            return [this, path, reading] { reset(path, reading, {}); };
        }
        Results results = resultsOf(openRun(path, 0, job), job);
        results.saved = true;
        const auto& data = results.run.forest->data;
        const Reading reading{std::make_shared<const Table>(tableOf(*data)), data};
        return [this, path, reading, results] { reset(path, reading, results); };
    });
}

void Document::close() {
    work_.cancel();
    reset({}, {}, {});
}

void Document::reset(const std::string& path, Reading reading, Results results) {
    path_ = path;
    hasDataFile_ = !results.run.forest;
    settings_ = hasDataFile_ ? Settings{{}, settings_.forest, settings_.fitting} : settingsOf(results.run);
    reading_ = std::move(reading);
    source_.reset();
    earlier_.clear();
    emit tableChanged();
    setResults(std::move(results));
    emit opened();
}

void Document::setResults(Results results) {
    results_ = std::move(results);
    live_.reset();
    emit runChanged();
    emit stateChanged();
}

void Document::rememberCurves() {
    if (!results_.curves)
        return;
    // Without its history, which would keep the whole fit and its snapshots alive.
    earlier_.push_front(
        std::make_shared<const Curves>(Curves{results_.curves->options, nullptr, results_.curves->forest}));
    earlier_.resize(std::min(earlier_.size(), earlierFitsKept));
}

void Document::changeSettings(Settings settings) {
    ReadingOptions& now = settings.reading;
    const ReadingOptions& before = settings_.reading;
    if (now.header != before.header || now.delimiter != before.delimiter || now.encoding != before.encoding) {
        now.target.clear(); // the columns will have other names
        now.ignore = now.keep = now.categorical = now.numeric = now.rename = {};
    }
    const bool readAgain = now != before && hasDataFile_ && !path_.empty();
    settings_ = std::move(settings);
    if (readAgain)
        begin(Activity::Reading, [this, file = path_, options = settings_.reading](const JobContext& job) -> Delivery {
            return [this, reading = read(file, options, job)] {
                reading_ = reading;
                emit tableChanged();
            };
        });
    emit stateChanged();
}

void Document::editSettings(const std::function<void(Settings&)>& edit) {
    Settings settings = settings_;
    try {
        edit(settings);
    } catch (const Error& error) {
        emit failed(worded(error.message()));
    }
    changeSettings(std::move(settings));
}

void Document::set(std::string_view name, const std::string& text) {
    editSettings([&](Settings& settings) { settingNamed(name).set(settings, text); });
}

void Document::renameColumn(std::size_t column, const std::string& name) {
    editSettings([&](Settings& settings) {
        settings.reading = withColumnRenamed(settings.reading, table()->layout, column, name);
    });
}

void Document::replaceForest(Results results) {
    rememberCurves();
    source_.reset();
    setResults(std::move(results));
}

void Document::train() {
    begin(Activity::Training, [this, data = reading_.data, settings = settings_](const JobContext& job) -> Delivery {
        return [this, results = resultsOf(trainForest(data, settings.forest, settings.threads, job), job)] {
            replaceForest(results);
        };
    });
}

void Document::importForest(const QString& path) {
    begin(Activity::Training,
          [this, path, data = reading_.data, options = settings_.forest](const JobContext& job) -> Delivery {
              return [this, results = resultsOf(indt::importForest(*data, path.toStdString(), options, job), job)] {
                  replaceForest(results);
              };
          });
}

void Document::fit() {
    startFit(false);
}

void Document::continueFit() {
    startFit(true);
}

void Document::startFit(bool resume) {
    begin(Activity::Fitting, [this, resume, run = run(), settings = settings_](const JobContext& job) -> Delivery {
        const auto observer = [&](const Snapshot& snapshot, const History& history) {
            job.post(
                [this, live = LiveFit{snapshot, curvesOf(std::make_shared<const History>(history), settings.fitting)}] {
                    live_ = live;
                    emit liveChanged();
                });
        };
        const Run fitted =
            fitRun(run, settings.fitting, settings.threads, job, {resume, snapshotBytes, observer, job.abandoned});
        const Results results = resultsOf(fitted, {job.abandoned}); // a stopped fit is still scored
        return [this, resume, results] {
            if (!resume)
                rememberCurves();
            setResults(results);
            if (!resume && results.run.fit->stopReason != StopReason::Stopped)
                emit fitEnded(results.run.fit->seconds);
        };
    });
}

void Document::adapt(const AdaptOptions& options) {
    begin(Activity::Exploring, [this, run = run(), options](const JobContext& job) -> Delivery {
        return [this, found = std::make_shared<const Adaptation>(adaptToNewTrees(run, options, job))] {
            results_.adaptation = found;
        };
    });
}

void Document::generate(const GenerateOptions& options) {
    begin(Activity::Exploring, [this, run = run(), options](const JobContext& job) -> Delivery {
        return [this, found = std::make_shared<const Generation>(generateForest(run, options, job))] {
            results_.generation = found;
        };
    });
}

void Document::summarise(const SummaryOptions& options) {
    begin(Activity::Exploring, [this, run = run(), options](const JobContext& job) -> Delivery {
        return [this, found = std::make_shared<const Summary>(summariseForest(run, options, job))] {
            results_.summary = found;
            emit summaryFound();
        };
    });
}

void Document::showDerived(const Run& derived) {
    begin(Activity::Exploring, [this, derived](const JobContext& job) -> Delivery {
        return [this, results = resultsOf(derived, job)] {
            if (!source_)
                source_ = results_;
            setResults(results);
        };
    });
}

void Document::returnToSource() {
    work_.cancel();
    setResults(*std::exchange(source_, std::nullopt));
}

void Document::save(const QString& path, const Delivery& then) {
    const auto markSaved = [this, saved = run(), then] {
        for (Results* results : {&results_, source_ ? &*source_ : &results_})
            results->saved |= results->run.forest == saved.forest && results->run.fit == saved.fit;
        if (then)
            then();
    };
    write(
        path, [run = run()](const std::string& file) { saveRun(run, file); }, markSaved);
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
    emit stateChanged();
}

bool Document::hasUnsavedWork() const {
    return (run().forest && !results_.saved) || (source_ && !source_->saved);
}

bool Document::forestIsStale() const {
    const auto& forest = run().forest;
    return forest && (forest->data->reading != settings_.reading ||
                      (forest->origin == Origin::Grown && forest->options != settings_.forest));
}

bool Document::fitIsStale() const {
    return run().fit && run().fit->options != settings_.fitting;
}

bool Document::canContinue() const {
    return run().forest && canResume(run(), settings_.fitting);
}

QString Document::commandLine() const {
    Settings settings = settings_;
    const std::string imported = run().forest ? run().forest->importedFrom : "";
    if (!imported.empty())
        settings.forest = run().forest->options;
    return QString::fromStdString(
        indt::commandLine("fit", hasDataFile_ ? path_ : reading_.data->source, settings, imported));
}

} // namespace indt::ui
