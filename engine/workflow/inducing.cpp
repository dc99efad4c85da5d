#include "workflow/inducing.h"

#include "induction/pair_choice.h"
#include "run/class_choices.h"
#include "run/settings.h"
#include "tree/prediction.h"
#include "tree/shares.h"
#include "workflow/constant_answer.h"
#include "workflow/generating.h"
#include "workflow/search_basis.h"
#include "workflow/training.h"

#include <utility>

namespace indt {
namespace {

/// The share of the usual search that each of the other sizes gets.
constexpr double briefEffort = 0.08;

constexpr int forestTrees = 100;

/// Neighbouring large sizes differ by less than cross-validation can tell.
std::vector<std::size_t> sizesToChooseFrom() {
    return {1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16};
}

/// In place of each likeliest class, the one that costs least.
void answerByWeights(std::vector<double>& answers, std::span<const double> probabilities,
                     std::span<const double> weights) {
    if (weights.empty() || probabilities.empty())
        return;
    for (std::size_t row = 0; row < answers.size(); ++row)
        answers[row] =
            static_cast<double>(cheapestClass(probabilities.subspan(row * weights.size(), weights.size()), weights));
}

/// Shares of a vote are no rates, and nor are probabilities under class weights. Costs cannot be applied to those.
bool givesRates(const TrainedForest& forest) {
    const LeafKind leaves = forest.schema.leafKind();
    return leaves != LeafKind::Class && (leaves != LeafKind::Probabilities || !forest.options.balanceClasses);
}

/// The forest with each leaf's share of the training rows as its probabilities.
TrainedForest withRates(TrainedForest forest, const JobControl& control) {
    for (Tree& tree : forest.trees)
        tree = withRowShares(tree, forest.labelled(forest.split.training), control);
    forest.schema.vote = Vote::Soft;
    return forest;
}

class InductionJob {
public:
    InductionJob(const TrainedForest& source, const InductionRequest& request, const JobControl& control)
        : source_(source), request_(request), control_(control), found_{.goal = request.goal,
                                                                        .options = request.options,
                                                                        .size = request.options.size(),
                                                                        .sizes = request.knownSizes} {}

    Induction run() {
        if (request_.treeIsKnown && request_.options.choosesSize())
            found_.size.leaves = source_.search ? source_.search->leaves : source_.trees.front().leaves();
        Inducer inducer(prepare(), request_.seed, request_.threads, control_);
        found_.cart = measure(inducer.cart(found_.size, control_));
        try {
            tuneAndTeach(inducer);
        } catch (const Stopped&) { // the search then only trims CART
        }
        const auto showBest = [&](const OwnTree& tree) {
            found_.trees = {measure(tree)};
            addSize({found_.size.leaves, found_.trees.front(), found_.cart});
            request_.observer(found_);
        };
        if (request_.treeIsKnown) {
            found_.trees = {measureKnownTree()};
        } else {
            const std::vector<OwnTree> trees = inducer.search(searchOptions(found_.size), {}, control_,
                                                              request_.observer ? showBest : Inducer::Observer());
            found_.trees.clear();
            for (const OwnTree& tree : trees)
                found_.trees.push_back(measure(tree));
        }
        found_.finished = true;
        found_.stopped = !request_.treeIsKnown && control_.stopRequested();
        found_.seconds = clock_.seconds();
        addSize({found_.size.leaves, found_.trees.front(), found_.cart});
        try {
            addOtherSizes(inducer);
        } catch (const Stopped&) { // those that are done stand
        }
        return std::move(found_);
    }

private:
    bool isSummary() const { return request_.goal == Goal::Forest; }
    Ensemble sourceForest() const { return {source_.trees, source_.schema}; }

    SearchOptions searchOptions(TreeSize size) const {
        return {size, request_.options.effort, request_.options.proposals, request_.seed, request_.threads};
    }

    /// Makes the basis, and the problem on it.
    Problem prepare() {
        const InductionOptions& options = request_.options;
        TrainedForest basis =
            basisOf(source_, isSummary() ? Origin::Summary : Origin::Induced, options, request_.threads, control_);
        Problem problem = problemOf(basis, options);
        if (isSummary())
            followSource(problem.objective);
        if (request_.treeIsKnown) {
            addPairsTo(basis, problem, source_.schema.pairs);
        } else if (options.pairs) {
            control_.report("Choosing pairs of columns", 0);
            SearchOptions brief = searchOptions(found_.size);
            brief.size.leaves = options.choosesSize() ? sizesToChooseFrom().back() : brief.size.leaves;
            addPairsTo(basis, problem, choosePairs(problem, brief, control_));
        }
        found_.minLeaf = problem.objective.minLeaf;
        found_.constant = constantScores(basis, basis.labelled(basis.split.heldOut));
        found_.basis = readyForTrees(std::move(basis));
        return problem;
    }

