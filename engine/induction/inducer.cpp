#include "induction/inducer.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "compare/tree_comparison.h"
#include "growth/grower.h"
#include "induction/elite.h"
#include "induction/finishing.h"
#include "induction/leaf_answers.h"
#include "induction/pin_feeding.h"
#include "induction/screening.h"
#include "induction/sharpening.h"
#include "induction/taught_rows.h"

namespace indt {
namespace {

/// Whether the second tree needs every column that the first does, only to give nearly all rows the same answers.
bool restates(const OwnTree& first, const OwnTree& second, const Matrix& features, const Rows& rows) {
    const auto featureOf = [](const Node& node) { return node.test.feature(); };
    for (const Node& node : first.tree.nodes())
        if (std::ranges::count(second.tree.nodes(), featureOf(node), featureOf) == 0)
            return false;
    const auto differs = [&](Row row) {
        return !predictAlike(*first.schema, first.tree.leafOf(*first.schema, features, row).value,
                             second.tree.leafOf(*second.schema, features, row).value);
    };
    return 100 * std::ranges::count_if(rows, differs) <= std::ssize(rows);
}

Values joinedValues(const Values& first, const Values& second) {
    std::vector<double> both = *first;
    both.insert(both.end(), second->begin(), second->end());
    return std::make_shared<const std::vector<double>>(std::move(both));
}

} // namespace

Inducer::Inducer(Problem problem, std::uint64_t seed, int threads, const JobControl& control)
    : seed_(seed), threads_(threads), screened_(screenColumns(problem, seed, threads, control)),
      all_(std::move(problem), screened_, threads, control),
      sample_(all_.problem.sampleOf(all_.problem.mostSearchRows(), seed)) {
    if (sample_.size() < all_.set.rows())
        searched_ = std::make_unique<PreparedProblem>(all_.problem.gathered(sample_), screened_, threads, control);
}

std::size_t Inducer::usualTaughtRows() const {
    const std::size_t enough = std::min<std::size_t>(6'000, problem().mostSearchRows());
    const std::size_t real = problem().rows.size();
    // A few taught rows change little, and among very many columns a forest is a poor teacher.
    return screened_ || 3 * real > 2 * enough ? 0 : enough - real;
}

void Inducer::teach(std::size_t count, const Teacher& teacher, const JobControl& control) {
    const Schema& schema = *problem().schema;
    requireMemory(2.0 * sizeof(double) * static_cast<double>(count * schema.features.size()), "Teaching",
                  "Lower {taught-rows}."_message);
    Problem both = problem().gathered(sample_);
    const MixedRows mixed = mixRows(schema, both.features, both.rows, count, seed_, threads_, control);
    const std::vector<double> lessons = teacher(mixed.features);
    const std::size_t width = lessons.size() / count;
    std::vector<RowTarget> targets = both.targets();
    for (std::size_t row = 0; row < count; ++row)
        targets.push_back(both.objective.targetOf(std::span(lessons).subspan(row * width, width),
                                                  both.objective.weightOf(mixed.parents[row]), row, schema));
    for (std::size_t column = 0; column < schema.features.size(); ++column)
        both.features.columns[column] = joinedValues(both.features.columns[column], mixed.features.columns[column]);
    both.rows = allRows(targets.size());
    both.objective.target = std::make_shared<const std::vector<double>>(targets.size()); // only `targets` are read
    both.objective.weights = nullptr;
    const SearchSet::Rules rules{
        .taughtRows = count, .minLeaf = both.objective.minLeaf, .features = screened_, .pins = both.pins};
    searched_ = std::make_unique<PreparedProblem>(std::move(both), std::move(targets), rules, threads_, control);
}

Tree Inducer::greedyTree(TreeSize size, std::size_t features, const JobControl& control) const {
    const ForestOptions options{.depth = size.depth,
                                .minLeaf = static_cast<int>(problem().objective.minLeaf),
                                .columnsPerSplit = {ColumnsPerSplit::Rule::All}};
    return Grower(all_.binned, options).growBestFirst(size.leaves, features, control);
}

OwnTree Inducer::finished(OwnTree own, const Pins& pins) const {
    own.tree =
        answeredAndMerged(withRoundThresholds(own.tree, *own.schema, all_.set, pins), *own.schema, problem(), pins);
    return own;
}

OwnTree Inducer::cart(TreeSize size, const JobControl& control) const {
    return finished({greedyTree(size, problem().schema->inputs(), control), problem().schema}, {});
}

bool Inducer::starvesPins(const Sketch& trimmed) const {
    const auto isStarved = [&](const Sketch::Part& part) { return part.rows < all_.set.minLeaf; };
    return trimmed.parts.size() > 1 && std::ranges::any_of(trimmed.parts, isStarved);
}

/// Whether CART is the better tree, for a reason that the search cannot see. It may part the rows of one bin twice, or
/// tell apart means whose gap is tiny beside the target's deviation. Taught rows are meant to cost some closeness of
/// fit, but not to leave a regression tree's leaves unused.
bool Inducer::beats(const Tree& greedy, const OwnTree& found) const {
    const Schema& schema = *problem().schema;
    const bool leavesUnused = schema.task == Task::Regression && found.tree.leaves() < greedy.leaves();
    return (searched().realRows == searched().rows() || leavesUnused) &&
           trainingLoss(greedy, schema, all_.set) < (1 - 1e-12) * trainingLoss(found.tree, *found.schema, all_.set);
}

std::vector<Sketch> Inducer::polishedOnAllRows(std::vector<Sketch> sketches, TreeSize size,
                                               const JobControl& control) const {
    control.report("Polishing on all rows", 1);
    ThreadPool(threads_, sketches.size()).forEach(sketches.size(), [&](std::size_t at, std::size_t) {
        sketches[at] = Polisher(all_.set, size, control.stop).polish(sketches[at]);
    });
    Elite ranked(all_.set, sketches.size(), alternativeDistance);
    for (const Sketch& sketch : sketches)
        ranked.offer(sketch);
    return ranked.nearBest();
}

std::vector<OwnTree> Inducer::search(SearchOptions options, const JobControl& control, const Observer& observer) const {
    const std::shared_ptr<const Schema>& schema = problem().schema;
    const Tree greedy = greedyTree(options.size, schema->features.size(), {});
    options.starts = {sketchOf(greedy, *schema, all_.set)};
    if (!problem().pins.empty()) {
        Polisher polisher(all_.set, options.size, control.stop);
        options.starts.front() = withPinsFed(options.starts.front(), polisher);
    }
    const Stopwatch clock;
    double nextLook = 0;
    options.observer = [&](const Sketch& best) {
        const double before = clock.seconds();
        if (!observer || before < nextLook)
            return;
        Polisher onAll(all_.set, options.size);
        Sketch plain = onAll.trim(best);
        centreTests(plain, onAll);
        plain = onAll.trim(plain);
        sayMissingPlainly(plain, onAll);
        if (!starvesPins(plain))
            observer(finished(treeOf(plain, schema), problem().pins));
        nextLook = clock.seconds() + 10 * (clock.seconds() - before); // a tenth of the time at most
    };
    std::vector<Sketch> sketches = searchTrees(searched(), options, control);
    const bool sampled = sample_.size() < all_.set.rows();
    if (sampled) {
        sketches.push_back(options.starts.front());
        sketches = polishedOnAllRows(std::move(sketches), options.size, control);
    }

    Polisher onSearched(searched(), options.size);
    Polisher onAll(all_.set, options.size);
    std::vector<Sketch> kept;
    std::vector<OwnTree> trees;
    for (Sketch& sketch : sketches) {
        centreTests(sketch, sampled ? onAll : onSearched);
        sketch = onAll.trim(sketch);
        if (starvesPins(sketch))
            continue;
        sayMissingPlainly(sketch, onAll);
        OwnTree own = treeOf(sketch, schema);
        own.tree = sharpened(own.tree, *own.schema, all_);
        own = finished(std::move(own), problem().pins);
        bool isNew = true; // what set two trees apart may have served only the taught rows
        for (std::size_t other = 0; other < kept.size(); ++other)
            isNew = isNew && distanceBetween(sketch, kept[other]) >= alternativeDistance &&
                    !restates(trees[other], own, problem().features, sample_);
        if (isNew) {
            kept.push_back(sketch);
            trees.push_back(std::move(own));
        }
    }
    if (problem().pins.empty() && beats(greedy, trees.front()))
        trees.front() = finished({greedy, schema}, {});
    return trees;
}

std::vector<Sketch> Inducer::sketchSizes(std::span<const std::size_t> sizes, SearchOptions options,
                                         const JobControl& control) const {
    const auto polisherFor = [&](const SearchSet& set, std::size_t at) {
        return Polisher(set, {options.size.depth, sizes[at]}, control.stop);
    };
    options.size.leaves = sizes.back();
    options.brief = true;
    std::vector<Sketch> sketches(sizes.size());
    sketches.back() = searchTrees(searched(), options, control).front();
    for (std::size_t at = sizes.size() - 1; at-- > 0;)
        sketches[at] = polisherFor(searched(), at).polish(sketches[at + 1]);
    Sketch smaller;
    for (std::size_t at = 0; at < sizes.size(); ++at) {
        if (Sketch grown = polisherFor(searched(), at).polish(smaller); grown.loss < sketches[at].loss)
            sketches[at] = std::move(grown);
        smaller = sketches[at];
        Polisher onSearched = polisherFor(searched(), at);
        centreTests(sketches[at], onSearched);
        sketches[at] = polisherFor(all_.set, at).trim(sketches[at]);
    }
    control.throwIfStopped();
    return sketches;
}

} // namespace indt
