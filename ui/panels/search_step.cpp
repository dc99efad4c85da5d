#include "panels/steps.h"

#include "base/text.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "plots/chart_view.h"
#include "plots/small_tree_charts.h"
#include "state/tree_search.h"
#include "workflow/induction_report.h"

#include <QMenu>

namespace indt::ui {
namespace {

/// Changes the options, and searches with them.
using SearchAgain = std::function<void(const std::function<void(InductionOptions&)>&)>;

/// The forbidden columns, and those that the chosen tree tests.
void listColumnsToForbid(QMenu& menu, const Document& document, const SearchAgain& searchAgain) {
    menu.clear();
    const std::vector<std::string>& forbidden = document.settings().induction.forbidden;
    std::vector<std::string> names = forbidden;
    if (const auto found = document.search().found())
        for (const std::string& name : columnsOf(found->trees[document.search().chosen()]))
            if (std::ranges::count(names, name) == 0)
                names.push_back(name);
    for (const std::string& name : names) {
        QAction* action = menu.addAction(shown(shortened(name, 80)).replace('&', "&&"), &menu, [name, searchAgain] {
            searchAgain([&](InductionOptions& options) {
                if (std::erase(options.forbidden, name) == 0)
                    options.forbidden.push_back(name);
            });
        });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(forbidden, name) > 0);
    }
}

QWidget* makeSearchOptions(Document& document, const SearchAgain& searchAgain) {
    auto* form = new SettingsForm(document, {"max-depth", "effort"});
    QWidget* aim = form->add("loss");
    form->add("pairs");
    QComboBox* goal = makeNarrowCombo(
        {"goal", "Learn from", "Whether the tree predicts the target, or summarises the model that you have."});
    goal->addItems({"The target", "The forest's answers"});
    form->form().addRow(makeLabel(goal->accessibleName()), goal);
    QPushButton* forbid =
        makeButton({"forbid", "Forbid a column",
                    "Search again without one of the columns that the tree tests, or with it again."});
    auto* columns = named(new QMenu(forbid), {"forbiddenColumns", "Columns to forbid", ""});
    forbid->setMenu(columns);
    form->form().addRow(forbid);

    QObject::connect(columns, &QMenu::aboutToShow, form,
                     [columns, searchAgain, &document] { listColumnsToForbid(*columns, document, searchAgain); });
    QObject::connect(goal, &QComboBox::activated, form,
                     [&document](int index) { document.search().setGoal(static_cast<Goal>(index)); });
    document.onAnyChange(form, [=, &document] {
        const TreeSearch& search = document.search();
        form->form().setRowVisible(aim, document.table() && document.table()->task == Task::Classification);
        form->form().setRowVisible(goal, search.forestToSummarise() != nullptr);
        goal->setCurrentIndex(static_cast<int>(search.goal()));
        forbid->setEnabled(document.isFree() && (search.found() || !document.settings().induction.forbidden.empty()));
    });
    return form;
}

QString sizeCaptionOf(const TreeSearch& search) {
    const auto found = search.found();
    if (!found || search.sizeLosses().empty())
        return search.isComparingSizes() ? "Comparing other sizes…" : "";
    return shown("Cross-validated " + lossNameOf(*found));
}

QWidget* makeSizePlot(const TreeSearch& search, const SearchAgain& searchAgain) {
    QLabel* caption = makeParagraph("sizeCaption");
    auto* plot =
        named(new ChartView(ChartView::Legend::None),
              {"sizePlot", "Loss against leaves",
               "What the search lowers, on training rows that each tree did not learn from. A bar is one standard "
               "error of the difference from the best size. Click to search a size."});
    plot->setFixedHeight(130);
    plot->setInteractions({});
    plot->setCursor(Qt::PointingHandCursor);
    QWidget* both = holding(inColumn({caption, plot}));
    both->layout()->setSpacing(2);
    both->hide();
    QObject::connect(&search, &TreeSearch::sizeLossesChanged, both, [=, &search] {
        caption->setText(sizeCaptionOf(search));
        both->setVisible(!caption->text().isEmpty());
        plot->setVisible(!search.sizeLosses().empty());
        if (const auto found = search.found())
            plot->setChart(sizeChart(search.sizeLosses(), found->size.leaves));
    });
    QObject::connect(plot, &ChartView::clickedAt, both, [searchAgain, &search](double place) {
        if (search.sizeLosses().empty())
            return;
        const auto distance = [place](const SizeLoss& size) {
            return std::abs(static_cast<double>(size.leaves) - place);
        };
        const auto leaves = static_cast<int>(std::ranges::min(search.sizeLosses(), {}, distance).leaves);
        searchAgain([leaves](InductionOptions& options) { options.maxLeaves = leaves; });
    });
    return both;
}

QString searchSummary(const Document& document) {
    const auto found = document.search().found();
    if (document.activity() == Activity::Searching)
        return "Searching…";
    if (!found)
        return obstacleToTraining(document);
    const std::vector<std::string>& forbidden = found->options.forbidden;
    return shown(sentencesOnChoices(*found) + " " + sentenceOnForest(*found) +
                 (forbidden.empty() ? "" : " Forbidden: " + shortened(joined(forbidden, ", "), 200) + "."));
}

QString searchNoticeOf(const Document& document) {
    const TreeSearch& search = document.search();
    if (!search.found() || document.activity() == Activity::Searching)
        return {};
    if (search.isStale())
        return "This tree was found with other settings. Search again to apply these.";
    return shown(joined(caveatsOf(*search.found(), search.chosen()), " "));
}

} // namespace

QWidget* makeSearchStep(Document& document, const StepActions& actions) {
    TreeSearch& search = document.search();
    const SearchAgain searchAgain = [&document,
                                     action = actions.search](const std::function<void(InductionOptions&)>& edit) {
        if (!action->isEnabled())
            return;
        document.editSettings([&](Settings& settings) { edit(settings.induction); });
        action->trigger();
    };
    auto* main = new SettingsForm(document, {"max-leaves"});
    main->add("min-leaf", search.leafSettings())->setObjectName("searchMinLeaf");
    QWidget* more = makeSearchOptions(document, searchAgain);
    QPushButton* start = buttonFor("search", "Search", actions.search, Emphasis::Primary);
    QLabel* status = makeParagraph("searchStatus", Role::Hint);
    auto* notice = new Notice("searchNotice", Role::Warning);
    QWidget* card = cardOf(makeLabel("2  Tree", Role::Heading), disclosureFor("moreSearch", more),
                           {main, more, start, notice, status, makeSizePlot(search, searchAgain)});

    const auto refresh = [=, &document] {
        const std::size_t pins = document.search().pins().size();
        start->setText(pins == 0 ? "Search" : shown("Search around " + counted(pins, "pin")));
        say(*status, searchSummary(document));
        notice->setText(searchNoticeOf(document));
    };
    document.onAnyChange(card, refresh);
    QObject::connect(&search, &TreeSearch::changed, card, refresh);
    return card;
}

} // namespace indt::ui
