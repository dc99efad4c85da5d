#include "workflow/inducing.h"

#include "induction/leaf_answers.h"
#include "induction/pair_choice.h"
#include "run/class_choices.h"
#include "run/settings.h"
#include "tree/prediction.h"
#include "tree/shares.h"
#include "workflow/constant_answer.h"
#include "workflow/generating.h"
#include "workflow/pinning.h"
#include "workflow/search_basis.h"
#include "workflow/training.h"

#include <utility>

namespace indt {
namespace {

constexpr int forestTrees = 100;

/// Neighbouring large sizes differ by less than cross-validation can tell.
std::vector<std::size_t> sizesToChooseFrom(const Pins& pins) {
    std::vector<std::size_t> sizes{pins.neededSplits().size() + 1};
    for (const std::size_t size : {2, 3, 4, 5, 6, 8, 10, 12, 14, 16})
        if (size > sizes.front())
            sizes.push_back(size);
    return sizes;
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
        : source_(source), request_(request),
          control_(control), found_{.goal = request.goal, .options = request.options, .size = request.options.size()} {}

    Induction run() {
        Inducer inducer(prepare(), request_.seed, request_.threads, control_);
        found_.cart = found_.measure(inducer.cart(found_.size, control_));
        try {
            tuneAndTeach(inducer);
        } catch (const Stopped&) { // the search then only trims CART
        }
        if (request_.treeIsKnown)
            measureKnownTrees();
        else
            search(inducer);
        found_.finished = true;
        found_.seconds = clock_.seconds();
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
        addPairsTo(basis, problem,
                   request_.treeIsKnown ? source_.schema.pairs : pairsNamedBy(options.pins, basis.schema));
        addPinsTo(problem, basis, options);
        if (options.choosesSize())
            found_.size.leaves = std::max(found_.size.leaves, sizesToChooseFrom(problem.pins).front());
        if (request_.treeIsKnown && options.choosesSize())
            found_.size.leaves = source_.search ? source_.search->leaves : source_.trees.front().leaves();
        if (options.pairs && !request_.treeIsKnown) {
            control_.report("Choosing pairs of columns", 0);
            SearchOptions brief = searchOptions(found_.size);
            brief.size.leaves = options.choosesSize() ? sizesToChooseFrom({}).back() : brief.size.leaves;
            addPairsTo(basis, problem, choosePairs(problem, brief, control_));
        }
        found_.minLeaf = problem.objective.minLeaf;
        found_.constant = constantScores(basis, basis.labelled(basis.split.heldOut));
        found_.basis = readyForTrees(std::move(basis));
        found_.advisor = std::make_shared<const Advisor>(problem);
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
        TuningRequest request{.sizes = options.choosesSize() ? sizesToChooseFrom(inducer.problem().pins)
                                                             : std::vector{found_.size.leaves},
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
        const auto [leaves, taught, sizeLosses] = tuningOf(inducer);
        if (sizeLosses.size() > 1)
            found_.sizeLosses = sizeLosses;
        if (leaves != found_.size.leaves) {
            found_.cart = found_.measure(inducer.cart({found_.size.depth, leaves}, control_));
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
        if (taught > 0 && !request_.treeIsKnown)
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

    void search(const Inducer& inducer) {
        const auto take = [&](std::span<const OwnTree> trees) {
            found_.trees.clear();
            for (const OwnTree& tree : trees) {
                found_.trees.push_back(found_.measure(tree));
                found_.trees.back().standing = {.rank = found_.trees.size() - 1,
                                                .pinned = inducer.problem().pins.nodes()};
            }
        };
        const auto showBest = [&](const OwnTree& tree) {
            take({&tree, 1});
            request_.observer(found_);
        };
        take(inducer.search(searchOptions(found_.size), control_, request_.observer ? showBest : Inducer::Observer()));
        found_.stopped = control_.stopRequested();
        if (!found_.trees.empty())
            return;
        control_.throwIfStopped();
        throw Error({source_.data->source},
                    "the pins cannot hold: no tree was found that has them and " +
                        counted(found_.minLeaf, "training row") +
                        " in every leaf. Pin the splits above them too, lower {min-leaf}, or raise {effort}."_message);
    }

    void measureKnownTrees() {
        auto basis = std::make_shared<TrainedForest>(
            *withProbabilities({std::make_shared<const TrainedForest>(source_)}).forest);
        const Tree tree = std::exchange(basis->trees, {}).front();
        found_.trees = {found_.measure(tree, basis)};
        if (!source_.search)
            return;
        found_.stopped = source_.search->stopped;
        found_.trees.front().standing = source_.search->standing;
        found_.trees.front().fidelity = source_.search->fidelity.value_or(missingValue);
        auto asSaved = std::make_shared<TrainedForest>(*found_.basis);
        asSaved->origin = source_.origin;
        for (const Alternative& alternative : source_.search->alternatives)
            found_.trees.push_back(measureAlternative(alternative, basisToSpell(alternative.splits, asSaved)));
    }

    /// It keeps its own answers, since those of a summary came from a forest that the file does not hold.
    SmallTree measureAlternative(const Alternative& alternative,
                                 const std::shared_ptr<const TrainedForest>& basis) const {
        std::vector<Node> nodes =
            answeredByRows(treeOf(alternative.splits, basis->schema), basis->schema, found_.advisor->problem()).nodes();
        auto leaf = alternative.leaves.begin();
        for (Node& node : nodes)
            if (node.isLeaf()) {
                node.value = leaf->value;
                node.shares = (leaf++)->shares;
            }
        SmallTree small = found_.measure(Tree(std::move(nodes)), basis);
        small.standing = alternative.standing;
        return small;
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
    forest->search->standing = small.standing;
    for (const SmallTree& other : trees) {
        // An edit makes a reopened summary a tree of the target, and one run holds trees of one kind.
        if (&other == &small || &small == &cart || other.basis->origin != small.basis->origin)
            continue;
        Alternative alternative{splitsOf(other.tree, other.basis->schema), other.standing};
        std::ranges::copy_if(other.tree.nodes(), std::back_inserter(alternative.leaves), &Node::isLeaf);
        forest->search->alternatives.push_back(std::move(alternative));
    }
    return {forest};
}

SmallTree Induction::treeWith(const Splits& splits) const {
    const auto own = basisToSpell(splits, basis);
    return measure(answeredByRows(treeOf(splits, own->schema), own->schema, advisor->problem()), own);
}

SmallTree Induction::measure(const OwnTree& own) const {
    const Splits splits = splitsOf(own.tree, *own.schema);
    const auto spelling = basisToSpell(splits, basis);
    std::vector<Node> nodes = own.tree.nodes();
    for (Node& node : nodes)
        if (!node.isLeaf())
            node.test = testOf(splits.at(node.index), spelling->schema);
    return measure(Tree(std::move(nodes)), spelling);
}

SmallTree Induction::measure(const Tree& tree, const std::shared_ptr<const TrainedForest>& own) const {
    const LabelledRows training = own->labelled(own->split.training);
    LabelledRows heldOut = own->labelled(own->split.heldOut);
    std::vector<std::size_t> rowsAt(tree.size());
    const auto count = [&](std::size_t, std::size_t, const Node& leaf) { ++rowsAt[tree.positionOf(leaf)]; };
    SmallTree small{
        .tree = tree,
        .basis = own,
        .smallestLeaf = training.rows.size(),
        .trainScore =
            scoreOf(predict({{&tree, 1}, own->schema}, own->features, training.rows, {}, count), training).forest,
        .heldOut = score({&tree, 1}, heldOut)};
    for (const Node& node : tree.nodes())
        if (node.isLeaf())
            small.smallestLeaf = std::min(small.smallestLeaf, rowsAt[tree.positionOf(node)]);
    std::vector<double> predictions = std::exchange(small.heldOut.predictions, {});
    if (forestAnswers) {
        heldOut.target = *forestAnswers;
        small.agreement = agreement(own->schema, *selectRows(forestAnswers, heldOut.rows), predictions);
        small.fidelity = scoreOf(std::move(predictions), heldOut).forest;
    }
    return small;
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

std::vector<SizeLoss> sizeLossesOf(const Induction& found, int threads, const JobControl& control) {
    constexpr std::size_t mostLeaves = 64; // a larger tree takes long, and is not read
    const Problem& problem = found.advisor->problem();
    const std::uint64_t seed = found.basis->options.seed;
    // A summary's teacher is not kept.
    TuningRequest request{
        .sizes = sizesToChooseFrom(problem.pins),
        .taughtRows = {found.goal == Goal::Target ? found.taughtRows : 0},
        .choosesPairs = found.options.pairs,
        .search = {found.size, std::min(found.options.effort, 1.0), found.options.proposals, seed, threads}};
    std::vector<std::size_t>& sizes = request.sizes;
    if (const std::size_t own = found.size.leaves; own <= mostLeaves && !std::ranges::binary_search(sizes, own))
        sizes.insert(std::ranges::lower_bound(sizes, own), own);
    return tune(problem, innerFoldsOf(*found.basis, seed), request, control).sizeLosses;
}

Induction withCartFor(Induction found, std::size_t tree, int threads, const JobControl& control) {
    const SmallTree& small = found.trees[tree];
    if (small.standing.edited) {
        const Inducer inducer(found.advisor->problem(), found.basis->options.seed, threads, control);
        const TreeSize size{std::max(found.size.depth, small.tree.depth()), small.tree.leaves()};
        found.cart = found.measure(inducer.cart(size, control));
    }
    return found;
}

} // namespace indt
