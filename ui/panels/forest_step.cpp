#include "panels/steps.h"

#include "base/text.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "workflow/constant_answer.h"

namespace indt::ui {
namespace {

QString forestSummary(const Result& result) {
    const TrainedForest& forest = *result.run.forest;
    const Task task = forest.schema.task;
    std::string text =
        counted(forest.trees.size(),
                std::array{"tree", forest.schema.boosting ? "imported, boosted tree" : "imported tree",
                           "generated tree", "summary tree", "small tree"}[static_cast<std::size_t>(forest.origin)]) +
        ", " + counted(nodeCount(forest.trees), "node") + ".";
    if (!forest.split.heldOut.empty())
        text += " Held-out " + scoreName(task) + " " + scoreText(task, result.evaluation.original.forest) +
                "; a constant answer has " + scoreText(task, result.evaluation.constant.forest) + ". " +
                sentenceOn(forest.split);
    if (const std::string warning = scoreWarningOf(forest); !warning.empty() && !forest.split.heldOut.empty())
        text += " " + warning;
    return shown(text);
}

/// The notes themselves are too long for the side, and stand on that tab.
QString importNoticeOf(const TrainedForest& forest, const std::string& tab) {
    const std::size_t notes = forest.importRemarks.notes.size();
    if (forest.rowsInDoubt > 0)
        return shown(warningOnMissingCells(forest.rowsInDoubt));
    return notes > 0
               ? shown("The " + tab + " tab has " + counted(notes, "note") + " on how it was matched with the data.")
               : "";
}

QString noticeOn(const Document& document, const JobChoice& choice) {
    const Result& result = document.result();
    if (!result.run.forest || document.activity() == Activity::Training)
        return {};
    if (document.forestIsStale())
        return "This forest was made with other settings. Train again to apply these.";
    const TrainedForest& forest = *result.run.forest;
    const std::string weak = warningOnConstant(forest, result.evaluation.original, result.evaluation.constant);
    return (shown(weak) + " " + importNoticeOf(forest, choice.is(WindowJob::ExplainModel) ? "Judge" : "Forest"))
        .trimmed();
}

/// It shows only when there is more than one result.
QWidget* makeResultChoice(Document& document) {
    QComboBox* combo =
        makeNarrowCombo({"results", "Result shown",
                         "Which result the tabs show, and the steps act on. A star marks one that is not saved."});
    QWidget* row = holding(inRow({makeLabel("Showing"), combo}));
    QObject::connect(combo, &QComboBox::activated, row,
                     [combo, &document] { document.show(static_cast<ResultKind>(combo->currentData().toInt())); });
    QObject::connect(&document, &Document::activityChanged, row,
                     [combo, &document] { combo->setEnabled(document.isFree()); });
    QObject::connect(&document, &Document::resultsChanged, row, [combo, row, &document] {
        const ResultList& results = document.results();
        combo->clear();
        for (const ResultKind kind : results.made())
            combo->addItem(shown(capitalised(nameOf(kind).toStdString())) + (results[kind].saved ? "" : " *"),
                           static_cast<int>(kind));
        combo->setCurrentIndex(combo->findData(static_cast<int>(results.shownKind())));
        row->setVisible(combo->count() > 1);
    });
    return row;
}

} // namespace

QWidget* makeForestStep(Document& document, const JobChoice& choice, const StepActions& actions) {
    QLabel* heading = makeLabel({}, Role::Heading);
    auto* main = new SettingsForm(document, {"trees", "depth"});
    auto* more = new SettingsForm(
        document, {"criterion", "min-leaf", "max-features", "sample-fraction", "vote", "no-bootstrap", "prune", "pca"});
    QHBoxLayout* buttons = inRow({buttonFor("train", "Train", actions.train, Emphasis::Primary),
                                  buttonFor("import", "Import…", actions.importForest)});
    buttons->setStretch(0, 1);
    QLabel* status = makeParagraph("forestStatus", Role::Hint);
    auto* notice = new Notice("forestNotice", Role::Warning);
    QWidget* card = cardOf(heading, disclosureFor("moreForest", more),
                           {main, more, holding(buttons), makeResultChoice(document), status, notice});

    const auto refresh = [=, &document, &choice] {
        heading->setText(choice.is(WindowJob::ExplainModel) ? "2  Model" : "2  Forest");
        say(*status, document.activity() == Activity::Training ? "Growing the trees…"
                     : document.run().forest                   ? forestSummary(document.result())
                                                               : obstacleToTraining(document));
        notice->setText(noticeOn(document, choice));
    };
    document.onAnyChange(card, refresh);
    choice.follow(card, refresh);
    return card;
}

} // namespace indt::ui
