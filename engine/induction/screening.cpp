#include "induction/screening.h"

#include "induction/block_splitter.h"

namespace indt {
namespace {

void addGains(const SearchSet& set, std::span<Row> rows, int levels, std::vector<double>& gains,
              const JobControl& control) {
    BlockSplitter splitter(set);
    std::optional<BinTest> best;
    double most = 0;
    for (const int feature : set.usable) {
        control.throwIfStopped();
        const auto test = splitter.bestTest(rows, {&feature, 1}, Aim::Purity);
        const double gain = test ? splitter.gain() : 0;
        gains[feature] = std::max(gains[feature], gain);
        if (gain > most)
            std::tie(best, most) = std::pair(test, gain);
    }
    if (!best || levels == 1)
        return;
    Rows spare(rows.size() + 1);
    for (const std::span<Row> side : set.partition(*best, rows, spare))
        addGains(set, side, levels - 1, gains, control);
}

} // namespace

std::optional<std::vector<int>> screenColumns(const Problem& problem, std::uint64_t seed, int threads,
                                              const JobControl& control) {
    constexpr int levels = 4;
    if (problem.schema->features.size() <= mostSearchColumns)
        return std::nullopt;
    const PreparedProblem sample(problem.gathered(problem.sampleOf(problem.mostSearchRows(), seed)), {}, threads,
                                 control);
    std::vector<double> gains(sample.set.columns.size());
    Rows rows = sample.problem.rows;
    addGains(sample.set, rows, levels, gains, control);
    std::vector<int> kept = sample.set.usable;
    std::ranges::stable_sort(kept, std::greater(), [&](int feature) { return gains[feature]; });
    kept.resize(std::min(kept.size(), mostSearchColumns));
    for (const auto& [node, condition] : problem.pins.tests)
        if (std::ranges::count(kept, condition.feature) == 0)
            kept.push_back(condition.feature);
    std::ranges::sort(kept);
    return kept;
}

} // namespace indt
