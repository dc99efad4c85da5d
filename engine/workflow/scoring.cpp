#include "workflow/scoring.h"

#include "base/text.h"
#include "splitting/repeats.h"
#include "workflow/constant_answer.h"
#include "workflow/evaluation.h"

namespace indt {

ScoreSheet sheetOf(const TrainedForest& forest, const LabelledRows& scored, std::vector<double> predictions,
                   std::span<const double> probabilities) {
    ScoreSheet sheet{.rows = scored.rows, .constant = constantScores(forest, scored)};
    if (scored.schema.task == Task::Regression) {
        double squares = 0;
        double distances = 0;
        for (std::size_t at = 0; at < predictions.size(); ++at) {
            const Row row = scored.rows[at];
            const double miss = scored.target[row] - predictions[at];
            squares += scored.weightOf(row) * miss * miss;
            distances += scored.weightOf(row) * std::abs(miss);
        }
        sheet.rootMeanSquareError = std::sqrt(squares / scored.totalWeight());
        sheet.meanAbsoluteError = distances / scored.totalWeight();
    }
    sheet.scores = scoreOf(std::move(predictions), scored, probabilities);
    return sheet;
}

ScoreSheet scoreAnswers(const Query& query, const Answers& answers) {
    const NewTarget& target = query.rows.target;
    if (target.problem)
        throw Error(*target.problem);
    Rows rows;
    std::vector<double> predictions;
    std::vector<double> probabilities;
    const Schema schema{.task = query.forest->schema.task, .classes = target.classes};
    const LabelledRows scored{schema, query.features,         *target.values,
                              rows,   spanOf(target.weights), query.forest->costs};
    const std::size_t width = answers.probabilities.size() / std::max<std::size_t>(answers.values.size(), 1);
    for (Row row = 0; row < answers.values.size(); ++row) {
        if (std::isnan((*target.values)[row] - answers.values[row]) || scored.weightOf(row) == 0)
            continue;
        rows.push_back(row);
        predictions.push_back(answers.values[row]);
        std::ranges::copy(std::span(answers.probabilities).subspan(row * width, width),
                          std::back_inserter(probabilities));
    }
    return sheetOf(*query.forest, scored, std::move(predictions), probabilities);
}

TextTable tableOf(const TrainedForest& forest, std::span<const ScoreSheet> sheets, std::span<const std::string> names) {
    const Schema& schema = forest.schema;
    TextTable table{{counted(sheets.front().rows.size(), "row")}};
    table.front().insert(table.front().end(), names.begin(), names.end());
    const auto add = [&](const std::string& name, const auto& textOf) {
        table.push_back({name});
        for (const ScoreSheet& sheet : sheets)
            table.back().push_back(textOf(sheet));
    };
    add(scoreName(schema.task), [&](const ScoreSheet& sheet) { return scoreText(schema.task, sheet.scores.forest); });
    add("constant answer's " + scoreName(schema.task),
        [&](const ScoreSheet& sheet) { return scoreText(schema.task, sheet.constant.forest); });
    if (schema.task == Task::Classification) {
        add("balanced accuracy",
            [&](const ScoreSheet& sheet) { return scoreText(schema.task, sheet.scores.balancedAccuracy); });
        add("AUC", [](const ScoreSheet& sheet) { return decimalScoreText(sheet.scores.auc); });
        add("log loss", [](const ScoreSheet& sheet) { return decimalScoreText(sheet.scores.logLoss); });
        if (!forest.costs.empty()) {
            add("cost per row", [](const ScoreSheet& sheet) { return decimalScoreText(sheet.scores.cost); });
            add("constant answer's cost",
                [](const ScoreSheet& sheet) { return decimalScoreText(sheet.constant.cost); });
        }
        return table;
    }
    const ValueStyle& style = schema.targetStyle;
    const std::string unit = style.sign.empty() ? "" : ", " + style.sign;
    add("root mean square error" + unit,
        [&](const ScoreSheet& sheet) { return spreadText(sheet.rootMeanSquareError, style); });
    add("mean absolute error" + unit,
        [&](const ScoreSheet& sheet) { return spreadText(sheet.meanAbsoluteError, style); });
    return table;
}

std::vector<std::string> caveatsOnScores(const Query& query, const ScoreSheet& sheet) {
    const TrainedForest& forest = *query.forest;
    const NewTarget& target = query.rows.target;
    const std::vector<double>& values = *target.values;
    std::vector<std::string> caveats;
    std::string warning = scoreWarningOf(forest, "these rows");
    if (warning.empty())
        warning = warningOnRepeats(countRepeats(*forest.data, forest.split.training, query.rows.values, target.values),
                                   values.size(), "row");
    if (!warning.empty())
        caveats.push_back(warning);
    if (const std::string weak = warningOnConstant(forest, sheet.scores, sheet.constant); !weak.empty())
        caveats.push_back(weak);
    if (const auto without = std::ranges::count_if(values, [](double value) { return std::isnan(value); }); without > 0)
        caveats.push_back(
            counted(static_cast<std::size_t>(without), "row has no target, and is", "rows have no target, and are") +
            " not scored.");
    if (const std::size_t known = forest.schema.classes.size(); target.classes.size() > known)
        caveats.push_back("The model does not know " + counted(target.classes.size() - known, "class", "classes") +
                          ", such as " + inQuotes(target.classes[known]) + ". Those rows count as wrong.");
    return caveats;
}

AnsweredRows answerAndScore(const Run& run, Query query, int threads, const JobControl& control) {
    AnsweredRows found{run, std::move(query)};
    const bool scored = found.query.rows.target.values != nullptr;
    for (const Side side : std::span(sides).first(run.fit ? 2 : 1)) {
        found.answers.push_back(answer(found.query, run.trees(side), Probabilities::With, threads, control));
        if (scored)
            found.sheets.push_back(scoreAnswers(found.query, found.answers.back()));
    }
    if (scored)
        found.caveats = caveatsOnScores(found.query, found.sheets.back());
    return found;
}

} // namespace indt
