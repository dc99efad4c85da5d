#pragma once

#include "formats/export.h"
#include "reading/columns/table.h"
#include "run/settings.h"
#include "state/job_runner.h"
#include "state/results.h"

namespace indt::ui {

enum class Activity {
    Idle,
    Reading,
    Training,
    Fitting,
    Searching,
    TryingSizes, ///< after a search. It hands over each size as it is done, so any other job may cut it short.
    Exploring,
    Sweeping,
    Recalling ///< an earlier fit is being decoded. That loses nothing, so any other job may cut it short.
};

/// A sweep as the window's form states it. Its other settings are the document's.
struct SweepRequest {
    std::vector<std::pair<std::string, std::string>> variations; ///< a setting, and its values as they were typed
    int seeds = 3;
    bool oneForest = false;
    bool paperTable = false;
    bool keepFits = true;
};

/// The open file, the settings, and what has been made from them. Every long step is a job.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// A data file or a saved run. One that cannot be opened at all changes nothing. For a model, it emits
    /// `dataWanted`.
    void open(const std::string& path, const Delivery& then = {});
    void close();
    /// To show. A byte of the name that is not UTF-8 is lost.
    QString path() const { return QString::fromStdString(path_); }
    /// False for a saved run, whose data is already read.
    bool hasDataFile() const { return hasDataFile_; }
    const std::shared_ptr<const Table>& table() const { return reading_.table; }
    /// Null while the table has a problem.
    const std::shared_ptr<const Dataset>& data() const { return reading_.data; }
    /// Why nothing can be trained on the file as it is read, if anything stands in the way.
    const QString& problem() const { return reading_.problem; }
    /// Of a workbook, even if none could be chosen.
    const std::vector<std::string>& sheets() const { return reading_.sheets; }

    const Settings& settings() const { return settings_; }
    /// Reads the file again if that is affected.
    void changeSettings(Settings settings);
    /// By an option's name, in its notation. A value that it refuses is reported.
    void set(std::string_view name, const std::string& text);
    /// An empty name gives the column its own back. One that another column has is reported.
    void renameColumn(std::size_t column, const std::string& name);

    /// These lose no fit: each stays as a row of the notebook.
    void train();
    /// Forgets what was said of an earlier model.
    void importForest(const std::string& path);
    /// The model that was last imported or refused, with the present options.
    void importAgain();
    const std::string& modelPath() const { return modelPath_; }
    void fit();
    void continueFit();
    void adapt(const AdaptOptions& options);
    /// Fits the meta-model again with enough extra trees, and then adapts.
    void learnMoreAndAdapt(const AdaptOptions& options);
    void sweep(const SweepRequest& request);
    /// Makes a row's fit the run that is shown, with its settings. `then` runs once it is.
    void recall(int experiment, const Delivery& then = {});
    void renameExperiment(int experiment, const std::string& name);
    void tickExperiments(const std::vector<int>& experiments, bool ticked);
    /// If the shown fit is among them, its forest stays.
    void removeExperiments(const std::vector<int>& experiments);
    bool canRestoreExperiments() const { return removal_ && removal_->edition == result().edition; }
    /// Undoes a removal that was the last change.
    void restoreExperiments();

    /// Each of these that would replace a result that is worth asking about emits `aboutToLose` and waits.
    void generate(const GenerateOptions& options);
    /// Searches for a small tree, and then briefly for other sizes.
    void induce(Goal goal);
    /// Sets a small tree that was opened from a file beside CART and other sizes, as if it had just been found.
    void compareSmallTree();
    /// Makes one of the search's trees the small tree that is saved and exported.
    void chooseSmallTree(std::size_t tree);
    /// Puts a result that has been made on the Trees and Forest tabs.
    void show(ResultKind kind);
    void stop();

    /// `then` runs if the run was saved.
    void save(ResultKind kind, const QString& path, const Delivery& then = {});
    /// Runs a function that writes the file, off the GUI thread.
    void write(const QString& path, const std::function<void(const std::string&)>& writer, const Delivery& then = {});

