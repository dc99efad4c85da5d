#include "state/tree_editor.h"

#include "base/text.h"
#include "look/widgets.h"
#include "state/tree_search.h"

namespace indt::ui {
namespace {

/// What follows "Undo".
QString stepNameOf(const Edit& edit) {
    const char* verb = std::holds_alternative<Edit::Prune>(edit.change)   ? "pruning"
                       : std::holds_alternative<Edit::Pin>(edit.change)   ? "pinning"
                       : std::holds_alternative<Edit::Unpin>(edit.change) ? "unpinning"
                                                                          : "changing";
    return QString("%1 node %2").arg(verb).arg(edit.node);
}

QString remarkOn(const EditedTree& edited) {
    if (edited.leftItsForest)
        return "The file does not hold the forest that this tree summarised, so its leaves now answer from the target.";
    if (edited.lostSplits == 0)
        return {};
    return shown("Removed " + counted(edited.lostSplits, "split") + " below, for which too few rows were left.");
}

} // namespace

TreeEditor::TreeEditor(Document& document, PairFocus& focus) : document_(document), focus_(focus) {
    connect(&edits_, &JobRunner::idle, this, &TreeEditor::runNext);
    connect(&edits_, &JobRunner::failed, this, [this](const QString& reason) {
        afterEdits_ = nullptr;
        emit remarked(reason);
        emit adviceChanged(); // the controls go back to what the tree has
    });
    connect(&adviceJobs_, &JobRunner::failed, &document, &Document::failed);
    connect(&document, &Document::aboutToLose, this, &TreeEditor::endDrag); // the question takes the mouse
    connect(&document.search(), &TreeSearch::changed, this, [this] {
        const auto found = document_.search().found();
        if (!found || !advice_ || found->advisor != advice_->advisor) // another search has other columns and rows
            dropAdvice();
    });
    connect(&focus, &PairFocus::pairChanged, this, &TreeEditor::refreshAdvice);
    connect(&focus, &PairFocus::selectionChanged, this, [this] {
        emit remarked({});
        adviceJobs_.cancel();
        refreshAdvice();
    });
}

bool TreeEditor::canEdit() const {
    const auto found = document_.search().found();
    return found && found->finished && document_.isFree();
}

void TreeEditor::apply(const Change& change) {
    enqueue(change, 0);
}

void TreeEditor::drag(const Change& change) {
    if (gesture_ == 0)
        gesture_ = ++gestures_;
    if (!waiting_.empty() && waiting_.back().gesture == gesture_)
        waiting_.pop_back();
    enqueue(change, gesture_);
}

void TreeEditor::afterEdits(const Delivery& then) {
    afterEdits_ = then;
    if (!edits_.busy())
        runNext();
}

void TreeEditor::enqueue(const Change& change, int gesture) {
    const std::optional<NodeIndex> node = focus_.selected();
    if (!node || !canEdit())
        return;
    document_.search().afterAsking([this, next = Waiting{{*node, change}, gesture}] {
        waiting_.push_back(next);
        if (!edits_.busy())
            runNext();
    });
}

void TreeEditor::runNext() {
    if (waiting_.empty() || !canEdit()) {
        waiting_.clear();
        if (const Delivery then = std::exchange(afterEdits_, nullptr))
            then();
        return;
    }
    const Waiting next = waiting_.front();
    waiting_.pop_front();
    const Provenance& present = document_.search().last();
    if (std::exchange(baseGesture_, next.gesture) != next.gesture || next.gesture == 0)
        base_ = present;
    edits_.start([this, next, base = base_, present](const JobContext& job) -> Delivery {
        const EditedTree edited = editTree(*base.induction, base.chosenTree, next.edit, job);
        const SmallTree& before = present.induction->trees[present.chosenTree];
        const SmallTree& after = edited.found.trees[edited.tree];
        if (before.standing == after.standing &&
            splitsOf(before.tree, before.basis->schema) == splitsOf(after.tree, after.basis->schema))
            return {};
        const Result made =
            resultOf(Provenance{base.source, {}, std::make_shared<const Induction>(edited.found), edited.tree});
        return [this, next, present, made, remark = remarkOn(edited)] {
            const Provenance& now = document_.search().last();
            if (!canEdit() || now.induction != present.induction || now.chosenTree != present.chosenTree)
                return; // an undo or a job came first
            document_.search().replace(made, stepNameOf(next.edit), next.gesture);
            emit remarked(remark);
        };
    });
}

void TreeEditor::dropAdvice() {
    adviceJobs_.cancel();
    advice_ = nullptr;
    emit adviceChanged();
}

void TreeEditor::refreshAdvice() {
    const auto found = document_.search().found();
    const std::size_t tree = document_.search().chosen();
    const std::optional<NodeIndex> node = focus_.selected();
    if (!found || !found->finished || !node || found->trees[tree].tree.find(*node) == nullptr) {
        dropAdvice();
        return;
    }
    adviceJobs_.follow([this, found, tree, index = *node, earlier = advice_](const JobContext& job) -> Delivery {
        return [this, advice = std::make_shared<const NodeAdvice>(adviceOn(*found, tree, index, earlier.get(), job))] {
            advice_ = advice;
            emit adviceChanged();
        };
    });
}

} // namespace indt::ui
