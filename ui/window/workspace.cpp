#include "window/workspace.h"

#include "base/text.h"
#include "panels/data_page.h"
#include "panels/detail_panels.h"
#include "panels/forest_page.h"
#include "state/tree_search.h"
#include "workflow/induction_report.h"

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

Workspace::Workspace(Document& document, Viewer& viewer, Lesson& lesson, const StepActions& actions)
    : document_(document), viewer_(viewer) {
    auto* steps = new StepsPanel(document, actions); // first, for the order of the Tab key
    QScrollArea* side = scrolling(steps);
    side->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    side->setMinimumWidth(fontMetrics().averageCharWidth() * 42);
    addWidget(side);

    trees_ = new TreesPage(document, viewer);
    auto* forest = new ForestPage(document, viewer);
    smallTree_ = new SmallTreePage(document);
    experiments_ = new ExperimentsPage(document, viewer);
    predict_ = new PredictPage(document);
    pages_->addTab(new DataPage(document), "Data");
    pages_->addTab(holding(inColumn({trees_})), "Trees");
    pages_->addTab(forest, "Forest");
    pages_->addTab(smallTree_, "Small tree");
    pages_->addTab(experiments_, "Experiments");
    pages_->addTab(predict_, "Predict");
    for (const auto& [panel, title] : {std::pair{makeLossPanel(document, viewer), "Loss"},
                                       {makeNetworkPanel(viewer), "Network"},
                                       {makeNodePanel(viewer), "Node"},
                                       {makeRowsPanel(viewer), "Rows"},
                                       {makeEncodingPanel(document, viewer), "Encoding"},
                                       {makeAdaptPanel(document, viewer), "Adapt"},
                                       {makeMapPanel(viewer), "Map"},
                                       {makeGeneratePanel(document), "Generate"}})
        details_->addTab(panel, title);
    lower_ = holding(inColumn({makeLessonBar(lesson), makeTimelineBar(document, viewer.playhead()), details_}));
    lower_->layout()->setSpacing(2);

    centre_->addWidget(pages_);
    centre_->addWidget(lower_);
    centre_->setStretchFactor(0, 3);
    centre_->setStretchFactor(1, 1);
    centre_->setSizes({490, 245});
    centre_->setCollapsible(0, false);
    addWidget(centre_);
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    setSizes({side->minimumWidth(), 1'000});
    setContentsMargins(0, 2, 6, 0);
    restoreState(QSettings().value("columns").toByteArray());
    centre_->restoreState(QSettings().value("rows").toByteArray());

    connect(&lesson, &Lesson::began, this, [this] {
        if (lower_->isVisible())
            showDetail(NetworkTab);
    });
    connect(&lesson, &Lesson::fitWanted, this, [this, fit = actions.fit] {
        showDetail(LossTab);
        fit->trigger();
    });
    connect(&lesson, &Lesson::smallTreeWanted, this, [this] { goTo(SmallTreeTab); });
    connect(steps, &StepsPanel::previewRequested, this, [this] { showPage(DataTab); });
    connect(&forest->thumbnails(), &Thumbnails::treeOpened, this, [this] { showPage(TreesTab); });
    connect(&document, &Document::runChanged, this, &Workspace::followRun);
    connect(&document, &Document::resultsChanged, this, [this] {
        const bool hasModel = !document_.results().made().empty();
        pages_->setTabEnabled(PredictTab, hasModel);
        pages_->setTabToolTip(PredictTab, hasModel ? "" : "Train a forest, or find a small tree, first.");
    });
    connect(&viewer, &Viewer::choiceChanged, this, [this] {
        if (viewer_.hasGuest())
            showPage(TreesTab);
    });
    connect(&trees_->view(), &PairView::nodeClicked, this, [this] {
        if (lower_->isVisible() && details_->currentIndex() == LossTab && document_.activity() != Activity::Fitting)
            showDetail(NodeTab);
    });
    connect(smallTree_, &SmallTreePage::inspectionRequested, this, [this, &document] {
        document.show(ResultKind::SmallTree);
        showPage(TreesTab);
    });
    connect(pages_, &QTabWidget::tabBarClicked, this, [this](int page) {
        if (page == SmallTreeTab)
            showPage(SmallTreeTab);
    });
    for (const QTabWidget* tabs : {pages_, details_})
        connect(tabs, &QTabWidget::currentChanged, this, &Workspace::followTabs);
}

bool Workspace::showsSearch() const {
    return document_.search().found() && (pages_->currentIndex() == SmallTreeTab || !document_.run().forest);
}

ResultKind Workspace::resultOnScreen() const {
    return showsSearch() ? ResultKind::SmallTree : document_.results().shownKind();
}

ExportSubject Workspace::exportSubject() const {
    if (const auto found = document_.search().found(); showsSearch()) {
        ExportSubject subject{.picture = [this] { return smallTree_->picture(); }};
        for (const std::optional<std::size_t> tree : {{document_.search().chosen()}, smallTree_->peers().rival()}) {
            const Contender contender = contenderOf(*found, tree);
            subject.models.push_back({shown(capitalised(contender.name)), found->runOf(contender.small)});
        }
        return subject;
    }
    const auto picture = [this] { return trees_->view().picture(); };
    if (const auto& pair = viewer_.pair(); viewer_.hasGuest() && pair && trees_->isVisible()) {
        ExportSubject subject{.picture = picture};
        for (const Side side : sides)
            subject.models.push_back({shown(pair->titles[side]), runOfTree(*pair, side)});
        return subject;
    }
    const Run& run = document_.run();
    ExportSubject subject{{{"Original", run, Original}}, run.defaultSide(), viewer_.tree(), picture};
    if (run.fit)
        subject.models.push_back({"Reconstructed", run, Reconstructed});
    return subject;
}

void Workspace::showPage(Page page) {
    if (pages_->isTabEnabled(page))
        pages_->setCurrentIndex(page);
    if (page == SmallTreeTab)
        smallTree_->searchIfNew();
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
    if (pages_->currentIndex() == PredictTab)
        return {&predict_->view()};
    if (showsSearch()) {
        showPage(SmallTreeTab);
        return {smallTree_->views().begin(), smallTree_->views().end()};
    }
    showTrees();
    return {&trees_->view()};
}

void Workspace::showTrees() {
    if (!trees_->isVisible())
        showPage(TreesTab);
}

void Workspace::showCurves() {
    if (pages_->currentIndex() != ExperimentsTab)
        showDetail(details_->currentIndex() == NetworkTab ? NetworkTab : LossTab);
}

void Workspace::showDetail(Detail detail) {
    if (lower_->isHidden())
        showPage(TreesTab);
    details_->setCurrentIndex(detail);
}

void Workspace::followRun() {
    const Run& run = document_.run();
    for (const Page page : {ExperimentsTab, ForestTab, TreesTab}) {
        pages_->setTabEnabled(page, run.forest != nullptr);
        pages_->setTabToolTip(page, run.forest ? "" : "Train a forest first.");
    }
    const bool leavesSearch =
        pages_->currentIndex() == SmallTreeTab && document_.results().shownKind() != ResultKind::SmallTree;
    if (!run.forest || pages_->currentIndex() == DataTab || leavesSearch)
        showPage(run.forest ? TreesTab : DataTab);
    for (const Detail detail : {GenerateTab, MapTab, AdaptTab}) {
        const Method needed = detail == AdaptTab ? Method::Meta : Method::Shared;
        const bool applies =
            run.fit && run.fit->options.method == needed && !(detail == GenerateTab && run.forest->schema.boosting);
        if (!applies && details_->currentIndex() == detail)
            details_->setCurrentIndex(LossTab);
        details_->setTabVisible(detail, applies);
    }
    followTabs();
}

void Workspace::followTabs() {
    // One diagram serves both pages, so that it keeps its view, and a large tree is laid out once.
    QLayout* slot =
        pages_->currentIndex() == ExperimentsTab ? &experiments_->diagramSlot() : pages_->widget(TreesTab)->layout();
    if (slot->isEmpty())
        slot->addWidget(trees_);
    lower_->setVisible(pages_->currentIndex() == TreesTab || pages_->currentIndex() == ForestTab);
    viewer_.setOverviewShown(pages_->currentIndex() == ForestTab || details_->currentIndex() == MapTab);
}

void Workspace::saveLayout() const {
    QSettings().setValue("columns", saveState());
    if (!lower_->isHidden())
        QSettings().setValue("rows", centre_->saveState());
}

} // namespace indt::ui