    Activity activity() const { return activity_; }
    /// Whether a job may be started without losing another's work.
    bool isFree() const {
        return activity_ == Activity::Idle || activity_ == Activity::TryingSizes || activity_ == Activity::Recalling;
    }
    bool isWriting() const { return writer_.busy(); }
    const ResultList& results() const { return results_; }
    /// The result that is shown, and its run.
    const Result& result() const { return results_[results_.shownKind()]; }
    const Run& run() const { return result().run; }
    const Notebook& notebook() const { return result().notebook; }
    bool forestIsStale() const;
    bool fitIsStale() const;
    bool smallTreeIsStale() const;
    /// Null if there is none.
    std::shared_ptr<const TrainedForest> forestToSummarise() const;
    bool canContinue() const;
    /// A command that repeats the work for that result, with the present settings.
    QString commandLine(ResultKind kind = ResultKind::Forest) const;

    /// The running search's result so far, or else the last one's. Null if there is neither.
    std::shared_ptr<const Induction> induction() const { return liveSearch_ ? liveSearch_ : lastSearch().induction; }
    std::size_t chosenSmallTree() const { return liveSearch_ ? 0 : lastSearch().chosenTree; }

    /// The fit that is running, once it has reported.
    struct LiveFit {
        Snapshot snapshot;
        std::shared_ptr<const Curves> curves;
    };
    const std::optional<LiveFit>& live() const { return live_; }
    const std::shared_ptr<const Curves>& curves() const { return live_ ? live_->curves : result().curves; }

    /// For the few views that sum up everything: the file, the settings, the running job and the results.
    void onAnyChange(QObject* context, const std::function<void()>& refresh) const;

signals:
    void jobStarted();
    /// For views that run long jobs of their own.
    void stopAsked();
    void opened();
    void dataWanted(const std::string& model);
    /// Other options may settle it.
    void importRefused(const QString& reason);
    void tableChanged();
    void settingsChanged();
    /// A job, or the writing of a file, began or ended.
    void activityChanged();
    /// A result was made, replaced, shown or saved.
    void resultsChanged();
    /// The shown result has another run.
    void runChanged();
    void notebookChanged();
    /// After `notebookChanged`, if that was the change.
    void ticksChanged();
    void liveChanged();
    void inductionChanged();
    void fitEnded(double seconds);
    /// `proceed` replaces the result, which is not saved.
    void aboutToLose(indt::ui::ResultKind kind, const indt::ui::Delivery& proceed);
    void progressed(const QString& phase, double fraction);
    void failed(const QString& message);
    /// What the user should know of a file that was just written, or of a sweep.
    void remarked(const QString& remark);
    void written(const QString& path);

private:
    struct Reading {
        std::shared_ptr<const Table> table;
        std::shared_ptr<const Dataset> data;
        QString problem;
        std::vector<std::string> sheets;
    };

    struct Removal {
        Result before;
        std::shared_ptr<const void> edition; ///< of the result that it left
    };

    static Reading read(const std::string& path, const ReadingOptions& options, const JobControl& control);
    /// An edit that is refused is reported, and changes nothing.
    void editSettings(const std::function<void(Settings&)>& edit);
    void begin(Activity activity, JobRunner::Job job);
    /// `begin`, for a job that replaces a result.
    void beginReplacing(ResultKind kind, Activity activity, const JobRunner::Job& job);
    void reset(const std::string& path, Reading reading, Result result);
    void put(ResultKind kind, Result result);
    void announceRun();
    const Provenance& lastSearch() const { return results_[ResultKind::SmallTree].provenance; }
    InductionRequest requestFor(Goal goal) const;
    /// Without a forest, it starts from the data file.
    JobRunner::Job searchJob(const InductionRequest& request, const std::shared_ptr<const TrainedForest>& forest);
    /// What a search hands over on its way, and at its end.
    void receive(const Provenance& search);
    void putSmallTree(const Result& result);
    /// Whether the last search was made from the data and the options that a search would now take.
    bool searchedPresentData() const;
    void announceNotebook();
    /// With the notebook and the provenance of the result that it replaces.
    void replaceRun(ResultKind kind, Result result);
    /// Scores the run, and returns what shows it.
    Delivery deliveryOfForest(const Run& run, const JobControl& control);
    /// With options to adapt by, it goes on to that.
    JobRunner::Job fitJob(bool resume, const std::optional<AdaptOptions>& adapting = {});

    std::string path_;
    std::string modelPath_;
    bool hasDataFile_ = false;
    Settings settings_;
    Reading reading_;
    ResultList results_;
    std::optional<LiveFit> live_;
    std::shared_ptr<const Induction> liveSearch_;
    std::optional<Removal> removal_;
    Activity activity_ = Activity::Idle;
    JobRunner work_;
    JobRunner writer_;
};

} // namespace indt::ui
