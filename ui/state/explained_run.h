#pragma once

#include "explaining/column_scale.h"
#include "state/document.h"
#include "workflow/explaining.h"

namespace indt::ui {

/// The shown result, made ready to be explained, and the class that is asked about. The studies that build on it work
/// in the background, only while it is being looked at, and all stop and go on together.
class ExplainedRun : public QObject {
    Q_OBJECT

public:
    explicit ExplainedRun(Document& document);

    void setWatched(bool watched);
    /// Null while nothing has been made.
    const std::shared_ptr<const TrainedForest>& forest() const { return run_.forest; }
    /// These are null until they are ready.
    const std::shared_ptr<const ExplainedModel>& model() const { return model_; }
    const std::shared_ptr<const ColumnScales>& scales() const { return scales_; }
    ExplainedClass label() const { return label_; }
    void setLabel(ExplainedClass label);
    int threads() const { return document_.settings().threads; }

    /// Its progress is shown, and it is stopped with the rest. It belongs to this, or to a child.
    void follow(JobRunner& jobs);
    bool mayWork() const { return watched_ && model_; }
    bool busy() const;
    bool isStopped() const { return stopped_; }
    void stop();
    void resume();

signals:
    /// Another forest, whose rows and columns may be others too.
    void forestChanged();
    /// What has been found no longer holds.
    void outdated();
    /// Whatever is lacking may be started.
    void workWanted();
    void progressed(const QString& phase, double fraction);
    void activityChanged();

private:
    void followDocument();
    void cancelAll();
    void goOn();

    Document& document_;
    bool watched_ = false;
    bool stopped_ = false;
    Run run_;
    ExplainedClass label_;
    std::shared_ptr<const ExplainedModel> model_;
    std::shared_ptr<const ColumnScales> scales_;
    std::vector<JobRunner*> followed_;
    JobRunner jobs_;
};

} // namespace indt::ui
