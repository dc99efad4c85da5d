#pragma once

#include "state/document.h"
#include "state/job_choice.h"
#include "views/judgement.h"

namespace indt::ui {

/// How the job's model does on its held-out rows. It works in the background, and only while it is being looked at.
class Judge : public QObject {
    Q_OBJECT

public:
    Judge(Document& document, const JobChoice& choice);

    void setWatched(bool watched);
    /// The class to set against the others.
    void setLabel(std::size_t label);
    /// Only to see what would come of it: the model stays as it is. Nothing stands for the model's own answers.
    std::optional<double> threshold() const { return threshold_; }
    void setThreshold(std::optional<double> threshold);

    /// Null until there is one.
    const std::shared_ptr<const Judgement>& judgement() const { return judgement_; }
    bool busy() const { return jobs_.busy(); }

signals:
    void changed();
    void thresholdChanged();

private:
    void followDocument();
    void refresh();

    const Document& document_;
    const JobChoice& choice_;
    bool watched_ = false;
    std::shared_ptr<const TrainedForest> forest_;
    std::optional<std::size_t> label_;
    std::optional<double> threshold_;
    std::shared_ptr<const Judgement> judgement_;
    JobRunner jobs_;
};

} // namespace indt::ui
