#include "panels/judge_page.h"

#include "base/text.h"
#include "panels/saving_links.h"
#include "plots/judgement_charts.h"
#include "plots/residual_chart.h"
#include "run/class_choices.h"
#include "tree/wording.h"

namespace indt::ui {
namespace {

constexpr int thresholdSteps = 1'000;

/// With two classes, a threshold is also a ratio of costs.
QString thresholdSentence(const Judgement& found, std::optional<double> threshold) {
    if (!threshold)
        return "as the model answers";
    const bool hasCost = found.forest->schema.classes.size() == 2 && *threshold > 0 && *threshold < 1;
    return shown("above " + percentText(*threshold) +
                 (hasCost ? ", as if a miss cost " + roundedText(1 / *threshold - 1, 3) : ""));
}

/// About where the model's own answers change.
double ownThresholdOf(const Judgement& found) {
    const std::optional<double> known = decisionThresholdOf(*found.forest);
    return !known ? 0.5 : found.label == positiveClassOf(*found.forest) ? *known : 1 - *known;
}

} // namespace

JudgePage::JudgePage(Document& document, Judge& judge) : judge_(judge), thresholdBar_(makeThresholdBar()) {
    scores_->setTextFormat(Qt::RichText);
    figures_->setTextFormat(Qt::RichText);
    QVBoxLayout* numbers = inColumn({scores_, confusion_, figures_, caveats_, nullptr});
    numbers->setContentsMargins(0, 0, 6, 0);
    QScrollArea* side = scrolling(holding(numbers));
    side->setFixedWidth(fontMetrics().averageCharWidth() * 42);
    side->setFocusPolicy(Qt::TabFocus);
    side->setAccessibleName("The held-out scores");

    curves_ = {makePlot("roc", "ROC curve", document), makePlot("precision-recall", "Precision and recall", document),
               makePlot("lift", "Lift", document)};
    calibration_ = makePlot("calibration", "Calibration", document);
    residuals_ = makePlot("held-out-residuals", "Residuals", document);
    QWidget* upper = holding(inRow({curves_[0].frame, curves_[1].frame, residuals_.frame}));
    QWidget* plots = holding(inColumn({upper, holding(inRow({curves_[2].frame, calibration_.frame}))}));
    QHBoxLayout* halves = inRow({side, plots});
    halves->setStretchFactor(plots, 1);
    QVBoxLayout* column = inColumn({thresholdBar_, holding(halves)});
    column->setContentsMargins(8, 6, 6, 6);
    column->setStretch(1, 1);
    setLayout(column);

    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        curves_[curve].view->pickByDragging();
        connect(curves_[curve].view, &ChartView::draggedTo, this, [this, curve](double place) {
            if (const auto& found = judge_.judgement(); found && !found->cutOffs.empty())
                judge_.setThreshold(thresholdNear(place, *found, static_cast<RankingCurve>(curve)));
        });
    }
    connect(&judge, &Judge::changed, this, &JudgePage::refresh);
    connect(&judge, &Judge::thresholdChanged, this, &JudgePage::showThreshold);
    refresh();
}

JudgePage::Plot JudgePage::makePlot(const char* id, const QString& title, Document& document) {
    auto* view = named(new ChartView(ChartView::Legend::None), {id, title, ""});
    view->setMinimumWidth(150);
    QPushButton* save = makeFigureLink("saveJudgedPlot", id, *view, document);
    save->setText("Save…");
    QVBoxLayout* column = inColumn({holding(inRow({makeLabel(title, Role::Heading), nullptr, save})), view});
    column->setSpacing(0);
    column->setStretchFactor(view, 1);
    QWidget* frame = holding(column);
    frame->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // so that all are of one size
    frame->setMinimumSize(frame->minimumSizeHint());
    return {view, frame};
}

QWidget* JudgePage::makeThresholdBar() {
    slider_->setRange(0, thresholdSteps);
    slider_->setSingleStep(thresholdSteps / 100);
    slider_->setPageStep(thresholdSteps / 10);
    label_->setMinimumContentsLength(8);
    label_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    thresholdText_->setObjectName("thresholdText");
    thresholdText_->setMinimumWidth(fontMetrics().horizontalAdvance("above 99.9%, as if a miss cost 0.00999"));
    connect(label_, &QComboBox::activated, this,
            [this](int label) { judge_.setLabel(static_cast<std::size_t>(label)); });
    connect(slider_, &QSlider::valueChanged, this,
            [this](int step) { judge_.setThreshold(static_cast<double>(step) / thresholdSteps); });
    connect(reset_, &QPushButton::clicked, this, [this] { judge_.setThreshold({}); });
    return holding(inRow({makeLabel("Flag"), label_, slider_, thresholdText_, reset_}));
}

void JudgePage::refresh() {
    const auto& found = judge_.judgement();
    const bool scored = found && !found->sheet.rows.empty();
    const bool ranked = scored && !found->cutOffs.empty();
    thresholdBar_->setVisible(scored && found->label);
    slider_->setEnabled(ranked);
    for (const Plot& plot : curves_)
        plot.frame->setVisible(ranked);
    calibration_.frame->setVisible(scored && !found->bands.empty());
    residuals_.frame->setVisible(scored && !found->label);
    say(*caveats_, found ? shown(sentenceOn(found->forest->split) + " " + joined(found->caveats, " ")).trimmed()
                         : "Scoring the held-out rows…");
    scores_->clear();
    showThreshold();
    if (!scored)
        return;
    const TrainedForest& forest = *found->forest;
    TextTable table = tableOf(forest, {&found->sheet, 1}, std::array<std::string, 1>());
    table.front().front() = counted(found->sheet.rows.size(), "held-out row");
    scores_->setText(tableMarkup(table));
    label_->clear();
    for (std::size_t label = 0; label < forest.schema.classes.size(); ++label)
        label_->addItem(shown(shortened(describeClass(forest.schema, label), 60)));
    label_->setCurrentIndex(static_cast<int>(found->label.value_or(0)));
    if (!found->bands.empty())
        calibration_.view->setChart(calibrationChart(found));
    if (!found->label)
        residuals_.view->setChart(residualChart(forest.schema, found->sheet, *forest.data->target));
}

void JudgePage::showThreshold() {
    const auto& found = judge_.judgement();
    const std::optional<double> threshold = judge_.threshold();
    const std::vector<std::string> classes = found ? found->forest->schema.classes : std::vector<std::string>();
    reset_->setEnabled(threshold.has_value());
    confusion_->setAccessibleName(threshold ? "Confusion at this threshold" : "Confusion");
    confusion_->setMatrix(classes, found ? found->sheet.scores.confusion : std::vector<double>());
    say(*figures_, {});
    thresholdText_->setText("no held-out row has it, or all have");
    if (!found || found->cutOffs.empty())
        return;
    const CutOff cutOff = found->cutOffAt(threshold);
    if (threshold)
        confusion_->setMatrix(
            classes.size() == 2 ? classes : std::vector<std::string>{"any other", classes[found->label.value_or(0)]},
            found->confusionOf(cutOff));
    say(*figures_, tableMarkup(found->figuresOf(cutOff)));
    thresholdText_->setText(thresholdSentence(*found, threshold));
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(threshold.value_or(ownThresholdOf(*found)) * thresholdSteps));
    for (std::size_t curve = 0; curve < curves_.size(); ++curve)
        curves_[curve].view->setChart(rankingChart(found, static_cast<RankingCurve>(curve), cutOff));
}

} // namespace indt::ui
