#include "window/workspace.h"

#include "panels/data_page.h"
#include "panels/detail_panels.h"
#include "panels/forest_page.h"
#include "panels/judge_page.h"
#include "panels/why_page.h"
#include "state/tree_search.h"

#include <QSettings>

namespace indt::ui {
namespace {

/// Gives the keyboard to the tab's largest diagram or table, or else to its first control.
void focusMainViewOf(const QWidget& tab) {
    QList<QWidget*> controls = tab.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* control) {
        return !control->isVisible() || !control->isEnabled() || (control->focusPolicy() & Qt::TabFocus) == 0;
    });
    const auto claimOf = [](QWidget* control) {
        const bool isView =
            qobject_cast<PairView*>(control) != nullptr || qobject_cast<QAbstractItemView*>(control) != nullptr;
        return isView ? control->width() * control->height() : 0;
    };
    if (!controls.isEmpty())
        std::ranges::max(controls, {}, claimOf)->setFocus(Qt::ShortcutFocusReason);
}

} // namespace

Workspace::Workspace(Document& document, JobChoice& choice, Viewer& viewer, Lesson& lesson, const StepActions& actions)
    : document_(document), choice_(choice), viewer_(viewer), judge_(new Judge(document, choice)),
      explained_(new ExplainedRun(document)) {
    QScrollArea* side = scrolling(makeStepsPanel(document, choice, actions)); // first, for the order of the Tab key
    side->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    side->setMinimumWidth(fontMetrics().averageCharWidth() * 42);
    addWidget(side);
    addPages(actions);
    lower_ = makeDetails(lesson);

    centre_->addWidget(pages_);
    centre_->addWidget(lower_);
    centre_->setStretchFactor(0, 3);
    centre_->setStretchFactor(1, 1);
    centre_->setSizes({490, 245});
    centre_->setCollapsible(0, false);
    addWidget(holding(inColumn({centre_})));
    widget(1)->layout()->setContentsMargins(0, 0, 6, 0); // a splitter's own would not count towards its least size
    judge_->setObjectName("judge");
    explained_->setObjectName("explainedRun");
    judge_->setParent(this); // after the pages, so that these outlive them
    explained_->setParent(this);
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    setSizes({side->minimumWidth(), 1'000});
    restoreState(QSettings().value("columns").toByteArray());
    centre_->restoreState(QSettings().value("rows").toByteArray());

    connect(&lesson, &Lesson::fitWanted, this, [this, fit = actions.fit] {
        showDetail(LossTab);
        fit->trigger();
    });
    connect(&lesson, &Lesson::smallTreeWanted, this, [this] {
        choice_.choose(WindowJob::FindTree);
        search();
    });
    connect(&document, &Document::runChanged, this, &Workspace::followRun);
    connect(
        &document, &Document::opened, this,
        [this] {
            detailsWanted_ = false;
            if (const Run& run = document_.run();
                run.forest && isSmallTree(run.forest->origin) && !run.fit && choice_.is(WindowJob::StudyNetworks))
                choice_.choose(WindowJob::FindTree);
            followJob();
            if (!document_.hasDataFile()) // a run has no first step to take the keyboard
                focusMainViewOf(*pages_->currentWidget());
        },
        Qt::QueuedConnection); // once the reading has ended
    connect(&choice, &JobChoice::changed, this, &Workspace::followJob);
    document.onAnyChange(this, [this] { offerPages(); });
    connect(&document.search().history(), &QUndoStack::indexChanged, &document.search(), &TreeSearch::compareOpenedTree,
            Qt::QueuedConnection);
    connect(&viewer, &Viewer::choiceChanged, this, [this] {
        if (viewer_.hasGuest())
            showPage(TreesTab);
    });
    for (const QTabWidget* tabs : {pages_, details_})
        connect(tabs, &QTabWidget::currentChanged, this, &Workspace::offerDetails);
}

void Workspace::addPages(const StepActions& actions) {
    trees_ = new TreesPage(document_, viewer_);
    auto* forest = new ForestPage(document_, viewer_);
    auto* experiments = new ExperimentsPage(document_, viewer_);
    smallTree_ = new SmallTreePage(document_, actions.undo, actions.redo);
    predict_ = new PredictPage(document_, choice_);
    pages_->addTab(new DataPage(document_), "Data");
    pages_->addTab(trees_, "Trees");
    pages_->addTab(forest, "Forest");
    pages_->addTab(experiments, "Experiments");
    pages_->addTab(smallTree_, "Tree");
    addExplanationPages();
    pages_->addTab(new JudgePage(document_, *judge_), "Judge");
    pages_->addTab(makeSegmentsPage(document_, *judge_), "Segments");
    pages_->addTab(predict_, "Predict");

    connect(pages_, &QTabWidget::currentChanged, judge_,
            [this](int page) { judge_->setWatched(page == JudgeTab || page == SegmentsTab); });
    connect(&forest->thumbnails(), &Thumbnails::treeOpened, this, [this] { showPage(TreesTab); });
    connect(experiments, &ExperimentsPage::treesWanted, this, [this] { goTo(TreesTab); });
    connect(&trees_->view(), &PairView::nodeClicked, this, [this] {
        if (lower_->isHidden() || (details_->currentIndex() == LossTab && document_.activity() != Activity::Fitting))
            showDetail(NodeTab);
    });
}

void Workspace::addExplanationPages() {
    auto* whatIf = new WhatIf(*explained_);
    effects_ = new EffectsPage(document_, *explained_, *new EffectsStudy(*explained_));
    pages_->addTab(effects_, "Effects");
    pages_->addTab(new WhyPage(document_, *explained_, *whatIf), "Why this row");

    connect(pages_, &QTabWidget::currentChanged, explained_,
            [this](int page) { explained_->setWatched(page == EffectsTab || page == WhyTab); });
    connect(effects_, &EffectsPage::rowWanted, this, [this, whatIf](Row row) {
        whatIf->showRow(row);
        showPage(WhyTab);
    });
    connect(effects_, &EffectsPage::summaryWanted, this, [this] {
        document_.search().setGoal(Goal::Forest);
        choice_.choose(WindowJob::FindTree);
        search();
    });
    connect(predict_, &PredictPage::reasonsWanted, this, [this, whatIf] {
        const auto found = predict_->predictor().found();
        const std::optional<Row> row = predict_->predictor().row();
        if (!found || !row)
            return;
        if (document_.run().forest != found->run.forest && document_.isFree())
            document_.show(predict_->predictor().kind());
        if (document_.run().forest != found->run.forest) {
            emit document_.remarked("Another result is being worked on. Ask again when that has ended.");
            return;
        }
        whatIf->showNewRow(found->query.rows, *row);
        choice_.choose(WindowJob::ExplainModel);
        showPage(WhyTab);
    });
}

QWidget* Workspace::makeDetails(Lesson& lesson) {
    for (const auto& [panel, title] : {std::pair{makeLossPanel(document_, viewer_), "Loss"},
                                       {makeNetworkPanel(viewer_), "Network"},
                                       {makeNodePanel(viewer_), "Node"},
                                       {makeRowsPanel(viewer_), "Rows"},
                                       {makeEncodingPanel(document_, viewer_), "Encoding"},
                                       {makeAdaptPanel(document_, viewer_), "Adapt"},
                                       {makeMapPanel(document_, viewer_), "Map"}})
        details_->addTab(panel, title);
    timeline_ = makeTimelineBar(document_, viewer_.playhead());
    QWidget* lower = holding(inColumn({makeLessonBar(lesson), timeline_, details_}));
    lower->layout()->setSpacing(2);
    connect(&lesson, &Lesson::began, this, [this] {
        if (lower_->isVisible())
            showDetail(NetworkTab);
    });
    return lower;
}

bool Workspace::belongsTo(Page page, WindowJob job) {
    switch (page) {
    case TreesTab:
    case ForestTab:
    case ExperimentsTab: return job == WindowJob::StudyNetworks;
    case SmallTreeTab: return job == WindowJob::FindTree;
    case EffectsTab:
    case WhyTab: return job == WindowJob::ExplainModel;
    case JudgeTab:
    case SegmentsTab: return job != WindowJob::StudyNetworks;
    default: return true;
    }
}

QString Workspace::obstacleTo(Page page) const {
    const bool isComing = page == SmallTreeTab && document_.activity() == Activity::Searching;
    if (page == DataTab || isComing || document_.results()[resultOnScreen()].run.forest)
        return {};
    return choice_.is(WindowJob::FindTree)       ? "Search for a tree first."
           : choice_.is(WindowJob::ExplainModel) ? "Train or import a model first."
                                                 : "Train a forest first.";
}

Workspace::Page Workspace::mainPage() const {
    return std::array{TreesTab, SmallTreeTab, EffectsTab}[static_cast<std::size_t>(choice_.job())];
}

ExportSubject Workspace::exportSubject() const {
    const Run& run = document_.results()[resultOnScreen()].run;
    if (choice_.is(WindowJob::FindTree)) {
        ExportSubject subject{.models = {{"The tree on screen", {run.forest}}},
                              .picture = [this] { return smallTree_->picture(); },
                              .format = Format::Report};
        if (const Run& rival = smallTree_->peers().rivalRun(); rival.forest)
            subject.models.push_back({smallTree_->peers().rival() ? "The tree beside it" : "CART", rival});
        return subject;
    }
    if (choice_.is(WindowJob::ExplainModel)) // a picture is then of the first tree
        return {.models = {{"The model", {run.forest}}}, .picture = [] { return Picture{{Picture::Part()}}; }};
    const auto picture = [this] { return trees_->view().picture(); };
    if (const auto& pair = viewer_.pair(); viewer_.hasGuest() && pair && trees_->isVisible()) {
        ExportSubject subject{.picture = picture};
        for (const Side side : sides)
            subject.models.push_back({shown(pair->titles[side]), runOfTree(*pair, side)});
        return subject;
    }
    ExportSubject subject{{{"Original", run, Original}}, run.defaultSide(), viewer_.tree(), picture};
    if (run.fit)
        subject.models.push_back({"Reconstructed", run, Reconstructed});
    return subject;
}

void Workspace::showPage(Page page) {
    if (belongsTo(page, choice_.job()) && obstacleTo(page).isEmpty())
        pages_->setCurrentIndex(page);
}

void Workspace::goTo(Page page) {
    showPage(page);
    focusMainViewOf(*pages_->currentWidget());
}

void Workspace::goTo(Detail detail) {
    showDetail(detail);
    // The other tabs follow the diagram's selection, which then stays under the keys.
    const bool hasTable = detail == RowsTab || detail == EncodingTab;
    focusMainViewOf(*(hasTable ? details_ : pages_)->currentWidget());
}

std::vector<PairView*> Workspace::showDiagrams() {
    if (effects_->view().isVisible())
        return {&effects_->view()};
    if (pages_->currentIndex() != PredictTab)
        showPage(choice_.is(WindowJob::ExplainModel) ? PredictTab : mainPage());
    if (pages_->currentIndex() == PredictTab)
        return {&predict_->view()};
    return choice_.is(WindowJob::FindTree) ? smallTree_->views() : std::vector{&trees_->view()};
}

void Workspace::search() {
    smallTree_->editor().afterEdits([this] {
        if (!obstacleToTraining(document_).isEmpty())
            return;
        document_.search().start();
        showPage(SmallTreeTab);
    });
}

void Workspace::showCurves() {
    if (pages_->currentIndex() != ExperimentsTab)
        showDetail(details_->currentIndex() == NetworkTab ? NetworkTab : LossTab);
}

void Workspace::showDetail(Detail detail) {
    detailsWanted_ = true;
    if (pages_->currentIndex() != ForestTab)
        showPage(TreesTab);
    offerDetails();
    if (details_->isTabVisible(detail))
        details_->setCurrentIndex(detail);
}

/// A tab that both jobs have stays on screen, unless it is only the Data tab.
void Workspace::followJob() {
    viewer_.setWatched(choice_.is(WindowJob::StudyNetworks));
    const auto before = static_cast<Page>(pages_->currentIndex());
    offerPages();
    if (before == DataTab || pages_->currentIndex() != before)
        showPage(mainPage());
    if (choice_.is(WindowJob::FindTree))
        document_.search().compareOpenedTree();
}

void Workspace::followRun() {
    detailsWanted_ &= document_.run().forest != nullptr;
    offerPages();
    if (pages_->currentIndex() == DataTab)
        showPage(mainPage());
}

void Workspace::offerPages() {
    const auto isOffered = [this](int page) { return belongsTo(static_cast<Page>(page), choice_.job()); };
    if (const int page = pages_->currentIndex(); !isOffered(page) || !obstacleTo(static_cast<Page>(page)).isEmpty())
        pages_->setCurrentIndex(DataTab);
    const int current = pages_->currentIndex();
    for (int page = 0; page < pages_->count(); ++page) {
        const QString obstacle = obstacleTo(static_cast<Page>(page));
        if (pages_->isTabVisible(page) != isOffered(page))
            pages_->setTabVisible(page, isOffered(page));
        pages_->setTabEnabled(page, obstacle.isEmpty());
        pages_->setTabToolTip(page, obstacle);
    }
    pages_->setCurrentIndex(current);
    offerDetails();
}

void Workspace::offerDetails() {
    const auto& fit = document_.run().fit;
    const bool hasNetworks = fit || document_.activity() == Activity::Fitting;
    const auto applies = [&](int detail) {
        if (detail == AdaptTab || detail == MapTab)
            return fit && fit->options.method == (detail == AdaptTab ? Method::Meta : Method::Shared);
        return hasNetworks || (detail != LossTab && detail != NetworkTab);
    };
    const bool cameUp = hasNetworks && !details_->isTabVisible(LossTab);
    const int wanted = applies(details_->currentIndex()) && !cameUp ? details_->currentIndex()
                       : hasNetworks                                ? LossTab
                                                                    : NodeTab;
    const QSignalBlocker quiet(details_);
    for (int detail = 0; detail < details_->count(); ++detail)
        if (details_->isTabVisible(detail) != applies(detail))
            details_->setTabVisible(detail, applies(detail));
    details_->setCurrentIndex(wanted);
    timeline_->setVisible(hasNetworks);
    const bool showsTrees = pages_->currentIndex() == TreesTab || pages_->currentIndex() == ForestTab;
    lower_->setVisible(showsTrees && (hasNetworks || detailsWanted_));
    viewer_.setOverviewShown(pages_->currentIndex() == ForestTab || details_->currentIndex() == MapTab);
}

void Workspace::saveLayout() const {
    QSettings().setValue("columns", saveState());
    if (!lower_->isHidden())
        QSettings().setValue("rows", centre_->saveState());
}

} // namespace indt::ui
