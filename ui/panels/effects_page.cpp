#include "panels/effects_page.h"

#include "base/text.h"
#include "panels/explanation_bar.h"
#include "panels/saving_links.h"
#include "panels/steps.h"
#include "plots/dependence_plot.h"
#include "plots/swarm_plot.h"
#include "tree/wording.h"
#include "workflow/explanation_wording.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {

EffectsPage::EffectsPage(Document& document, ExplainedRun& run, EffectsStudy& study)
    : study_(study), view_(new PairView(study)) {
    setObjectName("effectsPage");
    QPushButton* summary = makeButton({"summariseModel", "Summarise as one tree",
                                       "Find the small tree that follows this model best, and see its fidelity."});
    rows_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    nodes_ = makeNodes();
    nodes_->hide();
    QHBoxLayout* controls = inRow({makeClassChoice("effectsClass", run), rows_, summary});
    controls->setStretchFactor(rows_, 1);
    QWidget* top = holding(controls);
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(makePlots(document));
    halves->addWidget(nodes_);
    halves->setChildrenCollapsible(false);
    halves->setSizes({400, 260});
    QVBoxLayout* column = inColumn({top, halves, makeExplanationFooter(run)});
    column->setContentsMargins(8, 6, 6, 4);
    column->setStretchFactor(halves, 1);
    setLayout(column);

    connect(summary, &QPushButton::clicked, this, &EffectsPage::summaryWanted);
    document.onAnyChange(this, [summary, &document] {
        summary->setVisible(document.run().forest && !isSmallTree(document.run().forest->origin));
        summary->setEnabled(obstacleToTraining(document).isEmpty());
    });
    connect(&study, &EffectsStudy::swarmChanged, this, &EffectsPage::showSwarm);
    connect(&study, &EffectsStudy::storyChanged, this, &EffectsPage::showStory);
    connect(unfold_, &QCheckBox::toggled, nodes_, &QWidget::setVisible);
    connect(unfold_, &QCheckBox::toggled, this, &EffectsPage::listNodes);
}

QWidget* EffectsPage::makePlots(Document& document) {
    const auto frameOf = [&](PlotView* view, std::initializer_list<QWidget*> head, const char* id) {
        QPushButton* save = makeFigureLink(id, view->objectName(), *view, document);
        save->setText("Save…");
        QHBoxLayout* row = inRow(head);
        row->addWidget(save);
        QWidget* heading = holding(row);
        heading->setFixedHeight(column_->sizeHint().height());
        QVBoxLayout* column = inColumn({heading, scrolling(view)});
        column->setSpacing(3);
        return holding(column);
    };
    auto* both = new QSplitter;
    both->addWidget(frameOf(swarm_, {makeLabel("Contributions", Role::Heading), nullptr}, "saveSwarm"));
    both->addWidget(frameOf(dependence_, {makeLabel("Partial dependence", Role::Heading), column_, tails_, unfold_},
                            "saveDependence"));
    column_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    both->setChildrenCollapsible(false);
    both->setHandleWidth(10);
    both->setSizes({1'000, 900});

    connect(swarm_, &PlotView::rowClicked, this, &EffectsPage::rowWanted);
    connect(swarm_, &PlotView::featureClicked, this, [this](std::size_t feature) {
        study_.chooseFeature(feature);
        unfold_->setChecked(true);
    });
    connect(column_, &QComboBox::activated, this, [this] { study_.chooseFeature(column_->currentData().toUInt()); });
    connect(tails_, &QCheckBox::toggled, this, &EffectsPage::showDependence);
    tails_->hide();
    return both;
}

QWidget* EffectsPage::makeNodes() {
    named(view_, {"testingNodeDiagram", "The chosen node in its tree", ""});
    nodeTable_->verticalHeader()->hide();
    QVBoxLayout* list = inColumn({nodeCount_, nodeTable_});
    list->setSpacing(3);
    auto* both = new QSplitter;
    both->addWidget(holding(list));
    both->addWidget(view_);
    both->setChildrenCollapsible(false);
    both->setSizes({760, 1'140});
    connect(nodeTable_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (row.isValid() && study_.story())
                    study_.showNode(study_.story()->nodes[row.row()]);
            });
    connect(&study_, &EffectsStudy::pairChanged, this, [this] {
        const bool isToRead = study_.pair() && study_.pair()->isToRead;
        view_->setDiagramStyle({.colourBy = isToRead ? ColourBy::LeafAnswer : ColourBy::ReroutedRows,
                                .direction = Direction::Compact,
                                .shape = 3});
    });
    return both;
}

void EffectsPage::showSwarm() {
    const auto& swarm = study_.swarm();
    column_->clear();
    rows_->setText(swarm ? shown(" A dot for each of " + describeRows(*swarm->effects) + ". Click a dot or a column.")
                         : "");
    if (swarm)
        for (const std::size_t feature : swarm->effects->ranking)
            column_->addItem(shown(shortened(swarm->effects->model->schema().features[feature].name, 80)),
                             static_cast<uint>(feature));
    showStory();
}

void EffectsPage::showStory() {
    const auto& swarm = study_.swarm();
    swarm_->setPlot(swarm ? swarmPlot(swarm, study_.feature()) : nullptr);
    column_->setCurrentIndex(column_->findData(static_cast<uint>(study_.feature().value_or(0))));
    showDependence();
    listNodes();
}

void EffectsPage::showDependence() {
    const auto& story = study_.story();
    dependence_->setPlot(story ? dependencePlot(story, tails_->isChecked() ? Tails::Whole : Tails::Cut) : nullptr);
    if (story)
        tails_->setVisible(story->density(Tails::Cut).outside > story->density(Tails::Whole).outside);
}

void EffectsPage::listNodes() {
    const auto story = unfold_->isChecked() ? study_.story() : nullptr;
    nodeList_->clear();
    nodeCount_->setText(story ? shown(describeNodes(*story)) : "");
    if (!story)
        return;
    const ExplainedModel& model = *story->effects->model;
    nodeList_->setHorizontalHeaderLabels({"Test", "Tree", "Reach", "Gap"});
    nodeList_->horizontalHeaderItem(2)->setToolTip("The node's share of its tree's cover.");
    nodeList_->horizontalHeaderItem(3)->setToolTip("The mean output on its yes side, less that on its no side.");
    for (const TestingNode& node : story->nodes) {
        const Node& split = *model.forest().trees[node.tree].find(node.index);
        const TestWording test = describeTest(model.schema(), split);
        nodeList_->appendRow(tableRowOf({test.subject == story->feature().name ? test.condition : test.whole(),
                                         countText(node.tree + 1), fixedText(100 * node.reach, 1) + "%",
                                         contributionText(model, node.gap, std::abs(story->nodes.front().gap))},
                                        1));
    }
    nodeTable_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    nodeTable_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    nodeTable_->selectRow(0);
}

} // namespace indt::ui
