#include "panels/steps_panel.h"

#include "base/text.h"
#include "data/limits.h"
#include "panels/settings_form.h"
#include "workflow/constant_answer.h"
#include "workflow/meta_credit.h"

#include <QAction>
#include <QFileInfo>

namespace indt::ui {
namespace {

QPushButton* buttonFor(const char* id, const QString& label, QAction* action, Emphasis emphasis) {
    QPushButton* button = makeButton({id, label, {}}, emphasis);
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QFrame* cardOf(const QString& title, QWidget* corner, std::initializer_list<QWidget*> widgets) {
    auto* card = new QFrame;
    setRole(*card, Role::Card);
    QVBoxLayout* column = inColumn(widgets);
    column->insertLayout(0, inRow({makeLabel(title, Role::Heading), nullptr, corner}));
    column->setContentsMargins(10, 6, 10, 8);
    column->setSpacing(5);
    card->setLayout(column);
    return card;
}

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

/// The notes themselves are too long for the side.
QString importNoticeOf(const TrainedForest& forest) {
    const std::size_t notes = forest.importRemarks.notes.size();
    if (forest.rowsInDoubt > 0)
        return shown(warningOnMissingCells(forest.rowsInDoubt));
    return notes > 0 ? shown("The Forest tab has " + counted(notes, "note") + " on how it was matched with the data.")
                     : "";
}

QString noticeOn(const Result& result) {
    const TrainedForest& forest = *result.run.forest;
    const std::string weak = warningOnConstant(forest, result.evaluation.original, result.evaluation.constant);
    return (shown(weak) + " " + importNoticeOf(forest)).trimmed();
}

QString fitSummary(const Result& result) {
    const Fit& fit = *result.run.fit;
    std::string text = describe(result.evaluation.exact, result.run.forest->trees) + " exact, after " +
                       counted(fit.epochs, "epoch") + (fit.seconds > 0 ? " in " + secondsText(fit.seconds) : "") + ".";
    if (!result.run.forest->split.heldOut.empty())
        text += " Agreement " + percentText(result.evaluation.agreement) + ".";
    if (const auto credit = metaCreditOf(result.run, result.evaluation.exact))
        text += " " + describe(*credit);
    const Experiment* row = result.notebook.rowOf(result.run);
    return shown(row != nullptr && result.notebook.experiments.size() > 1 ? shortened(row->title(), 60) + ": " + text
                                                                          : text);
}

} // namespace

QString obstacleToTraining(const Document& document) {
    if (document.path().isEmpty())
        return "Open a data set first.";
    if (!document.isFree())
        return "Wait for the running job, or stop it.";
    return document.problem().isEmpty() ? "" : "Settle the problem on the Data tab first.";
}

QString obstacleToFitting(const Document& document) {
    if (!document.run().forest)
        return "Train a forest first.";
    return document.isFree() ? "" : "Wait for the running job, or stop it.";
}

StepsPanel::StepsPanel(Document& document, const StepActions& actions) : document_(document), advisor_(document) {
    QVBoxLayout* column =
        inColumn({makeDataStep(actions), makeForestStep(actions), makeNetworksStep(actions), nullptr});
    column->setContentsMargins(6, 4, 2, 4);
    setLayout(column);
    connect(&document, &Document::tableChanged, this, &StepsPanel::listTargets);
    connect(&document, &Document::resultsChanged, this, &StepsPanel::listResults);
    document.onAnyChange(this, [this] { refresh(); });
    connect(results_, &QComboBox::activated, this,
            [this] { document_.show(static_cast<ResultKind>(results_->currentData().toInt())); });
}

QWidget* StepsPanel::makeDataStep(const StepActions& actions) {
    named(target_, {"target", "Target", shown(settingNamed("target").help)});
    target_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    target_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(target_, &QComboBox::activated, this, [this](int column) {
        Settings settings = document_.settings();
        settings.reading.target = document_.table()->columns[column].name;
        settings.reading.task.reset();
        std::erase(settings.reading.ignore, settings.reading.target);
        document_.changeSettings(std::move(settings));
    });
    QPushButton* preview =
        makeButton({"preview", "Preview", "See how the file is read, and change that."}, Emphasis::Link);
    connect(preview, &QPushButton::clicked, this, &StepsPanel::previewRequested);
    QLabel* caption = makeLabel("Target");
    caption->setMinimumWidth(fontMetrics().averageCharWidth() * 8);
    return cardOf("1  Data", holding(inRow({preview, buttonFor("openOther", "Open…", actions.open, Emphasis::Link)})),
                  {dataStatus_, holding(inRow({caption, target_}))});
}

QWidget* StepsPanel::makeForestStep(const StepActions& actions) {
    results_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    results_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* main = new SettingsForm(document_);
    main->add("trees");
    main->add("depth");
    auto* more = new SettingsForm(document_);
    more->add("seed");
    more->add("test-fraction");
    more->add("split");
    more->add("criterion");
    more->add("min-leaf");
    more->add("max-features");
    more->add("sample-fraction");
    more->add("class-weight");
    more->add("vote");
    more->add("no-bootstrap");
    more->add("prune");
    more->add("pca");
    more->form().addRow(buttonFor("import", "Import a model instead…", actions.importForest, Emphasis::Link));
    QPushButton* train = buttonFor("train", "Train", actions.train, Emphasis::Primary);
    connect(
        &document_, &Document::opened, train,
        [this, train] { // the next step, once the reading has ended
            if (document_.hasDataFile() && isVisible())
                train->setFocus();
        },
        Qt::QueuedConnection);
    connect(train, &QPushButton::clicked, this,
            [this, train] { focusWhileTraining_ = train->isEnabled() ? nullptr : window()->focusWidget(); });
    return cardOf("2  Forest", disclosureFor("moreForest", more),
                  {main, more, train, resultsRow_, forestStatus_, forestNotice_});
}

QWidget* StepsPanel::makeNetworksStep(const StepActions& actions) {
    auto* main = new SettingsForm(document_);
    main->add("method");
    main->add("recipe");
    auto* more = new SettingsForm(document_);
    more->add("epochs");
    more->add("width");
    const auto isMeta = [](const Settings& settings) { return settings.fitting.method == Method::Meta; };
    more->showWhen(more->add("steps"), isMeta);
    more->showWhen(more->add("rates"), isMeta);
    more->showWhen(more->add("extra-trees"), isMeta);
    more->add("coordinates");
    more->add("omega");
    more->add("learning-rate");
    more->add("fit-seed");
    more->showWhen(more->add("networks"),
                   [](const Settings& settings) { return settings.fitting.method == Method::Single; });
    more->add("loss-weights");
    QLabel* weightsHint = makeParagraph("lossWeightsHint", Role::Hint);
    weightsHint->setText("Loss weights do nothing for three separate networks: Adam divides out their scale. They "
                         "matter for one network per tree.");
    more->form().addRow(weightsHint);
    more->showWhen(weightsHint, [](const Settings& settings) { return settings.fitting.ignoresLossWeights(); });
    more->add("threads");

    auto* advice = new Notice("fitAdvice", Role::Warning);
    connect(&advisor_, &FitAdvisor::advised, advice, &Notice::setText);
    QPushButton* resume = buttonFor("continue", "Continue", actions.continueFit, Emphasis::Normal);
    document_.onAnyChange(resume, [this, resume] { resume->setVisible(document_.canContinue()); });
    QPushButton* fit = buttonFor("fit", "Fit", actions.fit, Emphasis::Primary);
    connect(actions.fit, &QAction::changed, this, [this, fit] {
        if (!fit->isEnabled() || focusWhileTraining_ == nullptr)
            return;
        if (focusWhileTraining_->hasFocus()) // the user has not gone elsewhere meanwhile
            fit->setFocus();
        focusWhileTraining_.clear();
    });
    return cardOf("3  Networks", disclosureFor("moreNetworks", more),
                  {main, more, advice, holding(inRow({fit, resume})), fitStatus_, fitNotice_,
                   buttonFor("export", "Export…", actions.exportRun, Emphasis::Normal)});
}

void StepsPanel::listTargets() {
    target_->clear();
    if (!document_.table())
        return;
    for (const Column& column : document_.table()->columns)
        target_->addItem(shown(shortened(column.name, 100)));
    target_->setCurrentIndex(static_cast<int>(document_.table()->target));
}

void StepsPanel::listResults() {
    const ResultList& results = document_.results();
    results_->clear();
    for (const ResultKind kind : results.made())
        results_->addItem(shown(capitalised(nameOf(kind).toStdString())) + (results[kind].saved ? "" : " *"),
                          static_cast<int>(kind));
    results_->setCurrentIndex(results_->findData(static_cast<int>(results.shownKind())));
    resultsRow_->setVisible(results_->count() > 1);
}

void StepsPanel::refresh() {
    const Result& result = document_.result();
    const Activity activity = document_.activity();
    QString data = QFileInfo(document_.path()).fileName();
    if (const auto& table = document_.table())
        data += shown(": " + counted(table->usableRows(), "row") + ", " +
                      (table->task == Task::Regression
                           ? "regression"
                           : counted(table->columns[table->target].categories.size(), "class", "classes")) +
                      ".");
    dataStatus_->setText(data);
    target_->setEnabled(document_.hasDataFile() && (document_.isFree() || activity == Activity::Reading));

    say(*forestStatus_, activity == Activity::Training ? "Growing the trees…"
                        : result.run.forest            ? forestSummary(result)
                                                       : obstacleToTraining(document_));
    say(*fitStatus_, activity == Activity::Fitting ? "Fitting the networks…"
                     : result.run.fit              ? fitSummary(result)
                                                   : obstacleToFitting(document_));
    QString forestNote = result.run.forest ? noticeOn(result) : "";
    if (document_.forestIsStale())
        forestNote = "This forest was made with other settings. Train again to apply these.";
    forestNotice_->setText(activity == Activity::Training ? "" : forestNote);
    QString fitNote = result.run.fit && result.run.fit->stopReason == StopReason::Stopped
                          ? "The fit was stopped, and kept what it had."
                          : "";
    if (document_.fitIsStale())
        fitNote = "These networks were fitted with other settings. Fit again to apply these.";
    fitNotice_->setText(activity == Activity::Fitting ? "" : fitNote);
    results_->setEnabled(document_.isFree());
}

} // namespace indt::ui
