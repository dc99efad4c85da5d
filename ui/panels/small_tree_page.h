#pragma once

#include "diagram/pair_view.h"
#include "look/widgets.h"
#include "state/peers.h"
#include "state/tree_editor.h"

namespace indt::ui {

/// The small tree under its verdict, with a rival beside it if one is wanted, and the selected node's editor below it.
class SmallTreePage : public QWidget {
    Q_OBJECT

public:
    SmallTreePage(Document& document, QAction* undo, QAction* redo);

    Peers& peers() { return *peers_; }
    TreeEditor& editor() { return *editor_; }
    /// Those that are shown.
    std::vector<PairView*> views() const;
    Picture picture() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeControls(QAction* undo, QAction* redo);
    QWidget* makeTrees();
    void chooseRival();
    void listTrees();
    void arrange();
    void refresh();

    Document& document_;
    Peers* peers_;
    TreeEditor* editor_;
    PerSide<PairView*> views_{};
    QComboBox* trees_ = makeNarrowCombo(
        {"alternatives", "Tree",
         "The tree that is shown, saved and exported. The alternatives do about as well with other columns."});
    QComboBox* rival_ =
        makeCombo({"rival", "Beside it",
                   "A tree to draw beside this one. The verdict then compares with that, and otherwise with CART."},
                  {});
    QComboBox* arrangement_ = makeCombo({"peerArrangement", "Arrangement", "Which way the tree grows."},
                                        {"Automatic", "Top-down", "Left to right", "Compact"});
    QLabel* verdict_ = makeParagraph("verdict");
    Legend* legend_ = new Legend;
};

} // namespace indt::ui
