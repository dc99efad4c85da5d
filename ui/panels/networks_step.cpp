#include "panels/steps.h"

#include "base/text.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "state/fit_advisor.h"
#include "workflow/meta_credit.h"

namespace indt::ui {
namespace {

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

QString fitNoticeOf(const Document& document) {
    const auto& fit = document.run().fit;
    if (!fit || document.activity() == Activity::Fitting)
        return {};
    if (document.fitIsStale())
        return "These networks were fitted with other settings. Fit again to apply these.";
    return fit->stopReason == StopReason::Stopped ? "The fit was stopped, and kept what it had." : "";
}

QWidget* makeFitOptions(Document& document) {
    auto* form = new SettingsForm(document, {"epochs", "width"});
    for (const char* name : {"steps", "rates", "extra-trees"})
        form->showWhen(form->add(name),
                       [](const Settings& settings) { return settings.fitting.method == Method::Meta; });
    for (const char* name : {"coordinates", "omega", "learning-rate", "fit-seed"})
        form->add(name);
    form->showWhen(form->add("networks"),
                   [](const Settings& settings) { return settings.fitting.method == Method::Single; });
    form->add("loss-weights");
    QLabel* weightsHint = makeParagraph("lossWeightsHint", Role::Hint);
    weightsHint->setText("Loss weights do nothing for three separate networks: Adam divides out their scale. They "
                         "matter for one network per tree.");
    form->form().addRow(weightsHint);
    form->showWhen(weightsHint, [](const Settings& settings) { return settings.fitting.ignoresLossWeights(); });
    form->add("threads");
    return form;
}

} // namespace

QWidget* makeNetworksStep(Document& document, const StepActions& actions) {
    auto* main = new SettingsForm(document, {"method", "recipe"});
    QWidget* more = makeFitOptions(document);
    auto* advice = new Notice("fitAdvice", Role::Warning);
    QPushButton* fit = buttonFor("fit", "Fit", actions.fit, Emphasis::Primary);
    QPushButton* resume = buttonFor("continue", "Continue", actions.continueFit);
    QLabel* status = makeParagraph("fitStatus", Role::Hint);
    auto* notice = new Notice("fitNotice", Role::Warning);
    QWidget* card = cardOf(makeLabel("3  Networks", Role::Heading), disclosureFor("moreNetworks", more),
                           {main, more, advice, holding(inRow({fit, resume})), status, notice});

    auto* advisor = new FitAdvisor(document);
    advisor->setParent(card);
    QObject::connect(advisor, &FitAdvisor::advised, advice, &Notice::setText);
    document.onAnyChange(card, [=, &document] {
        resume->setVisible(document.canContinue());
        say(*status, document.activity() == Activity::Fitting ? "Fitting the networks…"
                     : document.run().fit                     ? fitSummary(document.result())
                                                              : obstacleToFitting(document));
        notice->setText(fitNoticeOf(document));
    });
    return card;
}

} // namespace indt::ui
