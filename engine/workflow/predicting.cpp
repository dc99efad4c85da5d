#include "workflow/predicting.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/export.h"
#include "reading/columns/column_names.h"
#include "tree/prediction.h"
#include "tree/wording.h"
#include "workflow/evaluation.h"
#include "workflow/generating.h"

namespace indt {
namespace {

/// The answers' columns keep their names, and a column of the file that has one of them gives way.
std::string answersHeader(const Query& query, const Answers& answers) {
    std::vector<std::string> names{"prediction"};
    if (const auto& classes = query.forest->schema.classes; !answers.probabilities.empty())
        names.insert(names.end(), classes.begin(), classes.end());
    const auto own = std::ssize(names);
    if (const auto& texts = query.rows.texts)
        names.insert(names.end(), texts->names().begin(), texts->names().end());
    names = uniqueNames(std::move(names));
    std::rotate(names.begin(), names.begin() + own, names.end());
    std::ranges::transform(names, names.begin(), spreadsheetCell);
    return joined(names, ",") + "\n";
}

void requireKnownRanges(const TrainedForest& forest, const Matrix& inputs) {
    for (const KnownRange& range : forest.importRemarks.ranges)
        for (const double cell : *inputs.columns[range.column])
            if ((cell < range.low || cell > range.high) && std::ranges::count(range.besides, cell) == 0)
                throw Error(inQuotes(forest.data->inputs[range.column].name) + " has the value " + roundedText(cell) +
                            ", and the steps before the imported model could be followed only from " +
                            roundedText(range.low) + " to " + roundedText(range.high) +
                            ". Correct that cell, or make it a missing one.");
}

} // namespace

Query::Query(std::shared_ptr<const TrainedForest> forest, NewRows rows, const JobControl& control)
    : forest(std::move(forest)), rows(std::move(rows)),
      features(this->forest->schema.featuresOf(this->rows.values, control)) {
    requireKnownRanges(*this->forest, this->rows.values);
    if (const std::size_t inDoubt = this->forest->importRemarks.rowsInDoubt(features); inDoubt > 0)
        this->rows.warnings.push_back(warningOnMissingCells(inDoubt));
}

ReadingOptions readingForNewRows(const Run& run) {
    return {.missing = run.forest->data->reading.missing};
}

Answers answer(const Query& query, const Forest& trees, Probabilities probabilities, int threads,
               const JobControl& control) {
    const Schema& schema = query.forest->schema;
    const std::size_t rows = query.features.rows();
    Answers answers;
    if (probabilities == Probabilities::With) {
        requireMemory(static_cast<double>(sizeof(double) * rows * schema.classes.size()),
                      "A table of these probabilities", "Predict fewer rows at a time.");
        answers.probabilities.resize(rows * schema.classes.size());
    }
    const auto answersOf = [&](const Ensemble& model) {
        return predictInParallel(model, query.features, allRows(rows), threads, control, answers.probabilities);
    };
    if (probabilities == Probabilities::With && lacksProbabilities(*query.forest)) {
        const Run whole = withProbabilities(withTrees(*query.forest, trees, query.forest->origin), control);
        answers.values = answersOf({whole.forest->trees, whole.forest->schema});
    } else {
        answers.values = answersOf({trees, schema});
    }
    return answers;
}

std::string answersCsv(const Query& query, const Answers& answers, std::span<const Row> order) {
    const Schema& schema = query.forest->schema;
    const auto& texts = query.rows.texts;
    std::vector<std::string> classes;
    for (const std::string& name : schema.classes)
        classes.push_back(spreadsheetCell(name));
    const std::size_t shares = answers.probabilities.empty() ? 0 : classes.size();
    std::string csv = answersHeader(query, answers);
    for (std::size_t line = 0; line < answers.values.size(); ++line) {
        const std::size_t row = order.empty() ? line : order[line];
        for (std::size_t column = 0; texts && column < texts->names().size(); ++column)
            csv += spreadsheetCell(texts->at(row, column)) + ",";
        const double value = answers.values[row];
        csv += classes.empty() ? valueText(value, schema.targetStyle) : classes[static_cast<std::size_t>(value)];
        for (std::size_t label = 0; label < shares; ++label)
            csv += "," + exactText(answers.probabilities[row * shares + label]);
        csv += '\n';
    }
    return csv;
}

std::string ruleFor(const Query& query, const Tree& tree, Row row) {
    const Schema& schema = query.forest->schema;
    std::vector<std::string> conditions =
        describePath(schema, tree, tree.leafOf(schema, query.features, row).index, typedDigits);
    if (conditions.size() > 1)
        std::ranges::transform(conditions, conditions.begin(), bracketed);
    return conditions.empty() ? "always" : joined(conditions, " and ");
}

} // namespace indt
