#include "reading/columns/row_weights.h"

#include "base/text.h"
#include "splitting/repeats.h"

namespace indt {
namespace {

bool isTableOfCounts(const Dataset& data) {
    const auto isWhole = [](double weight) { return weight == std::floor(weight); };
    if (!data.weights || data.task() != Task::Classification || !std::ranges::all_of(*data.weights, isWhole))
        return false;
    return 4 * countDistinct(data.values) <= 3 * data.rows() && countDistinct(data.values, data.target) == data.rows();
}

} // namespace

std::optional<Error> problemWithWeights(const Table& table, std::size_t position, const std::vector<double>& target) {
    constexpr double lightest = 1e-30; // so that squares and ratios of weights stay among the doubles
    constexpr double heaviest = 1e30;
    const Column& column = table.columns[position];
    const Place place{table.source, 0, column.name};
    if (column.problem)
        return column.problem;
    if (column.kind != ColumnKind::Numeric || column.style.isTime())
        return Error(place,
                     "weights must be numbers, and this column holds text or dates. Give other {weights}."_message);
    bool anyCounts = false;
    for (std::size_t row = 0; row < target.size(); ++row) {
        const double weight = (*column.values)[row];
        if (std::isnan(target[row]) || weight == 0)
            continue;
        if (!(weight >= lightest && weight <= heaviest))
            return Error(place, "row " + countText(row + 1) + " of the data has " +
                                    (std::isnan(weight) ? "no weight" : "the weight " + roundedText(weight)) +
                                    ". Give each row a weight from 1e-30 to 1e30, or 0 to leave it out.");
        anyCounts = true;
    }
    if (!anyCounts)
        return Error(place, "every weight is 0, so no row counts. Give other {weights}."_message);
    return std::nullopt;
}

Dataset withCountsSpeltOut(Dataset data) {
    if (!isTableOfCounts(data))
        return data;
    constexpr double mostAddedCells = 2e6;
    const double mostAddedRows = std::min(200'000.0, mostAddedCells / static_cast<double>(data.inputs.size()));
    const double countsPerRow = std::ceil(std::reduce(data.weights->begin(), data.weights->end()) / mostAddedRows);
    Rows sources;
    std::vector<double> weights;
    Rows fileRows;
    for (Row row = 0; row < data.rows(); ++row) {
        const double pieces = std::ceil((*data.weights)[row] / countsPerRow);
        sources.resize(sources.size() + static_cast<std::size_t>(pieces), row);
        weights.resize(sources.size(), (*data.weights)[row] / pieces);
        fileRows.resize(sources.size(), data.fileRows[row]);
    }
    data.values = data.values.gathered(sources);
    data.target = selectRows(data.target, sources);
    for (GroupColumn& group : data.groups)
        group.values = selectRows(group.values, sources);
    data.weights = std::make_shared<const std::vector<double>>(std::move(weights));
    data.fileRows = std::move(fileRows);
    return data;
}

} // namespace indt
