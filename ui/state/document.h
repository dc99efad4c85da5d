#pragma once

#include "formats/export.h"
#include "reading/columns/table.h"
#include "state/job_runner.h"
#include "state/results.h"
#include "state/settings_holder.h"

namespace indt::ui {

enum class Activity {
    Idle,
    Reading,
    Training,
    Fitting,
    Searching,
    Exploring,
    Sweeping,
    Recalling ///< an earlier result is being made ready to show. That loses nothing, so any other job may cut it short.
};

class Experiments;
class TreeSearch;

/// The open file, the settings, and what has been made from them. Every long step is a job.
class Document : public SettingsHolder {
    Q_OBJECT

public:
    Document();
    ~Document() override;

    TreeSearch& search() const { return *search_; }
    Experiments& experiments() const { return *experiments_; }

    /// A data file or a saved run. One that cannot be opened at all changes nothing. For a model, it emits
    /// `dataWanted`.
    void open(const std::string& path, const Delivery& then = {});
    void close();
    /// To show. A byte of the name that is not UTF-8 is lost.
    QString path() const { return QString::fromStdString(path_); }
    const std::string& pathBytes() const { return path_; }
    /// False for a saved run, whose data is already read.
    bool hasDataFile() const { return hasDataFile_; }
    const std::shared_ptr<const Table>& table() const { return reading_.table; }
    /// Null while the table has a problem.
    const std::shared_ptr<const Dataset>& data() const { return reading_.data; }
    /// Why nothing can be trained on the file as it is read, if anything stands in the way.
    const QString& problem() const { return reading_.problem; }
    /// Whether the reading options may be changed now.
    bool canReadAgain() const { return hasDataFile_ && (isFree() || activity_ == Activity::Reading); }
    /// Whether nobody has said that the last column is the one to predict. A sample's is known to be.
    bool targetIsGuessed() const;
    void confirmTarget();
    /// Of a workbook, even if none could be chosen.
    const std::vector<std::string>& sheets() const { return reading_.sheets; }

    /// Reads the file again if that is affected.
    void changeSettings(Settings settings) override;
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
    /// It asks first if that would replace a result that is worth asking about.
    void generate(const GenerateOptions& options);
    /// Puts a result that has been made on the Trees and Forest tabs.
    void show(ResultKind kind);
    void stop();

    /// `then` runs if the run was saved.
    void save(ResultKind kind, const QString& path, const Delivery& then = {});
    /// Runs a function that writes the file, off the GUI thread.
    void write(const QString& path, const std::function<void(const std::string&)>& writer, const Delivery& then = {});

    Activity activity() const { return activity_; }
    /// Whether a job may be started without losing another's work.
    bool isFree() const { return activity_ == Activity::Idle || activity_ == Activity::Recalling; }
    bool isWriting() const { return writer_.busy(); }
    const ResultList& results() const { return results_; }
    /// The result that is shown, and its run.
    const Result& result() const { return results_[results_.shownKind()]; }
    const Run& run() const { return result().run; }
    const Notebook& notebook() const { return result().notebook; }
    bool forestIsStale() const;
    bool fitIsStale() const;
    bool canContinue() const;
    /// A command that repeats the forest and its fit, with the present settings.
    QString commandLine() const;

    /// The fit that is running, once it has reported.
    struct LiveFit {
        Snapshot snapshot;
        std::shared_ptr<const Curves> curves;
    };
    const std::optional<LiveFit>& live() const { return live_; }
    const std::shared_ptr<const Curves>& curves() const { return live_ ? live_->curves : result().curves; }

    /// For the few views that sum up everything: the file, the settings, the running job and the results.
    void onAnyChange(QObject* context, const std::function<void()>& refresh) const;

    // The search and the experiments work through these.
    void begin(Activity activity, JobRunner::Job job);
    /// The same for a job that replaces a result. If that is worth asking about, it emits `aboutToLose` and waits.
    void beginReplacing(ResultKind kind, Activity activity, const JobRunner::Job& job);
    /// Drops the running job and its results.
    void cancel() { work_.cancel(); }
    void put(ResultKind kind, Result result);
    /// With the notebook and the provenance of the result that it replaces.
    void replaceRun(ResultKind kind, Result result);
    /// For a change that leaves the result its run.
    void amend(ResultKind kind, const std::function<void(Result&)>& change);

signals:
    void jobStarted();
    /// For views that run long jobs of their own.
    void stopAsked();
    void opened();
    void dataWanted(const std::string& model);
    /// Other options may settle it.
    void importRefused(const QString& reason);
    void tableChanged();
    /// A job, or the writing of a file, began or ended.
    void activityChanged();
    /// A result was made, replaced, shown or saved.
    void resultsChanged();
    /// The shown result has another run.
    void runChanged();
    void notebookChanged();
    void liveChanged();
    void fitEnded(double seconds);
    /// `proceed` replaces the result, which is not saved.
    void aboutToLose(indt::ui::ResultKind kind, const indt::ui::Delivery& proceed);
    void progressed(const QString& phase, double fraction);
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

    static Reading read(const std::string& path, const ReadingOptions& options, const JobControl& control);
    void reset(const std::string& path, Reading reading, Result result);
    void announceRun();
    /// Scores the run, and returns what shows it.
    Delivery deliveryOfForest(const Run& run, const JobControl& control);
    /// With options to adapt by, it goes on to that.
    JobRunner::Job fitJob(bool resume, const std::optional<AdaptOptions>& adapting = {});

    std::string path_;
    std::string modelPath_;
    bool hasDataFile_ = false;
    bool targetConfirmed_ = false;
    Reading reading_;
    ResultList results_;
    std::optional<LiveFit> live_;
    Activity activity_ = Activity::Idle;
    JobRunner work_;
    JobRunner writer_;
    std::unique_ptr<TreeSearch> search_;
    std::unique_ptr<Experiments> experiments_;
};

} // namespace indt::ui
