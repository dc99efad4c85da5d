#include "state/explained_run.h"

namespace indt::ui {

ExplainedRun::ExplainedRun(Document& document) : document_(document) {
    follow(jobs_);
    connect(&document, &Document::resultsChanged, this, &ExplainedRun::followDocument);
    connect(&document, &Document::stopAsked, this, &ExplainedRun::stop);
}

void ExplainedRun::follow(JobRunner& jobs) {
    followed_.push_back(&jobs);
    connect(&jobs, &JobRunner::failed, &document_, &Document::failed);
    connect(&jobs, &JobRunner::progressed, this, &ExplainedRun::progressed);
    connect(&jobs, &JobRunner::idle, this, &ExplainedRun::activityChanged);
}

bool ExplainedRun::busy() const {
    return std::ranges::any_of(followed_, &JobRunner::busy);
}

void ExplainedRun::cancelAll() {
    for (JobRunner* jobs : followed_)
        jobs->cancel();
}

void ExplainedRun::setWatched(bool watched) {
    if (std::exchange(watched_, watched) == watched)
        return;
    cancelAll();
    resume();
}

void ExplainedRun::setLabel(ExplainedClass label) {
    if (std::exchange(label_, label) == label)
        return;
    cancelAll();
    emit outdated();
    resume();
}

void ExplainedRun::stop() {
    if (!busy())
        return;
    stopped_ = true;
    cancelAll();
    emit activityChanged();
}

void ExplainedRun::resume() {
    stopped_ = false;
    goOn();
    emit activityChanged();
}

void ExplainedRun::followDocument() {
    const Run& run = document_.run();
    if (run.forest == run_.forest && run.fit == run_.fit)
        return;
    const bool sameForest = run.forest == run_.forest;
    cancelAll();
    run_ = run;
    model_ = nullptr;
    if (!sameForest) {
        label_ = run_.forest ? explainedClassOf(*run_.forest) : std::nullopt;
        emit forestChanged();
    }
    emit outdated();
    resume();
}

void ExplainedRun::goOn() {
    if (!watched_ || !run_.forest)
        return;
    if (model_) {
        emit workWanted();
        return;
    }
    jobs_.start([this, run = run_, threads = threads()](const JobContext& job) -> Delivery {
        return [this, model = std::make_shared<const ExplainedModel>(run, threads, job),
                scales = std::make_shared<const ColumnScales>(scalesOf(*run.forest->data, run.forest->schema))] {
            model_ = model;
            scales_ = scales;
            emit workWanted();
        };
    });
}

} // namespace indt::ui
