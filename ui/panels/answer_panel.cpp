#include "panels/answer_panel.h"

#include "base/text.h"
#include "look/setting_words.h"
#include "panels/saving_links.h"
#include "plots/residual_chart.h"
#include "state/answers_model.h"
#include "tree/wording.h"

namespace indt::ui {
namespace {

std::vector<NamedShare> likeliestOf(const Schema& schema, const Answers& answers, Row row) {
    constexpr std::size_t mostBars = 5;
    std::vector<NamedShare> shares;
    for (const std::string& name : schema.classes)
        shares.push_back({name, answers.probabilities[row * schema.classes.size() + shares.size()]});
    return largestShares(std::move(shares), mostBars);
}

std::string headlineFor(const AnsweredRows& found, Row row, bool typed) {
    const Schema& schema = found.run.forest->schema;
    const std::string own = describePrediction(schema, found.answers.back().values[row]);
    const std::string original = describePrediction(schema, found.answers.front().values[row]);
    return (typed ? "" : "Row " + countText(std::size_t{row} + 1) + ": ") + shortened(schema.target, 60) + " = " +
           shortened(own, 100) +
           (own == original ? "" : " by the reconstruction, and " + shortened(original, 100) + " by the original");
}

} // namespace

AnswerPanel::AnswerPanel(const Predictor& predictor, Document& document)
    : predictor_(predictor), saveResiduals_(makeFigureLink("saveResiduals", "residuals", *residuals_, document)) {
    scores_->setTextFormat(Qt::RichText);
    residuals_->setFixedHeight(230);
    QVBoxLayout* column = inColumn({answer_, rule_, probabilities_[Original], probabilities_[Reconstructed],
                                    holding(inRow({reasons_, nullptr})), scores_, caveats_, confusion_, residuals_,
                                    holding(inRow({nullptr, saveResiduals_})), nullptr});
    column->setContentsMargins(6, 4, 8, 0);
    column->insertSpacing(column->indexOf(scores_), 8);
    setLayout(column);
    connect(&predictor, &Predictor::rowChosen, this, &AnswerPanel::showRow);
    connect(&predictor, &Predictor::changed, this, &AnswerPanel::showScores);
    showRow();
    showScores();
}

void AnswerPanel::showRow() {
    const auto& found = predictor_.found();
    const std::optional<Row> row = found ? predictor_.row() : std::nullopt;
    const bool typed = std::holds_alternative<TypedRow>(predictor_.source());
    say(*answer_, row ? shown(headlineFor(*found, *row, typed)) : "");
    reasons_->setVisible(row.has_value());
    const bool hasRule = row && isSmallTree(found->run.forest->origin);
    say(*rule_, hasRule ? shown("Rule: " + ruleFor(found->query, found->run.forest->trees.front(), *row)) : "");
    for (const Side side : sides) {
        const bool present = row && side < found->answers.size();
        if (present)
            probabilities_[side]->setAccessibleName(shown(answerTitle(found->run, side)));
        probabilities_[side]->setShares(present ? likeliestOf(found->run.forest->schema, found->answers[side], *row)
                                                : std::vector<NamedShare>());
    }
}

void AnswerPanel::showScores() {
    const auto& found = predictor_.found();
    if (std::exchange(scored_, found) == found && found)
        return;
    const bool scored = found && !found->sheets.empty();
    const bool regression = scored && found->run.forest->schema.task == Task::Regression;
    residuals_->setVisible(regression);
    saveResiduals_->setVisible(regression);
    if (!scored) {
        const std::optional<Error> problem = found ? found->query.rows.target.problem : std::nullopt;
        say(*scores_, {});
        say(*caveats_, problem ? worded(problem->message()) : "");
        confusion_->setMatrix({}, {});
        return;
    }
    const Side side = found->run.defaultSide();
    const std::vector<std::string> names =
        found->run.fit ? std::vector<std::string>{"original", "decoded"} : std::vector<std::string>{""};
    say(*scores_, tableMarkup(tableOf(*found->query.forest, found->sheets, names)));
    say(*caveats_, shown(joined(found->caveats, " ")));
    confusion_->setAccessibleName(found->run.fit ? "Confusion of the reconstruction" : "Confusion");
    confusion_->setMatrix(found->query.rows.target.classes, found->sheets[side].scores.confusion, "row");
    if (regression)
        residuals_->setChart(
            residualChart(found->run.forest->schema, found->sheets[side], *found->query.rows.target.values));
}

} // namespace indt::ui