    /// Puts the source's answers in place of the target.
    void followSource(Objective& objective) {
        const Ensemble model = sourceForest();
        const Rows rows = allRows(source_.data->rows());
        std::vector<double> probabilities = roomForLessons(model, rows.size());
        std::vector<double> answers =
            predictInParallel(model, source_.features, rows, request_.threads, control_, probabilities);
        answerByWeights(answers, probabilities, objective.classWeights);
        if (!probabilities.empty())
            objective.probabilities = std::make_shared<const std::vector<double>>(std::move(probabilities));
        objective.target = found_.forestAnswers = std::make_shared<const std::vector<double>>(std::move(answers));
    }

    /// The source's model takes its own pairs of columns, and not the search's.
    Teacher sourceAsTeacher(int threads) const {
        return [this, threads](Matrix features) {
            features.columns.resize(source_.schema.inputs());
            return lessonsOf(sourceForest(), withPairs(std::move(features), source_.schema.pairs), threads,
                             {control_.stop});
        };
    }

    Tuning tuningOf(const Inducer& inducer) const {
        const InductionOptions& options = request_.options;
        if (request_.treeIsKnown)
            return {found_.size.leaves, source_.search ? source_.search->taughtRows : 0};
        TuningRequest request{.sizes = options.choosesSize() ? sizesToChooseFrom() : std::vector{found_.size.leaves},
                              .taughtRows = {static_cast<std::size_t>(options.taughtRows.value_or(0))},
                              .model = isSummary() ? sourceAsTeacher(1) : Teacher(),
                              .choosesPairs = options.pairs && options.choosesSize(),
                              .search = searchOptions(found_.size)};
        if (!options.taughtRows && inducer.usualTaughtRows() > 0)
            request.taughtRows.push_back(inducer.usualTaughtRows());
        if (request.sizes.size() == 1 && request.taughtRows.size() == 1)
            return {request.sizes.front(), request.taughtRows.front()};
        return tune(inducer.problem(), innerFoldsOf(*found_.basis, request_.seed), request, control_);
    }

    /// The source's own forest may have seen the held-out rows, so it teaches only its summary.
    void tuneAndTeach(Inducer& inducer) {
        const auto [leaves, taught] = tuningOf(inducer);
        if (leaves != found_.size.leaves) {
            found_.cart = measure(inducer.cart({found_.size.depth, leaves}, control_));
            found_.size.leaves = leaves;
        }
        const bool hasForest = isSummary() || (!source_.trees.empty() && !isSmallTree(source_.origin));
        Forest full;
        if (!isSummary() && (taught > 0 || (!hasForest && !source_.split.heldOut.empty())))
            full = growTeacher(inducer.trainingSet(), forestTrees, request_.seed, request_.threads, control_);
        const Problem& problem = inducer.problem();
        const Ensemble grown(full, *problem.schema);
        if (hasForest)
            scoreForest(sourceForest(), source_.features, found_.basis->costs);
        else
            scoreForest(grown, problem.features, problem.objective.classWeights);
        const Teacher ownTeacher = [&](const Matrix& features) {
            return lessonsOf(grown, features, request_.threads, control_);
        };
        if (taught > 0 && (!request_.treeIsKnown || !request_.otherSizes.empty()))
            inducer.teach(taught, isSummary() ? sourceAsTeacher(request_.threads) : ownTeacher, control_);
        found_.taughtRows = taught;
    }

    void scoreForest(const Ensemble& forest, const Matrix& features, std::span<const double> classWeights) {
        const LabelledRows heldOut = found_.basis->labelled(source_.split.heldOut);
        std::vector<double> probabilities = roomForProbabilities(heldOut);
        std::vector<double> answers =
            predictInParallel(forest, features, heldOut.rows, request_.threads, control_, probabilities);
        answerByWeights(answers, probabilities, classWeights);
        found_.forest = scoreOf(std::move(answers), heldOut, probabilities);
        found_.forest.predictions = {};
        found_.forestTrees = forest.trees().size();
    }

    SmallTree measureKnownTree() const {
        auto basis = std::make_shared<TrainedForest>(
            *withProbabilities({std::make_shared<const TrainedForest>(source_)}).forest);
        const Tree tree = std::exchange(basis->trees, {}).front();
        return measure(tree, basis);
    }

