#pragma once

#include "diagram/pair_view.h"
#include "panels/notice.h"
#include "state/peers.h"

namespace indt::ui {

/// The search for one small tree: its settings, the verdict, and the tree beside a rival.
class SmallTreePage : public QWidget {
    Q_OBJECT

public:
    explicit SmallTreePage(Document& document);

    /// Fills the page, unless it has something to show already or something stands in the way.
    void searchIfNew();
    Peers& peers() { return *peers_; }
    const PerSide<PairView*>& views() const { return views_; }
    /// Both trees as they are shown.
    Picture picture() const;

signals:
    void inspectionRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makeTrees();
    void arrange();
    void refreshControls();
    void refreshTrees();

    Document& document_;
    Peers* peers_;
    PerSide<PairView*> views_{};
    QComboBox* goal_ =
        makeCombo({"goal", "Goal", "What the small tree learns to predict. To summarise a forest, train one first."},
                  {"Predict the target", "Summarise the forest"});
    QPushButton* search_ =
        makeButton({"search", "Search", "Search for the best tree under these settings."}, Emphasis::Primary);
    QLabel* verdict_ = makeParagraph("verdict", Role::Heading);
    QLabel* caveats_ = makeParagraph("searchCaveats", Role::Hint);
    Notice* stale_ = new Notice("smallTreeNotice", Role::Warning);
    QComboBox* rival_ = makeCombo({"rival", "Beside it", "The tree to compare with."}, {});
    QComboBox* arrangement_ = makeCombo({"peerArrangement", "Arrangement", "Which way the trees grow."},
                                        {"Automatic", "Compact", "Top-down", "Left to right"});
    QPushButton* inspect_ =
        makeButton({"inspectSmallTree", "Open on the Trees tab", "See each node's rows, or fit networks to this tree."},
                   Emphasis::Link);
    Legend* legend_ = new Legend;
    QWidget* findings_ = nullptr;
};

} // namespace indt::ui
