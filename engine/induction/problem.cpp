#include "induction/problem.h"

#include "base/random.h"

namespace indt {

std::vector<RowTarget> Problem::targets() const {
    std::vector<RowTarget> all;
    all.reserve(rows.size());
    for (const Row row : rows)
        all.push_back(objective.targetOf(row, *schema));
    return all;
}

std::size_t Problem::minLeafAmong(std::size_t count) const {
    return (objective.minLeaf * count + rows.size() - 1) / rows.size();
}

Problem Problem::gathered(const Rows& some) const {
    Problem part{schema, features.gathered(some), allRows(some.size()), objective.gathered(some), pins};
    part.objective.minLeaf = minLeafAmong(some.size());
    return part;
}

Rows Problem::sampleOf(std::size_t count, std::uint64_t seed) const {
    Rows sample = rows;
    if (sample.size() <= count)
        return sample;
    Random(seed, Stream::Batches).shuffle(sample);
    sample.resize(count);
    std::ranges::sort(sample);
    return sample;
}

std::size_t Problem::mostSearchRows() const {
    constexpr std::size_t cells = 1'000'000;
    return std::clamp<std::size_t>(cells / schema->features.size(), 2'000, 30'000);
}

PreparedProblem::PreparedProblem(Problem given, std::optional<std::vector<int>> features, int threads,
                                 const JobControl& control)
    : problem(std::move(given)), binned(problem.labelled(), problem.objective.classWeights, threads, control),
      set(binned, problem.objective.lossFor(*problem.schema), problem.targets(),
          {.minLeaf = problem.objective.minLeaf, .features = std::move(features), .pins = problem.pins}, threads,
          control) {}

PreparedProblem::PreparedProblem(Problem given, std::vector<RowTarget> targets, const SearchSet::Rules& rules,
                                 int threads, const JobControl& control)
    : problem(std::move(given)), binned(problem.labelled(), {}, threads, control),
      set(binned, problem.objective.lossFor(*problem.schema), std::move(targets), rules, threads, control) {}

} // namespace indt
