#pragma once

#include "state/document.h"

namespace indt::ui {

/// The document's search for a small tree.
class TreeSearch : public QObject {
    Q_OBJECT

public:
    explicit TreeSearch(Document& document);

    /// Searches for a small tree, and then briefly for other sizes. It asks first if that would lose work.
    void start(Goal goal);
    /// Sets a small tree that was opened from a file beside CART, as if it had just been found.
    void compareOpenedTree();
    /// Makes one of the search's trees the small tree that is saved and exported.
    void choose(std::size_t tree);

    /// The running search's result so far, or else the last one's. Null if there is neither.
    std::shared_ptr<const Induction> found() const { return live_ ? live_ : last().induction; }
    std::size_t chosen() const { return live_ ? 0 : last().chosenTree; }
    bool isStale() const;
    /// Null if there is none.
    std::shared_ptr<const TrainedForest> forestToSummarise() const;
    /// A command that repeats the search, with the present settings.
    QString commandLine() const;

signals:
    /// What was found, or which tree is chosen.
    void changed();

private:
    const Result& result() const { return document_.results()[ResultKind::SmallTree]; }
    const Provenance& last() const { return result().provenance; }
    InductionRequest requestFor(Goal goal) const;
    /// Without a forest, it starts from the data file.
    JobRunner::Job searchJob(const InductionRequest& request, const std::shared_ptr<const TrainedForest>& forest);
    /// What a search hands over on its way, and at its end.
    void receive(const Provenance& search);
    void put(const Result& result);
    /// Whether the last search was made from the data and the options that a search would now take.
    bool searchedPresentData() const;

    Document& document_;
    std::shared_ptr<const Induction> live_;
};

} // namespace indt::ui
