#pragma once

#include "panels/experiments_page.h"
#include "panels/predict_page.h"
#include "panels/small_tree_page.h"
#include "panels/steps_panel.h"
#include "panels/trees_page.h"
#include "state/lesson.h"
#include "window/export_dialog.h"

#include <QSplitter>
#include <QTabWidget>

namespace indt::ui {

/// The steps at the side, the pages in the centre, and the timeline and details below them.
class Workspace : public QSplitter {
public:
    enum Page { DataTab, TreesTab, ForestTab, SmallTreeTab, ExperimentsTab, PredictTab };
    enum Detail { LossTab, NetworkTab, NodeTab, RowsTab, EncodingTab, AdaptTab, MapTab, GenerateTab };

    Workspace(Document& document, Viewer& viewer, Lesson& lesson, const StepActions& actions);

    /// Those of the page on screen. If that has none, the Trees tab is brought up.
    std::vector<PairView*> showDiagrams();
    /// What Save and Export act on.
    ResultKind resultOnScreen() const;
    ExportSubject exportSubject() const;
    void showPage(Page page);
    void showDetail(Detail detail);
    /// These also put the keyboard on the tab's main view.
    void goTo(Page page);
    void goTo(Detail detail);
    /// The Loss tab, unless the Network or the Experiments tab is on screen, which follow a fit too.
    void showCurves();
    /// The Trees tab, unless its diagram is on screen already.
    void showTrees();
    void saveLayout() const;

private:
    /// Whether the Small tree tab is what the user would mean: it is on screen, or there is nothing else.
    bool showsSearch() const;
    void followRun();
    void followTabs();

    const Document& document_;
    Viewer& viewer_;
    TreesPage* trees_;
    SmallTreePage* smallTree_;
    ExperimentsPage* experiments_;
    PredictPage* predict_;
    QTabWidget* pages_ = named(new QTabWidget, {"pages", "Pages", ""});
    QTabWidget* details_ = named(new QTabWidget, {"details", "Details", ""});
    QSplitter* centre_ = new QSplitter(Qt::Vertical);
    QWidget* lower_ = nullptr;
};

} // namespace indt::ui
