// The document's fits as rows, and its sweeps.

#include "state/document.h"

#include "look/setting_words.h"
#include "workflow/sweeping.h"

namespace indt::ui {

void Document::recall(int experiment, const Delivery& then) {
    const Experiment* row = notebook().find(experiment);
    if (row == nullptr || !isFree())
        return;
    if (row->isOf(run())) {
        if (activity_ == Activity::Recalling)
            work_.cancel();
        if (then)
            then();
        return;
    }
    const ResultKind kind = results_.shownKind();
    const JobRunner::Job decode = [this, kind, then, row = *row,
                                   threads = settings_.threads](const JobContext& job) -> Delivery {
        auto decoded =
            std::make_shared<const DecodedForest>(decodeForest(*row.fit->model, row.forest->schema, threads, job));
        return [this, kind, then, result = resultOf({row.forest, row.fit, std::move(decoded)}, job)]() mutable {
            if (results_[kind].notebook.rowOf(result.run) == nullptr) // it was removed or replaced meanwhile
                return;
            result.saved = results_[kind].saved;
            result.edition = results_[kind].edition;
            settings_.fitting = result.run.fit->options;
            if (result.run.forest->origin == Origin::Grown)
                settings_.forest = result.run.forest->options;
            replaceRun(kind, result);
            emit settingsChanged();
            if (then)
                then();
        };
    };
    constexpr double slowGrowthSeconds = 5;
    const bool hasRow = std::ranges::count(notebook().experiments, run().forest, &Experiment::forest) > 0;
    if (!hasRow && run().forest->seconds > slowGrowthSeconds)
        emit aboutToLose(kind, [this, decode] { begin(Activity::Recalling, decode); });
    else
        begin(Activity::Recalling, decode);
}

void Document::renameExperiment(int experiment, const std::string& name) {
    Result& shown = results_[results_.shownKind()];
    if (Experiment* row = shown.notebook.find(experiment); row != nullptr && name != row->title()) {
        row->name = name;
        shown.markChanged();
        announceNotebook();
    }
}

void Document::tickExperiments(const std::vector<int>& experiments, bool ticked) {
    for (const int number : experiments)
        if (Experiment* row = results_[results_.shownKind()].notebook.find(number))
            row->ticked = ticked;
    emit notebookChanged();
    emit ticksChanged();
}

void Document::removeExperiments(const std::vector<int>& experiments) {
    Result& shown = results_[results_.shownKind()];
    const Result before = shown;
    std::erase_if(shown.notebook.experiments,
                  [&](const Experiment& row) { return std::ranges::count(experiments, row.number) > 0; });
    shown.markChanged();
    removal_ = {before, shown.edition};
    if (!shown.run.fit || shown.notebook.rowOf(shown.run) != nullptr) {
        announceNotebook();
        return;
    }
    shown.run = {shown.run.forest};
    shown.evaluation = {shown.evaluation.original};
    shown.curves = nullptr;
    shown.adaptation = nullptr;
    announceRun();
}

void Document::restoreExperiments() {
    if (!canRestoreExperiments())
        return;
    Result before = removal_->before;
    before.markChanged(); // the file may have been saved without them
    put(results_.shownKind(), std::move(before));
}

void Document::sweep(const SweepRequest& request) {
    SweepPlan plan =
        request.paperTable ? paperPlan(reading_.data, settings_) : SweepPlan{reading_.data, nullptr, settings_};
    plan.seeds = request.seeds;
    plan.knownForests = {run().forest};
    for (const Experiment& experiment : notebook().experiments)
        plan.knownForests.push_back(experiment.forest);
    if (request.oneForest)
        plan.forest = run().forest;
    begin(Activity::Sweeping,
          [this, kind = results_.shownKind(), plan, request](const JobContext& job) mutable -> Delivery {
              for (const auto& [setting, values] : request.variations)
                  plan.variations.push_back(variationOf(setting, values));
              const auto handOver = [&](const Sweep& soFar, const std::vector<Experiment>& fits) {
                  job.post([this, kind, fits, found = std::make_shared<const Sweep>(soFar)] {
                      results_[kind].notebook.sweep = found;
                      for (const Experiment& fit : fits)
                          results_[kind].notebook.add(fit);
                      results_[kind].markChanged();
                      announceNotebook();
                  });
              };
              QStringList advice;
              const auto advise = [&](const Message& message) {
                  advice << worded(message);
                  job.post([this, text = advice.join(' ')] { emit remarked(text); });
              };
              runSweep(plan, job, {handOver, request.keepFits, advise});
              return {};
          });
}

} // namespace indt::ui
