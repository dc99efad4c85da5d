#include "panels/trees_page.h"

#include "data/limits.h"

#include <QEvent>
#include <QToolButton>

namespace indt::ui {
namespace {

constexpr int finalStep = 1'000; // the id of the button for the finished networks

} // namespace

TreesPage::TreesPage(const Document& document, Viewer& viewer)
    : document_(document), viewer_(viewer), view_(new PairView(viewer)), stepBar_(makeStepBar()) {
    QVBoxLayout* column = inColumn({makeControls(), stepBar_, leaveGuest_, view_, legend_});
    column->setContentsMargins(6, 5, 6, 2);
    column->setSpacing(4);
    column->setStretchFactor(view_, 1);
    setLayout(column);

    connect(&viewer, &Viewer::pairChanged, this, &TreesPage::refresh);
    connect(&viewer, &Viewer::choiceChanged, this, &TreesPage::refresh);
    connect(leaveGuest_, &QPushButton::clicked, this, [this] { viewer_.showOwnPair(); });
}

QWidget* TreesPage::makeControls() {
    QSpinBox* depth = makeSpin({"shownDepth", "Levels open",
                                "How many levels of branches are open: by itself, as many as can be read. Double-click "
                                "a node to open or close it."},
                               0, limits::depth, 0);
    depth->setSpecialValueText("Auto");
    QComboBox* scope = makeCombo({"scope", "Rows counted", "Which rows are sent through the trees and counted."},
                                 {"All rows", "Training rows", "Held-out rows"});
    tree_->setKeyboardTracking(false);
    tree_->setWrapping(true);

    connect(tree_, &QSpinBox::valueChanged, this, [this](int number) { viewer_.showTree(number - 1); });
    connect(depth, &QSpinBox::valueChanged, this,
            [this](int levels) { view_->setDepth(levels > 0 ? std::optional(levels) : std::nullopt); });
    connect(scope, &QComboBox::currentIndexChanged, this,
            [this](int index) { viewer_.setScope(static_cast<RowScope>(index)); });
    for (const QComboBox* combo : {colour_, arrangement_})
        connect(combo, &QComboBox::currentIndexChanged, this, &TreesPage::applyStyle);
    connect(nextError_, &QPushButton::clicked, &viewer_, &Viewer::selectNextError);
    return holding(inRow({makeLabel("Tree"), tree_, makeLabel(" Levels"), depth, makeLabel(" Colour"), colour_, scope,
                          arrangement_, nullptr, nextError_}));
}

QWidget* TreesPage::makeStepBar() {
    connect(&steps_, &QButtonGroup::idClicked, this,
            [this](int id) { viewer_.setStep(id == finalStep ? std::nullopt : std::optional(id)); });
    return holding(inRow({makeLabel("Gradient steps from the shared start"), holding(stepButtons_), nullptr}));
}

void TreesPage::listSteps(int steps) {
    if (steps_.buttons().size() == steps + 2)
        return;
    qDeleteAll(steps_.buttons());
    for (int step = 0; step <= steps + 1; ++step) {
        const bool last = step > steps;
        auto* button =
            named(new QToolButton, {"step", last ? "solve" : QString::number(step),
                                    last ? "The stored networks: all steps, the solve and any further training."
                                         : "The tree that this many steps give."});
        button->setText(button->accessibleName());
        button->setCheckable(true);
        button->setProperty("step", true);
        button->setMinimumWidth(34);
        steps_.addButton(button, last ? finalStep : step);
        stepButtons_->addWidget(button);
    }
}

void TreesPage::applyStyle() {
    const int arrangement = arrangement_->currentIndex();
    view_->setDiagramStyle({static_cast<ColourBy>(colour_->currentIndex()),
                            arrangement % 2 == 0 ? Direction::Down : Direction::Right, arrangement >= 2});
    refresh();
}

void TreesPage::refresh() {
    const auto& forest = document_.run().forest;
    const QSignalBlocker quiet(tree_);
    if (const int trees = forest ? static_cast<int>(forest->trees.size()) : 1;
        trees != tree_->maximum() || tree_->suffix().isEmpty()) {
        tree_->setMaximum(trees);
        tree_->setSuffix(" of " + QString::number(trees));
    }
    if (const int number = static_cast<int>(viewer_.tree()) + 1; number != tree_->value())
        tree_->setValue(number);
    const bool ownPair = !viewer_.hasGuest() && !viewer_.hasRival();
    leaveGuest_->setVisible(!ownPair);

    const auto& pair = viewer_.pair();
    const bool meta = pair && ownPair && pair->moment.model && pair->moment.model->meta;
    stepBar_->setVisible(meta);
    if (meta) {
        const int steps = pair->moment.model->meta->steps;
        const bool solves = pair->moment.model->spec.recipe == Recipe::Exact;
        listSteps(steps);
        steps_.button(finalStep)->setVisible(solves);
        const int chosen = viewer_.step().value_or(finalStep);
        steps_.button(chosen <= steps ? chosen : solves ? finalStep : steps)->setChecked(true);
    }
    nextError_->setEnabled(pair && pair->comparison.exactNodes < pair->comparison.nodes.size());
    legend_->setItems(pair ? legendOf(*pair, view_->diagramStyle().colourBy, theme()) : LegendItems());
}

void TreesPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

} // namespace indt::ui
