#pragma once

#include "state/results.h"

#include <QObject>

#include <array>

namespace indt::ui {

/// What a person has come to do. The document and its results are the same in all three.
enum class WindowJob { StudyNetworks, FindTree, ExplainModel };

struct WindowJobInfo {
    WindowJob job;
    const char* id;
    const char* title;
    const char* about;
};

inline constexpr std::array<WindowJobInfo, 3> windowJobs{{
    {WindowJob::StudyNetworks, "studyNetworks", "Study the networks",
     "Train a forest, store each tree in small networks, and compare what comes back."},
    {WindowJob::FindTree, "findTree", "Find a readable tree",
     "Find one small tree, judge it, change it by hand, and hand it on."},
    {WindowJob::ExplainModel, "explainModel", "Explain a model",
     "Train or import a model, and see why it answers as it does."},
}};

/// The result that the job shows, saves and exports.
ResultKind resultOfJob(WindowJob job, const ResultList& results);

class JobChoice : public QObject {
    Q_OBJECT

public:
    WindowJob job() const { return job_; }
    bool is(WindowJob job) const { return job_ == job; }
    void choose(WindowJob job);
    /// Calls `refresh` now, and at every change.
    void follow(QObject* context, const std::function<void()>& refresh) const;

signals:
    void changed();

private:
    WindowJob job_ = WindowJob::StudyNetworks;
};

} // namespace indt::ui
