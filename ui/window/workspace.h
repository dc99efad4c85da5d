#pragma once

#include "panels/steps_panel.h"
#include "panels/trees_page.h"
#include "window/export_dialog.h"

#include <QSplitter>
#include <QTabWidget>

namespace indt::ui {

/// The steps at the side, the pages in the centre, and the timeline and details below them.
class Workspace : public QSplitter {
public:
    enum Page { DataTab, TreesTab, ForestTab };
    enum Detail { LossTab, NodeTab, RowsTab, EncodingTab, AdaptTab, MapTab, GenerateTab, SummaryTab };

    Workspace(Document& document, Viewer& viewer, const StepActions& actions);

    TreesPage& trees() { return *trees_; }
    /// What Save and Export act on.
    ResultKind resultOnScreen() const;
    ExportSubject exportSubject() const;
    void showPage(Page page);
    void showDetail(Detail detail);
    void saveLayout() const;

private:
    void followRun();
    void followTabs();

    const Document& document_;
    Viewer& viewer_;
    TreesPage* trees_;
    QTabWidget* pages_ = named(new QTabWidget, {"pages", "Pages", ""});
    QTabWidget* details_ = named(new QTabWidget, {"details", "Details", ""});
    QSplitter* centre_ = new QSplitter(Qt::Vertical);
    QWidget* lower_ = nullptr;
};

} // namespace indt::ui
