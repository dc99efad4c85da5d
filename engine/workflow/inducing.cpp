#include "workflow/inducing.h"

#include "base/text.h"
#include "compare/scores.h"
#include "data/schema_builder.h"
#include "growth/forest_trainer.h"
#include "induction/inducer.h"
#include "reading/layout/column_names.h"
#include "run/settings.h"
#include "tree/prediction.h"
#include "tree/shares.h"
#include "workflow/constant_answer.h"
#include "workflow/generating.h"
#include "workflow/training.h"

namespace indt {
namespace {

/// The share of the usual search that each of the other sizes gets.
constexpr double briefEffort = 0.08;

/// With grids made anew from the data, since the source's may be those of an imported model or of an older run.
std::shared_ptr<const TrainedForest> basisOf(const TrainedForest& source, int threads, const JobControl& control) {
    auto basis = std::make_shared<TrainedForest>(*withTrees(source, {}, source.origin).forest);
    basis->schema =
        makeSchema(*source.data, source.features, source.split.training,
                   {source.schema.rotation, source.schema.vote, threads, source.schema.missingMarkers}, control);
    basis->schema.probabilitiesBesideClass = basis->schema.leafKind() == LeafKind::Class;
    return basis;
}

/// A column without cuts is one that neither growing nor decoding can split on.
Schema withoutColumns(const TrainedForest& basis, const std::vector<std::string>& forbidden) {
    Schema schema = basis.schema;
    schema.probabilitiesBesideClass = false; // only a finished tree gets them
    std::vector<std::string> names;
    for (const Feature& feature : schema.features)
        names.push_back(feature.name);
    for (const std::string& name : forbidden) {
        const std::vector<std::size_t> matches = matchingColumns(names, name);
        if (matches.empty())
            throw Error({basis.data->source}, "{forbid} "_message + inQuotes(name) +
                                                  " is not a column that trees test. Give one of: " +
                                                  singleLine(shortened(joined(names, ", "), 400)) + ".");
        for (const std::size_t column : matches)
            schema.features[column].cuts.clear();
    }
    return schema;
}

/// Full trees, as a teacher and as the mark to aim at. Each draws a bounded sample, so that large data stays quick.
/// Among many idle columns, a split that chose from only their square root would seldom see a useful one.
ForestOptions fullForestOptions(const TrainingSet& set, std::uint64_t seed) {
    const auto columns = static_cast<double>(set.schema.features.size());
    const double draws = std::clamp(1e6 / columns, 2'000.0, 20'000.0);
    return {
        .trees = 100,
        .depth = 0,
        .seed = seed,
        .minLeaf = set.schema.task == Task::Regression ? 3 : 1,
        .columnsPerSplit = {ColumnsPerSplit::Rule::Fixed, static_cast<int>(std::max(std::sqrt(columns), columns / 3))},
        .sampleFraction = std::min(1.0, draws / static_cast<double>(set.rows.size()))};
}

class InductionJob {
public:
    InductionJob(const TrainedForest& source, const InductionRequest& request, const JobControl& control)
        : source_(source), request_(request),
          control_(control), found_{basisOf(source, request.threads, control), request.goal, request.options},
          schema_(withoutColumns(*found_.basis, request.options.forbidden)) {}

    Induction run() {
        if (request_.goal == Goal::Forest)
            found_.forestAnswers = std::make_shared<const std::vector<double>>(
                answersOf(sourceForest(), source_.features, allRows(source_.data->rows())));
        const LabelledRows training{schema_, source_.features,
                                    found_.forestAnswers ? *found_.forestAnswers : *source_.data->target,
                                    source_.split.training};
        Inducer inducer(training, request_.goal == Goal::Target && source_.options.balanceClasses, request_.seed,
                        request_.threads, control_);
        const TreeSize size = request_.options.size();
        found_.sizes = request_.knownSizes;
        found_.constant = constantScores(source_, source_.labelled(source_.split.heldOut));
        found_.cart = measure(inducer.cart(size, control_));
        try {
            consultForest(inducer);
        } catch (const Stopped&) { // the search then only trims CART
        }
        const auto showBest = [&](const Tree& tree) {
            found_.trees = {measure(tree)};
            addSize({size.leaves, found_.trees.front(), found_.cart});
            request_.observer(found_);
        };
        const Forest trees = request_.knownTree ? Forest{*request_.knownTree}
                                                : inducer.search(searchOptions(size, {found_.cart.tree}), control_,
                                                                 request_.observer ? showBest : Inducer::Observer());
        found_.trees.clear();
        for (const Tree& tree : trees)
            found_.trees.push_back(measure(tree));
        found_.finished = true;
        found_.stopped = !request_.knownTree && control_.stopRequested();
        found_.seconds = clock_.seconds();
        addSize({size.leaves, found_.trees.front(), found_.cart});
        try {
            addOtherSizes(inducer);
        } catch (const Stopped&) { // those that are done stand
        }
        return std::move(found_);
    }

private:
    Ensemble sourceForest() const { return {source_.trees, source_.schema}; }

