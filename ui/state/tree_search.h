#pragma once

#include "state/document.h"

#include <QUndoStack>

namespace indt::ui {

/// The document's search for a small tree, and the history of that tree.
class TreeSearch : public QObject {
    Q_OBJECT

public:
    explicit TreeSearch(Document& document);
    ~TreeSearch() override { history_.disconnect(); } // a dying QUndoStack signals, and its listeners may be half gone

    /// Only their least leaf counts. It is kept apart from the forest's, which is far smaller.
    SettingsHolder& leafSettings() { return leafSettings_; }
    Goal goal() const { return forestToSummarise() ? goal_ : Goal::Target; }
    void setGoal(Goal goal) { goal_ = goal; }

    /// Searches around the chosen tree's pins. It asks first if that would lose work.
    void start();
    /// Sets a small tree that was opened from a file beside its alternatives and CART, if that is still to do.
    void compareOpenedTree();
    /// Makes one of the search's trees the small tree that is saved and exported.
    void choose(std::size_t tree);
    /// As a step that can be undone. Steps in a row with one `gesture`, other than 0, become one.
    void replace(Result result, const QString& step, int gesture = 0);
    /// Runs a change of the tree at once, or, if that has networks which are not saved, once the user agrees.
    void afterAsking(const Delivery& change);
    QUndoStack& history() { return history_; }

    /// The running search's result so far, or else the last one's. Null if there is neither.
    std::shared_ptr<const Induction> found() const { return live_ ? live_ : last().induction; }
    std::size_t chosen() const { return live_ ? 0 : last().chosenTree; }
    const Provenance& last() const { return result().provenance; }
    /// Those that the next search would keep.
    std::vector<Pin> pins() const;
    /// Of the sizes of what was found. Empty until they are known.
    const std::vector<SizeLoss>& sizeLosses() const { return sizeLosses_; }
    bool isComparingSizes() const { return sizeJobs_.busy(); }
    bool isStale() const;
    /// Null if there is none.
    std::shared_ptr<const TrainedForest> forestToSummarise() const;
    /// A command that repeats the search, with the present settings and pins.
    QString commandLine() const;

signals:
    /// What was found, or which tree is chosen.
    void changed();
    void sizeLossesChanged();

private:
    class Replacement;

    const Result& result() const { return document_.results()[ResultKind::SmallTree]; }
    ForestOptions forestOptions() const;
    InductionOptions options() const;
    JobRunner::Job searchJob();
    void put(Result result);
    void forget();
    void compareSizes();

    Document& document_;
    SettingsHolder leafSettings_;
    Goal goal_ = Goal::Target;
    std::shared_ptr<const Induction> live_;
    QUndoStack history_;
    std::weak_ptr<const Advisor> sized_; ///< stands for the search that the losses are of
    std::vector<SizeLoss> sizeLosses_;
    JobRunner sizeJobs_;
};

} // namespace indt::ui
