#pragma once

#include "state/pair_focus.h"
#include "state/playhead.h"
#include "views/overview.h"

namespace indt::ui {

enum class RowFilter { AtNode, Rerouted, ForestsDisagree };

/// What is being looked at: the tree, the moment, the node and the row. It computes each view of them in the
/// background, and every panel follows it.
class Viewer : public PairFocus {
    Q_OBJECT

public:
    /// Makes a pair that is not one of the forest's trees beside its reconstruction.
    using Guest = std::function<TreePair(const JobControl&)>;

    explicit Viewer(Document& document);

    Playhead& playhead() { return playhead_; }

    /// While it is not, it makes no views of a new forest, as each edit of a small tree would have it do.
    void setWatched(bool watched);

    std::size_t tree() const { return tree_; }
    void showTree(std::size_t tree);
    void showGuest(Guest guest);
    bool hasGuest() const { return guest_ != nullptr; }
    /// Another fit of the shown forest, which then stands beside the shown one in place of the original.
    void showRival(const Experiment& rival);
    bool hasRival() const { return rival_.has_value(); }
    /// Back to the original beside its reconstruction.
    void showOwnPair();
    /// For a meta-model: the gradient steps taken, or nothing for the finished networks.
    std::optional<int> step() const { return step_; }
    void setStep(std::optional<int> step);
    void setScope(RowScope scope);
    void setRowFilter(RowFilter filter);
    RowFilter rowFilter() const { return rowFilter_; }
    /// A hidden overview waits for the end of a fit, so as not to slow it.
    void setOverviewShown(bool shown);

    /// Selects the next node that differs, in order of damage.
    void selectNextError();

    /// Each is null until there is something to show.
    const std::shared_ptr<const Overview>& overview() const { return overview_; }
    const std::shared_ptr<const NodeDetails>& details() const { return details_; }
    std::shared_ptr<const RowList> rows() const;
    bool overviewIsBehind() const { return overviewJobs_.busy(); }
    bool busy() const { return pairJobs_.busy() || overviewJobs_.busy() || detailJobs_.busy(); }

signals:
    /// The tree, the guest or the step.
    void choiceChanged();
    void overviewChanged();
    void detailsChanged();
    void rowsChanged();

private:
    struct Rival {
        FitState moment;
        PerSide<std::string> titles;
    };

    void followMoment();
    void changeSubject();
    void refreshPair();
    void refreshOverview();
    void refreshDetails();

    Playhead playhead_;
    const Document& document_;
    FitState moment_;
    std::size_t tree_ = 0;
    Guest guest_;
    std::optional<Rival> rival_;
    std::optional<int> step_;
    RowScope scope_ = RowScope::All;
    RowFilter rowFilter_ = RowFilter::AtNode;
    bool watched_ = true;
    bool overviewShown_ = false;
    bool newSubject_ = true;
    std::shared_ptr<const Overview> overview_;
    std::shared_ptr<const NodeDetails> details_;
    std::shared_ptr<const RowList> rows_;
    JobRunner pairJobs_;
    JobRunner overviewJobs_;
    JobRunner detailJobs_;
};

} // namespace indt::ui
