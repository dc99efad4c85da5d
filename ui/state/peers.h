#pragma once

#include "state/document.h"
#include "state/pair_focus.h"

namespace indt::ui {

/// The chosen small tree and another beside it. Neither is a copy of the other, so each is a pair of its own.
class Peers : public QObject {
    Q_OBJECT

public:
    explicit Peers(Document& document);

    PairFocus& focusOf(Side side) { return focuses_[side]; }
    /// Which of the search's trees stands beside the chosen one; by default CART does.
    std::optional<std::size_t> rival() const { return rival_; }
    void setRival(std::optional<std::size_t> tree);
    const QString& verdict() const { return verdict_; }
    bool busy() const { return jobs_.busy(); }

signals:
    void changed();

private:
    void refresh();

    const Document& document_;
    PerSide<PairFocus> focuses_;
    std::optional<std::size_t> rival_;
    QString verdict_;
    JobRunner jobs_;
};

} // namespace indt::ui
