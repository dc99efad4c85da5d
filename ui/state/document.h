#pragma once

#include "reading/table.h"
#include "run/settings.h"
#include "state/job_runner.h"
#include "state/results.h"

#include <deque>

namespace indt::ui {

enum class Activity { Idle, Reading, Training, Fitting, Exploring };

/// The open file, the settings, and what has been made from them. Every long step is a job.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// A data file or a saved run. One that cannot be opened at all changes nothing.
    void open(const std::string& path);
    void close();
    /// To show. A byte of the name that is not UTF-8 is lost.
    QString path() const { return QString::fromStdString(path_); }
    /// False for a saved run, whose data is already read.
    bool hasDataFile() const { return hasDataFile_; }
    const std::shared_ptr<const Table>& table() const { return reading_.table; }
    /// Why nothing can be trained on the file as it is read, if anything stands in the way.
    const QString& problem() const { return reading_.problem; }

    const Settings& settings() const { return settings_; }
    /// Reads the file again if that is affected.
    void changeSettings(Settings settings);
    /// By an option's name, in its notation. A value that it refuses is reported.
    void set(std::string_view name, const std::string& text);
    /// An empty name gives the column its own back. One that another column has is reported.
    void renameColumn(std::size_t column, const std::string& name);

    void train();
    void importForest(const QString& path);
    void fit();
    void continueFit();
    void adapt(const AdaptOptions& options);
    void generate(const GenerateOptions& options);
    void summarise(const SummaryOptions& options);
    /// Puts a generated forest or a summary in place of the run that it came from, until `returnToSource`.
    void showDerived(const Run& derived);
    void returnToSource();
    void stop() { work_.stop(); }

    /// `then` runs if the run was saved.
    void save(const QString& path, const Delivery& then = {});
    /// Runs a function that writes the file, off the GUI thread.
    void write(const QString& path, const std::function<void(const std::string&)>& writer, const Delivery& then = {});

    Activity activity() const { return activity_; }
    bool isWriting() const { return writer_.busy(); }
    const Results& results() const { return results_; }
    const Run& run() const { return results_.run; }
    bool hasSource() const { return source_.has_value(); }
    bool hasUnsavedWork() const;
    bool forestIsStale() const;
    bool fitIsStale() const;
    bool canContinue() const;
    /// A command that repeats the work with the present settings.
    QString commandLine() const;

    /// The fit that is running, once it has reported.
    struct LiveFit {
        Snapshot snapshot;
        std::shared_ptr<const Curves> curves;
    };
    const std::optional<LiveFit>& live() const { return live_; }
    const std::shared_ptr<const Curves>& curves() const { return live_ ? live_->curves : results_.curves; }
    /// The last few fits before the present one, the latest first.
    const std::deque<std::shared_ptr<const Curves>>& earlierCurves() const { return earlier_; }

signals:
    void jobStarted();
    void opened();
    void tableChanged();
    void runChanged();
    void liveChanged();
    void fitEnded(double seconds);
    void summaryFound();
    /// Anything that decides what can be done, or what the panels say.
    void stateChanged();
    void progressed(const QString& phase, double fraction);
    void failed(const QString& message);
    void written(const QString& path);

private:
    struct Reading {
        std::shared_ptr<const Table> table;
        std::shared_ptr<const Dataset> data;
        QString problem;
    };

    static Reading read(const std::string& path, const ReadingOptions& options, const JobControl& control);
    /// An edit that is refused is reported, and changes nothing.
    void editSettings(const std::function<void(Settings&)>& edit);
    void begin(Activity activity, JobRunner::Job job);
    void reset(const std::string& path, Reading reading, Results results);
    void setResults(Results results);
    void rememberCurves();
    void replaceForest(Results results);
    void startFit(bool resume);

    std::string path_;
    bool hasDataFile_ = false;
    Settings settings_;
    Reading reading_;
    Results results_;
    std::optional<Results> source_;
    std::optional<LiveFit> live_;
    std::deque<std::shared_ptr<const Curves>> earlier_;
    Activity activity_ = Activity::Idle;
    JobRunner work_;
    JobRunner writer_;
};

} // namespace indt::ui
