#include "workflow/explanation_csv.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "explaining/flips.h"
#include "formats/export.h"
#include "reading/columns/column_names.h"
#include "workflow/explanation_wording.h"

namespace indt {
namespace {

/// Calls `work` for so many rows at a time, with a control whose progress is that of all the rows.
void inPieces(std::size_t rows, std::size_t pieceRows, const JobControl& control,
              const std::function<void(const Rows&, const JobControl&)>& work) {
    for (std::size_t first = 0; first < rows; first += pieceRows) {
        Rows piece(std::min(pieceRows, rows - first));
        std::iota(piece.begin(), piece.end(), static_cast<Row>(first));
        const auto report = [&](std::string_view phase, double fraction) {
            const double done = static_cast<double>(first) + fraction * static_cast<double>(piece.size());
            control.report(phase, done / static_cast<double>(rows));
        };
        work(piece, {control.stop, report});
    }
}

/// The two last columns keep their names, and a feature that has one of them gives way.
std::string contributionsHeader(const ExplainedModel& model) {
    std::vector<std::string> names{"base", "total"};
    for (const std::size_t feature : model.features())
        names.push_back(model.schema().features[feature].name);
    names = uniqueNames(std::move(names));
    std::rotate(names.begin(), names.begin() + 2, names.end());
    std::ranges::transform(names, names.begin(), spreadsheetCell);
    return joined(names, ",") + "\n";
}

std::string contributionLines(const Explanation& explanation, std::span<const std::size_t> features, std::size_t first,
                              std::size_t end) {
    std::string lines;
    const auto add = [&](double number, char after) {
        lines += exactText(number + 0.0); // which drops the sign of a zero
        lines += after;
    };
    for (std::size_t row = first; row < end; ++row) {
        for (const std::size_t feature : features)
            add(explanation.of(row)[feature], ',');
        add(explanation.bases[row], ',');
        add(explanation.totals[row], '\n');
    }
    return lines;
}

std::string flipLine(const TrainedForest& forest, const RowFlips& found) {
    std::vector<std::string> cells{forest.schema.classes[found.label]};
    if (!found.flips.empty()) {
        const Flip& flip = found.flips.front();
        const InputColumn& column = forest.data->inputs[flip.column];
        cells.insert(cells.end(), {column.name, cellText(column.categories, column.style, flip.from),
                                   cellText(column.categories, column.style, flip.to),
                                   forest.schema.classes[flip.label], roundedText(flip.distance)});
    }
    cells.resize(6);
    std::ranges::transform(cells, cells.begin(), spreadsheetCell);
    return joined(cells, ",") + "\n";
}

} // namespace

void writeContributions(const ExplainedModel& model, Side side, const Query& query, ExplainedClass label, int threads,
                        const JobControl& control, const TextSink& sink) {
    constexpr std::size_t pieceCells = std::size_t{1} << 18U;
    const std::size_t cellsPerBlock = blockRows * (model.schema().features.size() + 2);
    const std::size_t allBlocks = query.features.rows() / blockRows + 1;
    ThreadPool pool(threads, allBlocks);
    const std::size_t pieceBlocks = std::max(pieceCells / cellsPerBlock / pool.size(), std::size_t{1}) * pool.size();
    sink(contributionsHeader(model));
    inPieces(query.features.rows(), pieceBlocks * blockRows, control, [&](const Rows& rows, const JobControl& own) {
        const std::vector<std::size_t> labels = model.labelsFor(label, side, query.features, rows, threads, own);
        const Explanation explanation = model.explainer(side).explain(query.features, rows, labels, threads, own);
        std::vector<std::string> texts((rows.size() + blockRows - 1) / blockRows);
        pool.forEach(texts.size(), [&](std::size_t block, std::size_t) {
            texts[block] = contributionLines(explanation, model.features(), block * blockRows,
                                             std::min(rows.size(), (block + 1) * blockRows));
        });
        for (const std::string& text : texts)
            sink(text);
    });
}

void writeFlips(const Forest& trees, const Query& query, int threads, const JobControl& control, const TextSink& sink) {
    constexpr std::size_t pieceRows = 1'024;
    const TrainedForest& forest = *query.forest;
    const Ensemble ensemble(trees, forest.schema);
    const ColumnScales scales = forest.summary ? forest.summary->scales : scalesOf(*forest.data, forest.schema);
    const FlipFinder finder(ensemble, scales);
    ThreadPool pool(threads, query.features.rows());
    sink("prediction,column,from,to,new_prediction,distance\n");
    inPieces(query.features.rows(), pieceRows, control, [&](const Rows& rows, const JobControl& own) {
        std::vector<std::string> lines(rows.size());
        pool.forEach(rows.size(), [&](std::size_t at, std::size_t worker) {
            lines[at] = flipLine(forest, finder.flipsOf(query.rows.values.gathered({rows[at]}), own));
            if (worker == 0)
                own.report("Finding changes", static_cast<double>(at) / static_cast<double>(rows.size()));
        });
        sink(joined(lines, ""));
    });
}

} // namespace indt
