#pragma once

#include "state/document.h"
#include "state/pair_focus.h"

namespace indt::ui {

/// The chosen small tree and a rival. Neither is a copy of the other, so each is a pair of its own.
class Peers : public QObject {
    Q_OBJECT

public:
    explicit Peers(Document& document);

    PairFocus& focusOf(Side side) { return focuses_[side]; }
    /// Which of the search's trees the chosen one is compared with; by default CART.
    std::optional<std::size_t> rival() const;
    void setRival(std::optional<std::size_t> tree);
    /// Empty until the chosen tree has been compared, which may come a moment after its diagram.
    const QString& verdict() const { return verdict_; }
    /// A run of the rival. It has no forest until then.
    const Run& rivalRun() const { return rivalRun_; }
    bool busy() const { return ownJobs_.busy() || rivalJobs_.busy(); }

signals:
    void changed();

private:
    void refresh();
    void refreshRival();

    const Document& document_;
    PerSide<PairFocus> focuses_;
    std::optional<Standing> rival_;      ///< which outlasts an edit, as a place in the list would not
    std::weak_ptr<const Advisor> shown_; ///< stands for the search that the chosen tree's diagram is of
    QString verdict_;
    Run rivalRun_;
    JobRunner ownJobs_;
    JobRunner rivalJobs_;
};

} // namespace indt::ui
