#include "importing/checking/model_rows.h"

#include "base/random.h"

namespace indt {
namespace {

std::vector<std::uint32_t> strataOf(const std::vector<double>& target, Task task) {
    constexpr std::size_t parts = 8;
    std::vector<double> sorted = target;
    std::ranges::sort(sorted);
    std::vector<std::uint32_t> strata;
    for (const double value : target) {
        const auto rank = static_cast<std::size_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
        strata.push_back(static_cast<std::uint32_t>(task == Task::Regression ? parts * rank / sorted.size()
                                                                             : static_cast<std::size_t>(value)));
    }
    return strata;
}

} // namespace

std::vector<double> ModelRows::finiteNumbersOf(std::size_t input) const {
    std::vector<double> numbers = *inputs.columns[input];
    std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
    return numbers;
}

ModelRows ModelRows::first(std::size_t count) const {
    ModelRows part = *this;
    count = std::min(count, size());
    part.rows.resize(count);
    part.target.resize(count);
    part.strata.resize(count);
    for (Values& column : part.inputs.columns)
        if (column)
            column =
                std::make_shared<const std::vector<double>>(column->begin(), column->begin() + std::ssize(part.rows));
    return part;
}

ModelRows sampleFor(const ImportedModel& model, std::span<const InputSource> sources, const TrainedForest& forest) {
    constexpr std::size_t mostRows = 20'000;
    constexpr std::size_t mostCells = 5'000'000;
    std::vector<bool> tested(model.inputs.size());
    for (const Tree& tree : model.trees)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf())
                tested[node.test.feature()] = true;
    const auto columns = static_cast<std::size_t>(std::ranges::count(tested, true));

    ModelRows sample{allRows(forest.data->rows())};
    Random(0).shuffle(sample.rows);
    sample.rows.resize(std::min({sample.rows.size(), mostRows, mostCells / (columns + 1)}));
    for (const Row row : sample.rows)
        sample.target.push_back((*forest.data->target)[row]);
    sample.strata = strataOf(sample.target, model.task);
    for (std::size_t input = 0; input < tested.size(); ++input) {
        std::vector<double> numbers;
        // An input that is not tested may still be where another should be.
        const bool wanted = tested[input] || (model.guesses.columnOrder && tested.size() * sample.size() <= mostCells);
        for (std::size_t at = 0; wanted && at < sample.size(); ++at) {
            const double number = sources[input].numberFor(forest.features.at(sample.rows[at], sources[input].column));
            numbers.push_back(number == model.inputs[input].missingMarker ? missingValue : number);
        }
        sample.inputs.columns.push_back(wanted ? std::make_shared<const std::vector<double>>(std::move(numbers))
                                               : nullptr);
    }
    return sample;
}

} // namespace indt