    SmallTree measure(const OwnTree& own) const { return measure(own.tree, withSetsFrom(found_.basis, *own.schema)); }

    SmallTree measure(const Tree& tree, const std::shared_ptr<const TrainedForest>& basis) const {
        const LabelledRows training = basis->labelled(basis->split.training);
        LabelledRows heldOut = basis->labelled(basis->split.heldOut);
        std::vector<std::size_t> rowsAt(tree.size());
        const auto count = [&](std::size_t, std::size_t, const Node& leaf) { ++rowsAt[tree.positionOf(leaf)]; };
        SmallTree small{
            .tree = tree,
            .basis = basis,
            .smallestLeaf = training.rows.size(),
            .trainScore =
                scoreOf(predict({{&tree, 1}, basis->schema}, basis->features, training.rows, {}, count), training)
                    .forest,
            .heldOut = score({&tree, 1}, heldOut)};
        for (const Node& node : tree.nodes())
            if (node.isLeaf())
                small.smallestLeaf = std::min(small.smallestLeaf, rowsAt[tree.positionOf(node)]);
        std::vector<double> predictions = std::exchange(small.heldOut.predictions, {});
        if (found_.forestAnswers) {
            heldOut.target = *found_.forestAnswers;
            small.agreement = agreement(basis->schema, *selectRows(found_.forestAnswers, heldOut.rows), predictions);
            small.fidelity = scoreOf(std::move(predictions), heldOut).forest;
        }
        return small;
    }

    void addSize(const SizePoint& point) {
        std::erase_if(found_.sizes, [&](const SizePoint& known) { return known.leaves == point.leaves; });
        found_.sizes.insert(std::ranges::lower_bound(found_.sizes, point.leaves, {}, &SizePoint::leaves), point);
    }

    /// Under the same limit on depth. Each size also starts from the other sizes' trees.
    void addOtherSizes(const Inducer& inducer) {
        InductionOptions options = request_.options;
        for (std::size_t done = 0; done < request_.otherSizes.size(); ++done) {
            options.maxLeaves = request_.otherSizes[done];
            const TreeSize size = options.size();
            if (std::ranges::binary_search(found_.sizes, size.leaves, {}, &SizePoint::leaves))
                continue;
            if (request_.observer)
                request_.observer(found_);
            control_.report("Trying other sizes",
                            static_cast<double>(done) / static_cast<double>(request_.otherSizes.size()));
            std::vector<OwnTree> starts;
            for (const SizePoint& point : found_.sizes)
                if (const auto& basis = point.searched.basis; basis->schema.pairs == found_.basis->schema.pairs)
                    starts.push_back({point.searched.tree, {basis, &basis->schema}});
            SearchOptions brief = searchOptions(size);
            brief.effort *= briefEffort;
            brief.brief = true;
            const OwnTree tree = inducer.search(brief, starts, {control_.stop}).front();
            addSize({size.leaves, measure(tree), measure(inducer.cart(size, control_))});
        }
    }

    const Stopwatch clock_;
    const TrainedForest& source_;
    const InductionRequest& request_;
    const JobControl& control_;
    Induction found_;
};

} // namespace

Run Induction::runOf(const SmallTree& small) const {
    auto forest = std::make_shared<TrainedForest>(*small.basis);
    forest->trees = {small.tree};
    forest->search = {options, size.leaves, minLeaf, taughtRows, stopped};
    if (!std::isnan(small.fidelity))
        forest->search->fidelity = small.fidelity;
    return {forest};
}

ForestOptions smallTreeOptions(const ForestOptions& wanted, ForestOptions base) {
    base.testFraction = wanted.testFraction;
    base.seed = wanted.seed;
    base.split = wanted.split;
    base.balanceClasses = wanted.balanceClasses;
    base.minLeaf = wanted.minLeaf;
    return base;
}

TrainedForest sourceFromRun(const TrainedForest& run, const ForestOptions& wanted, int threads,
                            const JobControl& control) {
    const ForestOptions options = smallTreeOptions(wanted, run.options);
    if (options.testFraction != run.options.testFraction || options.split != run.options.split)
        return prepareData(run.data, options, threads, control);
    TrainedForest source = run;
    source.options = options;
    return source;
}

Induction induceTree(const TrainedForest& source, const InductionRequest& request, const JobControl& control) {
    validate({.induction = request.options, .threads = request.threads});
    const bool needsRates = request.goal == Goal::Forest && !request.options.costs.empty() && !givesRates(source);
    if (needsRates)
        return InductionJob(withRates(source, control), request, control).run();
    return InductionJob(source, request, control).run();
}

} // namespace indt
