#include "state/job_choice.h"

namespace indt::ui {

ResultKind resultOfJob(WindowJob job, const ResultList& results) {
    return job == WindowJob::FindTree ? ResultKind::SmallTree : results.shownKind();
}

void JobChoice::choose(WindowJob job) {
    if (std::exchange(job_, job) != job)
        emit changed();
}

void JobChoice::follow(QObject* context, const std::function<void()>& refresh) const {
    connect(this, &JobChoice::changed, context, refresh);
    refresh();
}

} // namespace indt::ui
