#include "panels/forest_page.h"

#include "base/text.h"
#include "diagram/colour_scale.h"
#include "workflow/meta_credit.h"

#include <QEvent>

namespace indt::ui {
namespace {

QString scoreMarkup(const Overview& overview) {
    const Task task = overview.moment.forest->schema.task;
    const Evaluation& evaluation = overview.evaluation;
    const bool isSmall = isSmallTree(overview.moment.forest->origin);
    const auto row = [&](const std::string& name, double Scores::*score) {
        QStringList cells{shown(name), shown(scoreText(task, evaluation.original.*score))};
        return evaluation.reconstructed ? cells << shown(scoreText(task, *evaluation.reconstructed.*score)) : cells;
    };
    QList<QStringList> rows{
        {shown(countedRows(overview.moment.forest->split.heldOut.size(), RowScope::HeldOut)), "original"},
        row((isSmall ? "Small tree " : "Forest ") + scoreName(task), &Scores::forest)};
    if (!overview.moment.forest->schema.boosting && !isSmall)
        rows << row("Mean tree", &Scores::meanTree);
    if (task == Task::Classification)
        rows << row("Balanced accuracy", &Scores::balancedAccuracy);
    rows << QStringList{"Constant answer", shown(scoreText(task, evaluation.constant.forest))};
    if (evaluation.reconstructed) {
        rows.front() << "decoded";
        rows << QStringList{"Agreement", "", shown(scoreText(Task::Classification, evaluation.agreement))};
    }
    return tableMarkup(rows);
}

QString factsOf(const Overview& overview, const Run& run) {
    std::vector<std::string> lines;
    if (const auto& model = overview.moment.model) {
        const Forest& trees = overview.moment.forest->trees;
        lines.push_back(describe(overview.evaluation.exact, trees) + " are exact.");
        const bool isFinal = run.fit && run.fit->model == model;
        if (const auto credit = isFinal ? metaCreditOf(run, overview.evaluation.exact) : std::nullopt)
            lines.push_back(describe(*credit));
        else if (isFinal && model->spec.recipe == Recipe::Exact)
            lines.push_back("Before the solve, " + describe(run.fit->beforeSolve, trees) + " were.");
        const std::string onPages = model->pages() > trees.size() ? " on " + counted(model->pages(), "page") : "";
        lines.push_back(
            "The networks take " + counted(model->parameters(), "number") + onPages + ", " +
            roundedText(static_cast<double>(model->parameters()) / static_cast<double>(overview.treeNumbers), 2) +
            " times the trees' own " + countText(overview.treeNumbers) + ".");
    }
    const QString caveats =
        shown(sentenceOn(run.forest->split) + " " + joined(caveatsOf(run, overview.evaluation), " ")).trimmed();
    return (shown(joined(lines, " ")) + "\n\n" + caveats).trimmed();
}

} // namespace

ForestPage::ForestPage(const Document& document, Viewer& viewer)
    : document_(document), viewer_(viewer), thumbnails_(new Thumbnails(viewer)) {
    scores_->setTextFormat(Qt::RichText);
    QVBoxLayout* figures =
        inColumn({scores_, facts_, confusion_[Original], confusion_[Reconstructed], importance_, nullptr});
    figures->setContentsMargins(6, 0, 8, 0);
    QScrollArea* side = scrolling(holding(figures));
    side->setFixedWidth(fontMetrics().averageCharWidth() * 50);
    side->setFocusPolicy(Qt::TabFocus);
    side->setAccessibleName("The forest's figures");
    QHBoxLayout* row = inRow({holding(inColumn({thumbnails_, legend_})), side});
    row->setContentsMargins(6, 6, 0, 2);
    setLayout(row);
    connect(&viewer, &Viewer::overviewChanged, this, &ForestPage::refresh);
    patience_.setSingleShot(true);
    patience_.setInterval(std::chrono::milliseconds(300));
    connect(&document, &Document::runChanged, &patience_, qOverload<>(&QTimer::start));
    connect(&patience_, &QTimer::timeout, this, &ForestPage::admitDelay);
}

void ForestPage::admitDelay() {
    if (viewer_.overviewIsBehind()) {
        say(*facts_, "Comparing the trees…");
        scores_->clear();
        thumbnails_->setEnabled(false);
    }
}

void ForestPage::refresh() {
    const auto& overview = viewer_.overview();
    if (!overview || !document_.run().forest)
        return;
    const std::vector<std::string>& classes = overview->moment.forest->schema.classes;
    patience_.stop();
    thumbnails_->setEnabled(true);
    scores_->setText(scoreMarkup(*overview));
    say(*facts_, factsOf(*overview, document_.run()));
    const QString model = isSmallTree(overview->moment.forest->origin) ? "small tree" : "forest";
    confusion_[Original]->setAccessibleName("Original " + model);
    confusion_[Reconstructed]->setAccessibleName("Reconstructed " + model);
    confusion_[Original]->setMatrix(classes, overview->evaluation.original.confusion);
    confusion_[Reconstructed]->setMatrix(classes, overview->evaluation.reconstructed.value_or(Scores()).confusion);
    importance_->setShares(overview->importance);
    legend_->setItems(overview->moment.model ? errorLegend(ColourBy::ReroutedRows,
                                                           shown(countedRows(overview->rows, overview->scope)), theme())
                                             : LegendItems());
}

void ForestPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

} // namespace indt::ui
