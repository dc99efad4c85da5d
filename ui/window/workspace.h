#pragma once

#include "panels/effects_page.h"
#include "panels/experiments_page.h"
#include "panels/predict_page.h"
#include "panels/small_tree_page.h"
#include "panels/steps.h"
#include "panels/trees_page.h"
#include "state/judge.h"
#include "state/lesson.h"
#include "window/export_dialog.h"

#include <QSplitter>
#include <QTabWidget>

namespace indt::ui {

/// The job's steps at the side and its pages in the centre. The study of networks has the timeline and details below.
class Workspace : public QSplitter {
public:
    enum Page {
        DataTab,
        TreesTab,
        ForestTab,
        ExperimentsTab,
        SmallTreeTab,
        EffectsTab,
        WhyTab,
        JudgeTab,
        SegmentsTab,
        PredictTab
    };
    enum Detail { LossTab, NetworkTab, NodeTab, RowsTab, EncodingTab, AdaptTab, MapTab };

    Workspace(Document& document, JobChoice& choice, Viewer& viewer, Lesson& lesson, const StepActions& actions);

    static bool belongsTo(Page page, WindowJob job);
    /// Why the page has nothing to show yet. Empty if it has.
    QString obstacleTo(Page page) const;

    /// Those of the page on screen. If that has none, the job's main diagram is brought up.
    std::vector<PairView*> showDiagrams();
    /// What Save and Export act on.
    ResultKind resultOnScreen() const { return resultOfJob(choice_.job(), document_.results()); }
    ExportSubject exportSubject() const;
    void showPage(Page page);
    void showDetail(Detail detail);
    /// These also put the keyboard on the tab's main view.
    void goTo(Page page);
    void goTo(Detail detail);
    /// The Loss tab, unless the Network or the Experiments tab is on screen, which follow a fit too.
    void showCurves();
    /// Searches for the small tree, once any edits that are under way are done.
    void search();
    void saveLayout() const;

private:
    void addPages(const StepActions& actions);
    void addExplanationPages();
    QWidget* makeDetails(Lesson& lesson);
    /// Where the job begins once it has a result.
    Page mainPage() const;
    void followJob();
    void followRun();
    void offerPages();
    void offerDetails();

    Document& document_;
    JobChoice& choice_;
    Viewer& viewer_;
    Judge* judge_;
    ExplainedRun* explained_;
    EffectsPage* effects_ = nullptr;
    TreesPage* trees_ = nullptr;
    SmallTreePage* smallTree_ = nullptr;
    PredictPage* predict_ = nullptr;
    QTabWidget* pages_ = named(new QTabWidget, {"pages", "Pages", ""});
    QTabWidget* details_ = named(new QTabWidget, {"details", "Details", ""});
    QSplitter* centre_ = new QSplitter(Qt::Vertical);
    QWidget* timeline_ = nullptr;
    QWidget* lower_ = nullptr;
    bool detailsWanted_ = false; ///< before there is a fit, they come up only when they are asked for
};

} // namespace indt::ui
