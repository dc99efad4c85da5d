#pragma once

#include "state/document.h"
#include "state/pair_focus.h"
#include "views/node_advice.h"
#include "workflow/editing.h"

#include <deque>

namespace indt::ui {

/// Changes the chosen small tree, one edit after another, and has advice on the node that is selected in its diagram.
class TreeEditor : public QObject {
    Q_OBJECT

public:
    using Change = decltype(Edit::change);

    TreeEditor(Document& document, PairFocus& focus);

    bool canEdit() const;
    /// At the selected node.
    void apply(const Change& change);
    /// Until `endDrag`, each change takes the place of the one before, and all are undone as one.
    void drag(const Change& change);
    void endDrag() { gesture_ = 0; }
    /// At once, or when the edits that are under way are done.
    void afterEdits(const Delivery& then);

    /// Null without a selection. It may be that of the last node, or the last tree, for a moment.
    const std::shared_ptr<const NodeAdvice>& advice() const { return advice_; }
    bool busy() const { return edits_.busy() || adviceJobs_.busy(); }

signals:
    void adviceChanged();
    /// Why an edit was refused, or what else it changed. Empty if there is nothing to say.
    void remarked(const QString& remark);

private:
    struct Waiting {
        Edit edit;
        int gesture = 0;
    };

    void enqueue(const Change& change, int gesture);
    void runNext();
    void dropAdvice();
    void refreshAdvice();

    Document& document_;
    PairFocus& focus_;
    std::deque<Waiting> waiting_;
    Delivery afterEdits_;
    int gestures_ = 0;
    int gesture_ = 0; ///< of the drag that is under way
    int baseGesture_ = 0;
    Provenance base_; ///< from before that gesture, so that a drag brings back the splits that it starved on its way
    std::shared_ptr<const NodeAdvice> advice_;
    JobRunner edits_;
    JobRunner adviceJobs_;
};

} // namespace indt::ui