    std::vector<double> answersOf(const Ensemble& forest, const Matrix& features, const Rows& rows) const {
        return predictInParallel(forest, features, rows, request_.threads, control_);
    }

    SearchOptions searchOptions(TreeSize size, Forest starts) const {
        const InductionOptions& options = request_.options;
        return {size, options.effort, options.proposals, request_.seed, request_.threads, std::move(starts)};
    }

    /// Scores the forest, and lets it teach. The source's own may have seen the held-out rows, so it teaches only its
    /// summary.
    void consultForest(Inducer& inducer) {
        const std::optional<int> asked = request_.options.taughtRows;
        const std::size_t taught = asked ? static_cast<std::size_t>(*asked) : inducer.usualTaughtRows();
        const LabelledRows heldOut = source_.labelled(source_.split.heldOut);
        const bool summary = request_.goal == Goal::Forest;
        const bool hasForest = summary || (!source_.trees.empty() && !isSmallTree(source_.origin));
        Forest full;
        if (!summary && (taught > 0 || (!hasForest && !heldOut.rows.empty())))
            full = growForest(inducer.trainingSet(), fullForestOptions(inducer.trainingSet(), request_.seed),
                              request_.threads, control_);
        const Ensemble grown(full, schema_);
        const Ensemble forest = hasForest ? sourceForest() : grown;
        const Scores scores = scoreOf(answersOf(forest, heldOut.features, heldOut.rows), heldOut);
        found_.forestScore = scores.forest;
        found_.forestBalancedAccuracy = scores.balancedAccuracy;
        found_.forestTrees = forest.trees().size();
        const auto teacher = [&](const Matrix& features) {
            return answersOf(summary ? forest : grown, features, allRows(features.rows()));
        };
        if (taught > 0)
            inducer.teach(taught, teacher, control_);
        found_.taughtRows = taught;
    }

    /// Completes a tree with its probabilities, which are those of the true targets whatever it follows, and scores it.
    SmallTree measure(Tree tree) const {
        const TrainedForest& basis = *found_.basis;
        if (basis.schema.probabilitiesBesideClass)
            tree = withWholeSteps(withRowShares(tree, basis.labelled(basis.split.training)));
        const Rows& heldOut = basis.split.heldOut;
        const Scores scores = score({&tree, 1}, basis.labelled(heldOut));
        SmallTree small{tree, score({&tree, 1}, basis.labelled(basis.split.training)).forest, scores.forest,
                        scores.balancedAccuracy};
        if (!found_.forestAnswers)
            return small;
        std::vector<double> answers;
        for (const Row row : heldOut)
            answers.push_back((*found_.forestAnswers)[row]);
        small.agreement = agreement(basis.schema, answers, scores.predictions);
        small.fidelity =
            scoreOf(scores.predictions, {basis.schema, basis.features, *found_.forestAnswers, heldOut}).forest;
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
            Forest starts{inducer.cart(size, control_)};
            for (const SizePoint& point : found_.sizes)
                starts.push_back(point.searched.tree);
            SearchOptions brief = searchOptions(size, starts);
            brief.effort *= briefEffort;
            brief.seekAlternatives = false;
            const Tree tree = inducer.search(brief, {control_.stop}).front();
            control_.throwIfStopped();
            addSize({size.leaves, measure(tree), measure(starts.front())});
        }
    }

    const Stopwatch clock_;
    const TrainedForest& source_;
    const InductionRequest& request_;
    const JobControl& control_;
    Induction found_;
    Schema schema_;
};

} // namespace

Run Induction::runOf(const SmallTree& small) const {
    return withTrees(*basis, {small.tree}, goal == Goal::Forest ? Origin::Summary : Origin::Induced);
}

ForestOptions smallTreeOptions(const ForestOptions& wanted, ForestOptions base) {
    base.testFraction = wanted.testFraction;
    base.seed = wanted.seed;
    base.split = wanted.split;
    base.balanceClasses = wanted.balanceClasses;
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
    return InductionJob(source, request, control).run();
}

} // namespace indt
