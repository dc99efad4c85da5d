#include "induction/inducer.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "compare/scores.h"
#include "growth/grower.h"
#include "induction/elite.h"
#include "induction/finishing.h"
#include "induction/sharpening.h"
#include "induction/taught_rows.h"
#include "tree/prediction.h"

namespace indt {
namespace {

/// Whether the second tree needs every column that the first does, only to give nearly all rows the same answers.
bool restates(const Tree& first, const Tree& second, const LabelledRows& data) {
    constexpr double nearlyAll = 0.99;
    const auto featureOf = [](const Node& node) { return node.test.feature(); };
    for (const Node& node : first.nodes())
        if (std::ranges::count(second.nodes(), featureOf(node), featureOf) == 0)
            return false;
    const auto answersOf = [&](const Tree& tree) {
        return predict({{&tree, 1}, data.schema}, data.features, data.rows);
    };
    return agreement(data.schema, answersOf(first), answersOf(second)) >= nearlyAll;
}

/// Whether a start is the better tree, for a reason that the search cannot see. It may part the rows of one bin twice,
/// or tell apart means whose gap is tiny beside the target's deviation. Taught rows are meant to cost some closeness
/// of fit, but not to leave a regression tree's leaves unused.
bool beats(const Tree& start, const Tree& found, const SearchOptions& options, const TrainingSet& set) {
    if (start.leaves() > options.size.leaves || start.depth() > options.size.depth)
        return false;
    const bool leavesUnused = set.schema.task == Task::Regression && found.leaves() < start.leaves();
    return (options.taughtRows == 0 || leavesUnused) &&
           trainingLoss(start, set) < (1 - 1e-12) * trainingLoss(found, set);
}

} // namespace

Inducer::Prepared::Prepared(const Schema& schema, Matrix features, std::span<const double> target, Rows rows,
                            bool balanceClasses, int threads, const JobControl& control)
    : features(std::move(features)), rows(std::move(rows)),
      binned({schema, this->features, target, this->rows},
             balanceClasses ? balancingWeights({schema, this->features, target, this->rows}) : std::vector<double>(),
             threads, control),
      set(binned, threads, control) {}

Inducer::Inducer(const LabelledRows& training, bool balanceClasses, std::uint64_t seed, int threads,
                 const JobControl& control)
    : training_(training), balanceClasses_(balanceClasses), seed_(seed), threads_(threads),
      all_(training.schema, training.features, training.target, training.rows, balanceClasses, threads, control),
      sample_(training.rows) {
    if (sample_.size() <= mostSearchRows())
        return;
    Random(seed, Stream::Batches).shuffle(sample_);
    sample_.resize(mostSearchRows());
    prepareSearch({}, {}, control);
}

/// More rows would rank the candidates little better, and leave time for fewer.
std::size_t Inducer::mostSearchRows() const {
    constexpr std::size_t cells = 1'000'000;
    return std::clamp<std::size_t>(cells / training_.schema.features.size(), 2'000, 30'000);
}

std::size_t Inducer::usualTaughtRows() const {
    const std::size_t enough = std::min<std::size_t>(6'000, mostSearchRows());
    return enough - std::min(enough, training_.rows.size());
}

void Inducer::teach(std::size_t count, const Teacher& teacher, const JobControl& control) {
    requireMemory(2.0 * sizeof(double) * static_cast<double>(count * training_.schema.features.size()), "Teaching",
                  "Lower {taught-rows}."_message);
    const Matrix taught = mixRows(training_.schema, training_.features, sample_, count, seed_, threads_, control);
    prepareSearch(taught, teacher(taught), control);
}

void Inducer::prepareSearch(const Matrix& taught, std::span<const double> answers, const JobControl& control) {
    const auto gathered = [&](std::span<const double> real, std::span<const double> added) {
        std::vector<double> cells;
        for (const Row row : sample_)
            cells.push_back(real[row]);
        cells.insert(cells.end(), added.begin(), added.end());
        return cells;
    };
    Matrix features;
    for (std::size_t column = 0; column < training_.features.columns.size(); ++column)
        features.columns.push_back(std::make_shared<const std::vector<double>>(
            gathered(*training_.features.columns[column], answers.empty() ? answers : *taught.columns[column])));
    const std::vector<double> target = gathered(training_.target, answers);
    searched_ = std::make_unique<Prepared>(training_.schema, std::move(features), target, allRows(target.size()),
                                           balanceClasses_, threads_, control);
}

Tree Inducer::cart(TreeSize size, const JobControl& control) const {
    return Grower(all_.binned, {.depth = size.depth, .columnsPerSplit = {ColumnsPerSplit::Rule::All}})
        .growBestFirst(size.leaves, control);
}

Forest Inducer::search(SearchOptions options, const JobControl& control, const Observer& observer) const {
    const SearchSet& searched = searched_ ? searched_->set : all_.set;
    const bool sampled = sample_.size() < training_.rows.size();
    Polisher onSearched(searched, options.size);
    Polisher onAll(all_.set, options.size);
    const Stopwatch clock;
    double nextLook = 0;
    options.taughtRows = searched.rows() - sample_.size();
    options.observer = [&](const Sketch& best) {
        const double before = clock.seconds();
        if (!observer || before < nextLook)
            return;
        observer(finishedTree(all_.set.treeOf(onAll.trim(best)), all_.binned));
        nextLook = clock.seconds() + 10 * (clock.seconds() - before); // a tenth of the time at most
    };
    std::vector<Sketch> sketches = searchTrees(searched, options, control);

    if (sampled) {
        control.report("Polishing on all rows", 1);
        if (!options.starts.empty())
            sketches.push_back(sketchOf(options.starts.front(), training_.schema));
        ThreadPool(threads_, sketches.size()).forEach(sketches.size(), [&](std::size_t at, std::size_t) {
            sketches[at] = Polisher(all_.set, options.size, control.stop).polish(sketches[at]);
        });
        Elite ranked(all_.set, sketches.size(), alternativeDistance);
        for (const Sketch& sketch : sketches)
            ranked.offer(sketch);
        sketches = ranked.nearBest();
    }

    std::vector<Sketch> kept;
    Forest trees;
    for (Sketch& sketch : sketches) {
        centreTests(sketch, sampled ? onAll : onSearched);
        sketch = onAll.trim(sketch);
        Tree tree = sharpened(finishedTree(all_.set.treeOf(sketch), all_.binned), all_.binned);
        bool isNew = true; // what set two trees apart may have served only the taught rows
        for (std::size_t other = 0; other < kept.size(); ++other)
            isNew = isNew && distanceBetween(sketch, kept[other]) >= alternativeDistance &&
                    !restates(trees[other], tree, {training_.schema, training_.features, training_.target, sample_});
        if (isNew) {
            kept.push_back(sketch);
            trees.push_back(std::move(tree));
        }
    }
    if (!options.starts.empty() && beats(options.starts.front(), trees.front(), options, all_.binned))
        trees.front() = finishedTree(options.starts.front(), all_.binned);
    return trees;
}

} // namespace indt
