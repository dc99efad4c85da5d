#include "panels/explanation_bar.h"

#include "base/text.h"
#include "look/widgets.h"
#include "workflow/explanation_wording.h"

#include <QProgressBar>
#include <QTimer>

namespace indt::ui {
namespace {

QString meaningOf(const ExplainedModel& model, ExplainedClass label) {
    return shown(joined(sentencesOnOutput(model, label), " ") + " " + sentenceOnDerivedColumns(model)).trimmed();
}

} // namespace

QWidget* makeClassChoice(const char* id, ExplainedRun& run) {
    constexpr int ownAnswer = -1;
    QComboBox* combo = makeNarrowCombo({id, "Class", "The class that the contributions speak for or against."});
    combo->setMinimumContentsLength(12);
    QWidget* choice = holding(inRow({makeLabel("Class"), combo}));
    choice->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    choice->hide();
    QObject::connect(combo, &QComboBox::activated, choice, [combo, &run] {
        const int label = combo->currentData().toInt();
        run.setLabel(label == ownAnswer ? ExplainedClass() : label);
    });
    QObject::connect(&run, &ExplainedRun::forestChanged, choice, [combo, choice, &run] {
        const auto classes = run.forest() ? run.forest()->schema.classes : std::vector<std::string>();
        combo->clear();
        if (classes.size() != 2)
            combo->addItem("Its own answer", ownAnswer);
        for (int label = 0; label < std::ssize(classes); ++label)
            combo->addItem(shown(shortened(classes[label], 80)), label);
        choice->setVisible(!classes.empty());
    });
    QObject::connect(&run, &ExplainedRun::outdated, choice, [combo, &run] {
        combo->setCurrentIndex(combo->findData(run.label() ? static_cast<int>(*run.label()) : ownAnswer));
    });
    return choice;
}

QWidget* makeExplanationFooter(ExplainedRun& run) {
    QLabel* meaning = makeParagraph("explanationUnit", Role::Hint);
    QLabel* phase = makeLabel();
    auto* progress = named(new QProgressBar, {"explanationProgress", "Progress", ""});
    progress->setFixedSize(120, phase->fontMetrics().height());
    progress->setTextVisible(false);
    QPushButton* stop = makeButton({"stopExplaining", "Stop", "Stop explaining (Esc)."});
    QPushButton* resume = makeButton({"resumeExplaining", "Go on", "Find what is still lacking."});
    QWidget* work = holding(inRow({phase, progress, stop}));
    work->hide();
    QWidget* stopped = holding(inRow({makeLabel("Stopped."), resume}));
    stopped->hide();
    QHBoxLayout* row = inRow({meaning, work, stopped});
    row->setStretch(0, 1);
    QWidget* footer = holding(row);
    meaning->setMinimumHeight(stop->sizeHint().height()); // so that the plots keep their size as work comes and goes

    auto* delay = new QTimer(footer); // quick work shows nothing
    delay->setSingleShot(true);
    delay->setInterval(200);
    QObject::connect(delay, &QTimer::timeout, work, &QWidget::show);
    QObject::connect(stop, &QPushButton::clicked, &run, &ExplainedRun::stop);
    QObject::connect(resume, &QPushButton::clicked, &run, &ExplainedRun::resume);
    QObject::connect(&run, &ExplainedRun::progressed, footer, [=](const QString& name, double fraction) {
        phase->setText(name);
        progress->setValue(static_cast<int>(100 * fraction));
        if (work->isHidden() && !delay->isActive())
            delay->start();
    });
    const auto refresh = [=, &run] {
        if (!run.busy() || run.isStopped()) {
            delay->stop();
            work->hide();
        }
        stopped->setVisible(run.isStopped());
        meaning->setText(run.model() ? meaningOf(*run.model(), run.label()) : "");
    };
    QObject::connect(&run, &ExplainedRun::activityChanged, footer, refresh);
    QObject::connect(&run, &ExplainedRun::workWanted, footer, refresh);
    return footer;
}

} // namespace indt::ui
