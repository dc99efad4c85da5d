#include "state/judge.h"

namespace indt::ui {

Judge::Judge(Document& document, const JobChoice& choice) : document_(document), choice_(choice) {
    connect(&jobs_, &JobRunner::failed, &document, &Document::failed);
    connect(&document, &Document::resultsChanged, this, &Judge::followDocument);
    connect(&choice, &JobChoice::changed, this, &Judge::followDocument);
}

void Judge::setWatched(bool watched) {
    watched_ = watched;
    followDocument();
}

void Judge::setLabel(std::size_t label) {
    label_ = label;
    refresh();
}

void Judge::setThreshold(std::optional<double> threshold) {
    threshold_ = threshold;
    emit thresholdChanged();
}

void Judge::followDocument() {
    const auto& forest = document_.results()[resultOfJob(choice_.job(), document_.results())].run.forest;
    if (forest == forest_ || (!watched_ && !forest_))
        return;
    forest_ = watched_ ? forest : nullptr;
    label_.reset();
    judgement_ = nullptr;
    emit changed();
    refresh();
}

void Judge::refresh() {
    jobs_.cancel();
    if (!forest_)
        return;
    jobs_.start([this, forest = forest_, label = label_,
                 threads = document_.settings().threads](const JobContext& job) -> Delivery {
        return [this, found = std::make_shared<const Judgement>(judge({forest}, label, threads, job))] {
            judgement_ = found;
            threshold_.reset();
            emit changed();
        };
    });
}

} // namespace indt::ui
