#include "panels/search_choices.h"

#include "base/text.h"
#include "plots/chart_view.h"
#include "plots/small_tree_charts.h"
#include "state/tree_search.h"
#include "workflow/induction_report.h"

namespace indt::ui {

SearchChoices::SearchChoices(Document& document) : document_(document), plot_(new ChartView(ChartView::Legend::None)) {
    trees_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    trees_->setMinimumHeight(60);
    trees_->setSpacing(3);
    forbid_->setMenu(columns_);
    columns_->setObjectName("forbiddenColumns");
    QVBoxLayout* column =
        inColumn({makeLabel("Size", Role::Heading), plot_, makeLabel("Trees that do about as well", Role::Heading),
                  trees_, noOthers_, forbid_, forbidden_});
    column->setStretchFactor(plot_, 1);
    column->setStretchFactor(trees_, 1);
    setLayout(column);

    connect(&document.search(), &TreeSearch::changed, this, &SearchChoices::refresh);
    connect(columns_, &QMenu::aboutToShow, this, &SearchChoices::listColumns);
    connect(
        trees_, &QListWidget::currentRowChanged, this,
        [this](int row) {
            if (row < 0)
                return;
            document_.search().choose(static_cast<std::size_t>(row));
            const QSignalBlocker quiet(trees_);
            trees_->setCurrentRow(static_cast<int>(document_.search().chosen())); // a question may hold the choice up
        },
        Qt::QueuedConnection); // the list is filled anew
    connect(plot_, &ChartView::clickedAt, this, [this](double leaves) {
        searchWith([leaves](InductionOptions& options) { options.maxLeaves = std::max(1, qRound(leaves)); });
    });
    connect(&document, &Document::activityChanged, this, [this] { trees_->setEnabled(document_.isFree()); });
}

/// A running search makes way for the new one; any other job is left alone.
void SearchChoices::searchWith(const std::function<void(InductionOptions&)>& edit) {
    const auto found = document_.search().found();
    if (!found || (!document_.isFree() && document_.activity() != Activity::Searching))
        return;
    Settings settings = document_.settings();
    edit(settings.induction);
    document_.changeSettings(std::move(settings));
    document_.search().start(found->goal);
}

void SearchChoices::refresh() {
    const auto found = document_.search().found();
    if (!found)
        return;
    plot_->setChart(sizeChart(found->sizeLosses, found->size.leaves));
    listTrees(*found);
    say(*noOthers_, found->trees.size() == 1 && found->finished ? "No really different tree has come close." : "");
    const std::vector<std::string>& forbidden = found->options.forbidden;
    say(*forbidden_, forbidden.empty() ? "" : shown("Forbidden: " + shortened(joined(forbidden, ", "), 200)));
}

void SearchChoices::listTrees(const Induction& found) {
    const Schema& schema = found.basis->schema;
    const QSignalBlocker quiet(trees_);
    trees_->clear();
    for (std::size_t tree = 0; tree < found.trees.size(); ++tree) {
        const Contender contender = contenderOf(found, tree);
        const QString figures = shown(capitalised(contender.name) + ": " +
                                      scoreText(schema.task, contender.small.trainScore) + " in training");
        const QString columns = shown(joined(columnsOf(contender.small), ", "));
        auto* item = new QListWidgetItem(figures + '\n' + columns, trees_);
        item->setToolTip(plainTip(figures + "\nIt tests " + (columns.isEmpty() ? "no column" : columns) + "."));
    }
    trees_->setCurrentRow(static_cast<int>(document_.search().chosen()));
}

void SearchChoices::listColumns() {
    columns_->clear();
    const auto found = document_.search().found();
    const std::vector<std::string> forbidden = document_.settings().induction.forbidden;
    std::vector<std::string> names = forbidden;
    for (const std::string& name : columnsOf(found->trees[document_.search().chosen()]))
        if (std::ranges::find(names, name) == names.end())
            names.push_back(name);
    for (const std::string& name : names) {
        QAction* action = columns_->addAction(shown(shortened(name, 80)).replace('&', "&&"), this, [this, name] {
            searchWith([&](InductionOptions& options) {
                if (std::erase(options.forbidden, name) == 0)
                    options.forbidden.push_back(name);
            });
        });
        action->setCheckable(true);
        action->setChecked(std::ranges::find(forbidden, name) != forbidden.end());
    }
}

} // namespace indt::ui
