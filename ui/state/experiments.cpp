#include "state/experiments.h"

#include "look/setting_words.h"
#include "workflow/sweeping.h"

namespace indt::ui {

Experiments::Experiments(Document& document) : document_(document) {
    connect(&document, &Document::notebookChanged, this, [this] {
        if (!canRestore())
            removal_.reset();
    });
}

void Experiments::recall(int experiment, const Delivery& then) {
    const Experiment* row = document_.notebook().find(experiment);
    const Run& run = document_.run();
    if (row == nullptr || !document_.isFree())
        return;
    if (row->isOf(run)) {
        if (document_.activity() == Activity::Recalling)
            document_.cancel();
        if (then)
            then();
        return;
    }
    const JobRunner::Job decode = [this, kind = shownKind(), then, row = *row,
                                   threads = document_.settings().threads](const JobContext& job) -> Delivery {
        auto decoded =
            std::make_shared<const DecodedForest>(decodeForest(*row.fit->model, row.forest->schema, threads, job));
        return [this, kind, then, result = resultOf({row.forest, row.fit, std::move(decoded)}, job)] {
            show(kind, result, then);
        };
    };
    const Delivery begin = [this, decode] { document_.begin(Activity::Recalling, decode); };
    constexpr double slowGrowthSeconds = 5;
    const bool hasRow = std::ranges::count(document_.notebook().experiments, run.forest, &Experiment::forest) > 0;
    if (!hasRow && run.forest->seconds > slowGrowthSeconds)
        emit document_.aboutToLose(shownKind(), begin);
    else
        begin();
}

void Experiments::show(ResultKind kind, Result recalled, const Delivery& then) {
    const Result& present = document_.results()[kind];
    if (present.notebook.rowOf(recalled.run) == nullptr) // it was removed or replaced meanwhile
        return;
    recalled.saved = present.saved;
    recalled.edition = present.edition;
    document_.editSettings([&](Settings& settings) {
        settings.fitting = recalled.run.fit->options;
        if (recalled.run.forest->origin == Origin::Grown)
            settings.forest = recalled.run.forest->options;
    });
    document_.replaceRun(kind, std::move(recalled));
    if (then)
        then();
}

void Experiments::rename(int experiment, const std::string& name) {
    if (const Experiment* row = document_.notebook().find(experiment); row == nullptr || name == row->title())
        return;
    document_.amend(shownKind(), [&](Result& shown) {
        shown.notebook.find(experiment)->name = name;
        shown.markChanged();
    });
}

void Experiments::tick(const std::vector<int>& experiments, bool ticked) {
    document_.amend(shownKind(), [&](Result& shown) {
        for (const int number : experiments)
            if (Experiment* row = shown.notebook.find(number))
                row->ticked = ticked;
    });
    emit ticksChanged();
}

void Experiments::remove(const std::vector<int>& experiments) {
    Result left = document_.result();
    std::erase_if(left.notebook.experiments,
                  [&](const Experiment& row) { return std::ranges::count(experiments, row.number) > 0; });
    left.markChanged();
    removal_ = {document_.result(), left.edition};
    if (!left.run.fit || left.notebook.rowOf(left.run) != nullptr) {
        document_.amend(shownKind(), [&](Result& shown) { shown = std::move(left); });
        return;
    }
    left.run = {left.run.forest};
    left.evaluation = {left.evaluation.original};
    left.curves = nullptr;
    left.adaptation = nullptr;
    document_.put(shownKind(), std::move(left));
}

void Experiments::restore() {
    if (!canRestore())
        return;
    Result before = removal_->before;
    before.markChanged(); // the file may have been saved without them
    document_.put(shownKind(), std::move(before));
}

void Experiments::sweep(const SweepRequest& request) {
    const Settings& settings = document_.settings();
    SweepPlan plan =
        request.paperTable ? paperPlan(document_.data(), settings) : SweepPlan{document_.data(), nullptr, settings};
    plan.seeds = request.seeds;
    plan.knownForests = {document_.run().forest};
    for (const Experiment& experiment : document_.notebook().experiments)
        plan.knownForests.push_back(experiment.forest);
    if (request.oneForest)
        plan.forest = document_.run().forest;
    const auto keep = [this, kind = shownKind()](const std::shared_ptr<const Sweep>& found,
                                                 const std::vector<Experiment>& fits) {
        document_.amend(kind, [&](Result& result) {
            result.notebook.sweep = found;
            for (const Experiment& fit : fits)
                result.notebook.add(fit);
            result.markChanged();
        });
    };
    document_.begin(Activity::Sweeping, [this, keep, plan, request](const JobContext& job) mutable -> Delivery {
        for (const auto& [setting, values] : request.variations)
            plan.variations.push_back(variationOf(setting, values));
        const auto handOver = [&](const Sweep& soFar, const std::vector<Experiment>& fits) {
            job.post([keep, fits, found = std::make_shared<const Sweep>(soFar)] { keep(found, fits); });
        };
        QStringList advice;
        const auto advise = [&](const Message& message) {
            advice << worded(message);
            job.post([this, text = advice.join(' ')] { emit document_.remarked(text); });
        };
        runSweep(plan, job, {handOver, request.keepFits, advise});
        return {};
    });
}

} // namespace indt::ui
