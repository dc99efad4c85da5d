#pragma once

#include "workflow/adapting.h"
#include "workflow/evaluation.h"
#include "workflow/generating.h"
#include "workflow/inducing.h"

#include <QString>

namespace indt::ui {

/// One fit's history, ready to plot.
struct Curves {
    FitOptions options;
    std::shared_ptr<const History> history;
    std::vector<ForestPoint> forest;
};

std::shared_ptr<const Curves> curvesOf(std::shared_ptr<const History> history, const FitOptions& options);

/// A document holds at most one result of each kind, and a new one replaces it. A new forest keeps the old one's fits.
enum class ResultKind { Forest, Generated, SmallTree };
using ResultKinds = std::vector<ResultKind>;

/// "generated forest".
QString nameOf(ResultKind kind);
/// "the forest and the small tree".
QString namesOf(const ResultKinds& kinds);

/// The study that made a result.
struct Provenance {
    std::weak_ptr<const TrainedForest> source; ///< the forest that it started from, if any
    Report report;
    std::shared_ptr<const Induction> induction;
    std::size_t chosenTree = 0; ///< which of the induction's trees the result holds
};

/// A run, with all that the window has found out about it. Each is whole by itself, and is saved as a file of its own.
struct Result {
    Run run;
    Evaluation evaluation;
    std::shared_ptr<const Curves> curves;
    bool saved = false;
    std::shared_ptr<const Adaptation> adaptation; ///< of its meta-model
    Provenance provenance;
    Notebook notebook; ///< has a row for the run's own fit
    /// Replaced by every change that is worth saving, so that a save that ends later can tell.
    std::shared_ptr<const void> edition = std::make_shared<char>();

    bool hasUnsavedNetworks() const { return !saved && !notebook.experiments.empty(); }
    void markChanged() {
        saved = false;
        edition = std::make_shared<char>();
    }
};

/// Scores the run, so it belongs in a job.
Result resultOf(const Run& run, const JobControl& control = {});
/// Of the tree that is chosen from an induction.
Result resultOf(Provenance search);

/// What has been made from the open file. One result is shown, on the Trees and Forest tabs.
class ResultList {
public:
    /// A result that has not been made has no forest.
    const Result& operator[](ResultKind kind) const { return results_[static_cast<std::size_t>(kind)]; }
    Result& operator[](ResultKind kind) { return results_[static_cast<std::size_t>(kind)]; }

    ResultKind shownKind() const { return shown_; }
    void show(ResultKind kind) { shown_ = kind; }

    ResultKinds made() const;
    ResultKinds unsaved() const;
    /// Whether to ask before replacing it: if it is unsaved, and has networks or took long to make.
    bool isWorthAsking(ResultKind kind) const;
    /// Does nothing if the result has changed meanwhile.
    void markSaved(const Result& saved);

private:
    std::array<Result, 3> results_;
    ResultKind shown_ = ResultKind::Forest;
};

} // namespace indt::ui
