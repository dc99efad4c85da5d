#include "base/text.h"
#include "importing/checking/trial.h"

namespace indt {
namespace {

Message onColumnOrder(const Pairing& pairing, const Trial& trial) {
    const std::vector<Values>& given = trial.rows().inputs.columns;
    if (!pairing.model.guesses.columnOrder || std::ranges::count(given, nullptr) > 0)
        return {};
    std::vector<double> uses(given.size());
    for (const Tree& tree : pairing.model.trees)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf())
                uses[node.test.feature()] += std::ldexp(1.0, -depthOf(node.index));
    Rows leading = allRows(given.size());
    std::erase_if(leading, [&](Row input) { return uses[input] == 0; });
    std::ranges::stable_sort(leading, std::greater(), [&](Row input) { return uses[input]; });
    const auto formOf = [&](const Rows& order) {
        ModelRows rows = trial.rows();
        std::ranges::transform(order, rows.inputs.columns.begin(), [&](Row input) { return given[input]; });
        return rows;
    };
    const auto order = trial.betterOrder(given.size(), formOf, leading);
    if (!order)
        return {};
    std::vector<std::string> names;
    for (const Row input : *order)
        names.push_back(pairing.columnOf(input));
    std::size_t moved = 0;
    while ((*order)[moved] == moved)
        ++moved;
    return "it has no names for its inputs, and they do not seem to be in the data's order: where the data has " +
           inQuotes(pairing.columnOf(moved)) + ", it seems to take " + inQuotes(names[moved]) +
           ". List them in its order with {model-columns}"_message + ", perhaps " +
           singleLine(shortened(joined(names, ","), 300)) + ".";
}

Message onCodesOf(std::size_t input, const Pairing& pairing, const Trial& trial) {
    constexpr std::size_t mostCategories = 40;
    const std::vector<double>& codes = pairing.sources[input].codes;
    if (!trial.rows().inputs.columns[input] || codes.empty() || codes.size() > mostCategories)
        return {};
    const std::string start = "it has no names for the categories of " + inQuotes(pairing.columnOf(input)) + ", and ";
    const auto isMissing = [](double code) { return std::isnan(code); };
    const bool hasMissing = std::ranges::any_of(*trial.rows().inputs.columns[input], isMissing);
    for (std::size_t place = 0; place <= codes.size(); ++place) {
        const double gap = codes.front() + static_cast<double>(place);
        const auto shifted = [&](double code) { return code >= gap ? code + 1 : code; };
        const auto filled = [&](double code) { return std::isnan(code) ? gap : shifted(code); };
        if (hasMissing && trial.prefers(withChanged(trial.rows(), input, filled)))
            return start +
                   "seems to count its missing cells as one of them. If they are a mark such as ?, take that out of {missing}."_message;
        if (trial.prefers(withChanged(trial.rows(), input, shifted)))
            return start +
                   "seems to know one that the data lacks, which shifts their numbers. Give data that has them all.";
    }
    const auto formOf = [&](const Rows& order) {
        return withChanged(trial.rows(), input, [&](double code) {
            return code >= codes.front() ? codes[order[static_cast<std::size_t>(code - codes.front())]] : code;
        });
    };
    if (trial.betterOrder(codes.size(), formOf, allRows(codes.size())))
        return start + "does not seem to number them in sorted order. Give the column as the codes that training had.";
    return {};
}

} // namespace

Message onOtherOrders(const Pairing& pairing) {
    // There are many orders, so each gets few rows and trees.
    const Trial trial(pairing, pairing.sample.first(1'000), 10);
    Message found = onColumnOrder(pairing, trial);
    for (const std::size_t input : pairing.model.guesses.codedInputs)
        if (found.empty())
            found = onCodesOf(input, pairing, trial);
    return found;
}

} // namespace indt
