#include "workflow/generating.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "data/grids.h"
#include "growth/refitting.h"
#include "implicit/code_space.h"
#include "workflow/constant_answer.h"
#include "workflow/evaluation.h"

#include <algorithm>
#include <set>

namespace indt {
namespace {

/// Candidates range from near their source tree, where scores are good, to where trees are surely new.
constexpr double leastNoise = 0.1;
constexpr double mostNoise = 0.4;

struct Candidate {
    Tree decoded;
    Refitter::Result relabelled;
};

} // namespace

Run withTrees(const TrainedForest& source, Forest trees, Origin origin) {
    auto forest =
        std::make_shared<TrainedForest>(TrainedForest{source.data, source.options, origin, source.importedFrom,
                                                      source.split, source.schema, source.features, std::move(trees)});
    forest->importOptions = source.importOptions;
    forest->schema.probabilityLevels.clear(); // an imported forest's say nothing about these trees
    return {forest};
}

Generation generateForest(const Run& run, const GenerateOptions& options, const JobControl& control) {
    const TrainedForest& source = *run.forest;
    if (source.schema.boosting)
        throw Error("A boosted tree corrects those before it, so new ones cannot be drawn one by one. Use a forest.");
    const CodeSpace space(*run.requireFit().model, source.schema);
    // New leaves need the data's own levels, which an imported forest's schema does not have.
    TrainedForest basis = *withTrees(source, {}, Origin::Generated).forest;
    basis.schema.probabilitiesBesideClass = false; // the new trees vote
    if (basis.schema.task == Task::Regression)
        fillLeafLevels(basis.schema, *basis.data->target, basis.split.training);
    std::set<std::vector<std::pair<NodeIndex, int>>> known;
    for (const Tree& tree : source.trees)
        known.insert(outlineOf(tree));
    std::vector<Candidate> candidates(options.candidates);
    ThreadPool pool(options.threads, candidates.size());
    Generation generation{.candidates = options.candidates};
    Forest decoded;
    Forest relabelled;
    Random parents(options.seed, Stream::NewTrees);
    for (int tree = 0; tree < options.trees; ++tree) {
        control.report("Generating trees", static_cast<double>(tree) / options.trees);
        const Code parent = space.codeOf(parents.below(space.trees()));
        pool.forEach(candidates.size(), [&](std::size_t at, std::size_t) {
            Random random(options.seed, Stream::Codes, tree * candidates.size() + at);
            const double noise = std::lerp(leastNoise, mostNoise, (static_cast<double>(at) + 0.5) / options.candidates);
            const Tree drawn = space.decode(space.jittered(parent, noise, random), control);
            const Refitter refitter(drawn, basis.labelled(source.split.training));
            candidates[at] = {refitter.trimmed(), refitter.relabelled()};
        });
        const auto rank = [&](const Candidate& c) {
            return std::pair(known.contains(outlineOf(c.decoded)), c.relabelled.error);
        };
        Candidate& best = *std::ranges::min_element(candidates, {}, rank);
        generation.novelTrees += known.insert(outlineOf(best.decoded)).second ? 1 : 0;
        decoded.push_back(std::move(best.decoded));
        relabelled.push_back(std::move(best.relabelled.tree));
    }
    const LabelledRows heldOut = basis.labelled(source.split.heldOut);
    generation.original = score(source.trees, source.labelled(source.split.heldOut), control);
    generation.constant = constantScores(source, heldOut);
    generation.generated = score(relabelled, heldOut, control);
    generation.withoutRelabelling = score(decoded, heldOut, control);
    generation.run = withTrees(basis, std::move(relabelled), Origin::Generated);
    return generation;
}

Report reportOf(const Generation& found) {
    const TrainedForest& forest = *found.run.forest;
    const Task task = forest.schema.task;
    std::vector<std::string> sentences{sentenceOn(forest.split), scoreWarningOf(forest),
                                       warningOnConstant(forest, found.generated, found.constant)};
    std::erase(sentences, "");
    const auto row = [&](const char* name, const Scores& scores) {
        return std::vector<std::string>{name, scoreText(task, scores.forest), scoreText(task, scores.meanTree)};
    };
    return {{{"held-out " + scoreName(task), "forest", "mean tree"},
             row("original", found.original),
             row("generated", found.generated),
             row("without relabelling", found.withoutRelabelling),
             {"constant answer", scoreText(task, found.constant.forest), ""}},
            counted(forest.trees.size(), "tree") + ", " + countText(found.novelTrees) + " new; each is the best of " +
                counted(found.candidates, "candidate") + " by training score" +
                (sentences.empty() ? "" : ". " + joined(sentences, " "))};
}

} // namespace indt
