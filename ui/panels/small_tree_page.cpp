#include "panels/small_tree_page.h"

#include "base/text.h"
#include "panels/node_editor.h"
#include "state/tree_search.h"
#include "workflow/induction_report.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QSplitter>

namespace indt::ui {
namespace {

/// The list of rivals begins with these, and goes on with the search's trees.
enum RivalItem { NoRival, CartRival };

} // namespace

SmallTreePage::SmallTreePage(Document& document, QAction* undo, QAction* redo)
    : document_(document), peers_(new Peers(document)), editor_(new TreeEditor(document, peers_->focusOf(Original))) {
    setObjectName("smallTreePage");
    QWidget* controls = makeControls(undo, redo); // first, for the order of the Tab key
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(makeTrees());
    auto* nodeEditor = new NodeEditor(document, *editor_, peers_->focusOf(Original));
    halves->addWidget(nodeEditor);
    halves->setChildrenCollapsible(false);
    halves->setStretchFactor(0, 1);
    halves->setSizes({380, 185});
    editor_->setParent(this); // after the views, so that these outlive them
    peers_->setParent(this);
    verdict_->setMinimumHeight(2 * fontMetrics().lineSpacing()); // so that the tree keeps its size as the text changes
    verdict_->setAlignment(Qt::AlignTop);

    QVBoxLayout* column = inColumn({controls, verdict_, halves});
    column->setContentsMargins(6, 5, 6, 2);
    column->setSpacing(4);
    column->setStretchFactor(halves, 1);
    setLayout(column);

    connect(nodeEditor, &NodeEditor::typed, views_[0], qOverload<>(&QWidget::setFocus)); // where Ctrl+Z undoes the edit
    connect(&document, &Document::activityChanged, this, &SmallTreePage::refresh);
    connect(&document.search(), &TreeSearch::changed, this, &SmallTreePage::listTrees);
    connect(peers_, &Peers::changed, this, &SmallTreePage::refresh);
}

QWidget* SmallTreePage::makeControls(QAction* undo, QAction* redo) {
    trees_->setMinimumContentsLength(10);
    rival_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(trees_, &QComboBox::activated, this, [this](int tree) {
        document_.search().choose(static_cast<std::size_t>(tree));
        trees_->setCurrentIndex(static_cast<int>(document_.search().chosen())); // a question may hold the choice up
    });
    connect(rival_, &QComboBox::activated, this, &SmallTreePage::chooseRival);
    connect(arrangement_, &QComboBox::currentIndexChanged, this, &SmallTreePage::arrange);
    return holding(inRow({trees_, makeLabel(" Beside it"), rival_, arrangement_, buttonFor("undo", "Undo", undo),
                          buttonFor("redo", "Redo", redo)}));
}

QWidget* SmallTreePage::makeTrees() {
    for (const Side side : sides) {
        views_[side] = new PairView(peers_->focusOf(side));
        named(views_[side],
              side == Original ? Naming{"smallTree", "The small tree"} : Naming{"rivalTree", "The tree beside it"});
        views_[side]->setMinimumWidth(150);
        views_[side]->setDiagramStyle({ColourBy::LeafAnswer});
        views_[side]->keepWhole();
        views_[side]->installEventFilter(this);
    }
    views_[1]->hide();
    QWidget* both = holding(inRow({views_[0], views_[1]}));
    QVBoxLayout* column = inColumn({both, legend_});
    column->setSpacing(2);
    column->setStretchFactor(both, 1);
    return holding(column);
}

void SmallTreePage::chooseRival() {
    const QVariant tree = rival_->currentData();
    views_[1]->setVisible(rival_->currentIndex() != NoRival);
    peers_->setRival(tree.isValid() ? std::optional<std::size_t>(tree.toUInt()) : std::nullopt);
}

void SmallTreePage::listTrees() {
    const auto found = document_.search().found();
    const std::size_t chosen = document_.search().chosen();
    trees_->clear();
    rival_->clear();
    if (!found)
        return;
    rival_->addItems({"Nothing", "CART"});
    rival_->setCurrentIndex(views_[1]->isHidden() ? NoRival : CartRival);
    for (std::size_t tree = 0; tree < found->trees.size(); ++tree) {
        const Contender contender = contenderOf(*found, tree);
        const QString name = shown(capitalised(contender.name));
        const QString columns = shown(shortened(joined(columnsOf(contender.small), ", "), 120));
        trees_->addItem(columns.isEmpty() ? name : name + ": " + columns);
        if (tree != chosen)
            rival_->addItem(name, static_cast<unsigned>(tree));
        if (tree == peers_->rival())
            rival_->setCurrentIndex(rival_->count() - 1);
    }
    trees_->setCurrentIndex(static_cast<int>(chosen));
}

void SmallTreePage::refresh() {
    const auto found = document_.search().found();
    const auto& pair = peers_->focusOf(Original).pair();
    trees_->setEnabled(editor_->canEdit());
    rival_->setEnabled(editor_->canEdit());
    if (!found || !pair) {
        verdict_->setText(document_.activity() == Activity::Idle ? "Press Search to find a tree."
                                                                 : "Preparing the tree…");
        legend_->setItems({});
        return;
    }
    verdict_->setText(peers_->verdict().isEmpty() ? "Comparing…"
                                                  : (found->finished ? "" : "The best so far. ") + peers_->verdict());
    LegendItems items = legendOf(*pair, ColourBy::LeafAnswer, theme());
    items.push_back({LegendItem::Mark::Heading, "Click a node to edit it."});
    legend_->setItems(std::move(items));
    arrange();
}

/// A tree that is being edited keeps its direction, so that its nodes stay where they are.
void SmallTreePage::arrange() {
    const int chosen = arrangement_->currentIndex();
    const auto direction = chosen > 0 ? std::optional(static_cast<Direction>(chosen - 1)) : std::nullopt;
    for (const Side side : sides)
        if (!peers_->focusOf(side).selected() || (direction && direction != views_[side]->diagramStyle().direction))
            views_[side]->arrange(direction);
}

bool SmallTreePage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize && views_[1] != nullptr)
        arrange();
    return false;
}

void SmallTreePage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && views_[1] != nullptr)
        refresh();
}

std::vector<PairView*> SmallTreePage::views() const {
    return {views_.begin(), views_[1]->isHidden() ? views_.begin() + 1 : views_.end()};
}

Picture SmallTreePage::picture() const {
    Picture picture = views_[0]->picture();
    if (!views_[1]->isHidden() && views_[1]->scene() != nullptr)
        picture.parts.push_back(views_[1]->picture().parts.front());
    return picture;
}

} // namespace indt::ui
