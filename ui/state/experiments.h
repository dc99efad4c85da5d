#pragma once

#include "state/document.h"

namespace indt::ui {

/// A sweep as the window's form states it. Its other settings are the document's.
struct SweepRequest {
    std::vector<std::pair<std::string, std::string>> variations; ///< a setting, and its values as they were typed
    int seeds = 3;
    bool oneForest = false;
    bool paperTable = false;
    bool keepFits = true;
};

/// The shown result's fits as rows, known by their numbers, and its sweeps.
class Experiments : public QObject {
    Q_OBJECT

public:
    explicit Experiments(Document& document);

    void sweep(const SweepRequest& request);
    /// Makes a row's fit the run that is shown, with its settings. `then` runs once it is.
    void recall(int experiment, const Delivery& then = {});
    void rename(int experiment, const std::string& name);
    void tick(const std::vector<int>& experiments, bool ticked);
    /// If the shown fit is among them, its forest stays.
    void remove(const std::vector<int>& experiments);
    bool canRestore() const { return removal_ && removal_->edition == document_.result().edition; }
    /// Undoes a removal that was the last change.
    void restore();

signals:
    /// After `Document::notebookChanged`, if that was the change.
    void ticksChanged();

private:
    struct Removal {
        Result before;
        std::shared_ptr<const void> edition; ///< of the result that it left
    };

    ResultKind shownKind() const { return document_.results().shownKind(); }
    void show(ResultKind kind, Result recalled, const Delivery& then);

    Document& document_;
    std::optional<Removal> removal_;
};

} // namespace indt::ui
