#include "panels/small_tree_page.h"

#include "base/text.h"
#include "panels/class_controls.h"
#include "panels/search_choices.h"
#include "panels/settings_form.h"
#include "panels/steps_panel.h"
#include "run/class_choices.h"
#include "state/tree_search.h"
#include "workflow/induction_report.h"

#include <QEvent>
#include <QSplitter>
#include <QStandardItemModel>

namespace indt::ui {
namespace {

std::string remarksOn(const Induction& found) {
    std::vector<std::string> remarks = caveatsOf(found);
    remarks.insert(remarks.begin(),
                   {sentencesOnChoices(found), sentenceOnAnswers(*found.runOf(found.trees.front()).forest),
                    sentenceOnForest(found)});
    std::erase(remarks, "");
    return joined(remarks, " ");
}

} // namespace

SmallTreePage::SmallTreePage(Document& document) : document_(document), peers_(new Peers(document)) {
    setObjectName("smallTreePage");
    QWidget* controls = makeControls(); // first, for the order of the Tab key
    auto* halves = new QSplitter;
    halves->addWidget(makeTrees());
    halves->addWidget(new SearchChoices(document));
    halves->setStretchFactor(0, 1);
    halves->setCollapsible(0, false);
    halves->setSizes({700, 260});
    peers_->setParent(this); // after the views, so that it outlives them
    findings_ = halves;

    QVBoxLayout* column = inColumn({controls, stale_, verdict_, caveats_, findings_});
    column->addStretch();
    column->setContentsMargins(6, 5, 6, 4);
    column->setSpacing(5);
    column->setStretchFactor(findings_, 1);
    setLayout(column);

    document.onAnyChange(this, [this] { refreshControls(); });
    connect(peers_, &Peers::changed, this, &SmallTreePage::refreshTrees);
    connect(search_, &QPushButton::clicked, this,
            [this] { document_.search().start(static_cast<Goal>(goal_->currentIndex())); });
    connect(inspect_, &QPushButton::clicked, this, &SmallTreePage::inspectionRequested);
}

QWidget* SmallTreePage::makeControls() {
    const auto formWith = [this](const std::function<void(SettingsForm&)>& addEditor) {
        auto* form = new SettingsForm(document_);
        addEditor(*form);
        form->form().setFormAlignment(Qt::AlignVCenter);
        return form;
    };
    QWidget* leaves = formWith([](SettingsForm& form) { form.add("max-leaves"); });
    QWidget* minLeaf = formWith([](SettingsForm& form) { form.add("min-leaf")->setObjectName("searchMinLeaf"); });
    QWidget* pairs = formWith([](SettingsForm& form) { form.add("pairs"); });
    QWidget* classes = new ClassControls(document_);
    QWidget* more = holding(inRow({formWith([](SettingsForm& form) { form.add("max-depth"); }),
                                   formWith([](SettingsForm& form) { form.add("effort"); }),
                                   formWith([](SettingsForm& form) { form.add("taught-rows"); }),
                                   formWith([](SettingsForm& form) { form.add("proposals"); })}));
    return holding(
        inColumn({holding(inRow({leaves, minLeaf, goal_, search_, nullptr, disclosureFor("moreSearch", more)})),
                  holding(inRow({classes, pairs, nullptr})), more}));
}

QWidget* SmallTreePage::makeTrees() {
    for (const Side side : sides) {
        views_[side] = new PairView(peers_->focusOf(side));
        named(views_[side],
              side == Original ? Naming{"smallTree", "The small tree"} : Naming{"rivalTree", "The tree beside it"});
        views_[side]->setMinimumWidth(150);
        views_[side]->setDepth(limits::depth);
    }
    arrange();
    views_[1]->installEventFilter(this);
    connect(arrangement_, &QComboBox::currentIndexChanged, this, &SmallTreePage::arrange);
    connect(rival_, &QComboBox::activated, this, [this] {
        const QVariant tree = rival_->currentData();
        peers_->setRival(tree.isValid() ? std::optional<std::size_t>(tree.toUInt()) : std::nullopt);
    });
    rival_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QWidget* both = holding(inRow({views_[0], views_[1]}));
    QVBoxLayout* column =
        inColumn({holding(inRow({arrangement_, inspect_, nullptr, makeLabel("Beside it"), rival_})), both, legend_});
    column->setStretchFactor(both, 1);
    column->setContentsMargins(0, 0, 4, 0);
    return holding(column);
}

void SmallTreePage::searchIfNew() {
    if (document_.search().found() || !search_->isEnabled())
        return;
    if (document_.results()[ResultKind::SmallTree].run.forest)
        document_.search().compareOpenedTree();
    else
        search_->click();
}

void SmallTreePage::refreshControls() {
    const bool hasForest = document_.search().forestToSummarise() != nullptr;
    static_cast<QStandardItemModel*>(goal_->model())->item(1)->setEnabled(hasForest);
    if (!hasForest)
        goal_->setCurrentIndex(0);
    const bool searching = document_.activity() == Activity::Searching;
    const QString obstacle = obstacleToTraining(document_);
    search_->setEnabled(obstacle.isEmpty());
    inspect_->setEnabled(document_.isFree());
    stale_->setText(document_.search().isStale() && !searching
                        ? "This tree was found with other settings. Search again to apply these."
                        : "");
    if (!document_.search().found())
        verdict_->setText(searching || document_.activity() == Activity::TryingSizes ? "Preparing the search…"
                          : obstacle.isEmpty()
                              ? "Press Search to find one small tree for this data, and to set it beside CART."
                              : obstacle);
}

void SmallTreePage::refreshTrees() {
    const auto found = document_.search().found();
    const auto& pair = peers_->focusOf(Original).pair();
    findings_->setVisible(found && pair);
    say(*caveats_, found && pair ? shown(remarksOn(*found)) : "");
    if (!found || !pair) {
        refreshControls();
        return;
    }
    verdict_->setText((found->finished ? "" : "The best so far. ") + peers_->verdict());
    arrange();
    legend_->setItems(legendOf(*pair, ColourBy::LeafAnswer, theme()));
    if (rival_->view()->isVisible()) // the user is choosing
        return;
    rival_->clear();
    rival_->addItem("CART");
    for (std::size_t tree = 0; tree < found->trees.size(); ++tree) {
        if (tree != document_.search().chosen())
            rival_->addItem(shown(capitalised(contenderOf(*found, tree).name)), static_cast<unsigned>(tree));
        if (tree == peers_->rival())
            rival_->setCurrentIndex(rival_->count() - 1);
    }
}

/// Top-down is the most familiar, but needs the most room.
void SmallTreePage::arrange() {
    const int chosen = arrangement_->currentIndex();
    Direction direction = std::array{Direction::Down, Direction::Compact, Direction::Down, Direction::Right}[chosen];
    const auto fits = [&](const PairView* view) { return view->wouldFit(direction); };
    if (const bool bestFit = chosen == 0; bestFit && !std::ranges::all_of(views_, fits))
        direction = Direction::Compact;
    for (PairView* view : views_)
        view->setDiagramStyle({ColourBy::LeafAnswer, direction});
}

bool SmallTreePage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        arrange();
    return false;
}

void SmallTreePage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && findings_ != nullptr)
        refreshTrees();
}

Picture SmallTreePage::picture() const {
    Picture picture = views_[0]->picture();
    picture.parts.push_back(views_[1]->picture().parts.front());
    return picture;
}

} // namespace indt::ui
