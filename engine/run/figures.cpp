#include "run/figures.h"

#include "base/error.h"
#include "base/text.h"

namespace indt {

std::span<const FigureInfo> allFigures() {
    using enum Figure;
    using enum FigureInfo::Style;
    static constexpr auto figures = std::to_array<FigureInfo>({
        {ExactTrees, Count, "exact_trees", "exact trees", "The trees that come back to the last bit."},
        {ExactNodes, Count, "exact_nodes", "exact nodes", "The nodes that come back to the last bit."},
        {ExactShare, Share, "exact_share", "exact, %", "The share of the nodes that come back to the last bit."},
        {Epochs, Count, "epochs", "epochs", "The most that any tree ran. The exact recipe ends when its trees match."},
        {Loss, Small, "loss", "loss",
         "The final weighted loss, as a mean over the trees. The two recipes' losses cannot be compared."},
        {ThresholdError, Small, "threshold_error", "threshold error",
         "The root mean square distance of decoded thresholds from the original ones, in the columns' standard "
         "deviations. It counts the numeric splits whose column is right."},
        {Rerouted, Share, "rerouted", "rerouted, %",
         "The share of all rows that a decoded tree treats otherwise than its original, as a mean over the trees."},
        {Agreement, Share, "agreement", "agreement, %",
         "The share of held-out rows that the decoded forest predicts as the original does."},
        {Spikes, Count, "spikes", "spikes",
         "How often a tree's loss rose to ten times its lowest so far, as a mean over the trees."},
        {Parameters, Count, "parameters", "numbers", "The size of the networks."},
        {Seconds, Small, "seconds", "seconds", "The time to fit and decode."},
        {ForestScore, Score, "forest_score", "forest score",
         "The decoded forest's accuracy, or R², on the held-out rows."},
        {TreeScore, Score, "tree_score", "tree score", "The mean of the decoded trees' own scores."},
        {OriginalForestScore, Score, "original_forest_score", "original forest score",
         "The original forest's accuracy, or R², on the held-out rows."},
        {OriginalTreeScore, Score, "original_tree_score", "original tree score",
         "The mean of the original trees' own scores."},
        {ForestSeconds, Small, "forest_seconds", "seconds to grow", "The time to grow the forest."},
        {StepsShare, Share, "steps_share", "by the steps, %",
         "The share of the nodes that a meta-model's inner steps alone make exact."},
        {SolveShare, Share, "solve_share", "by the solve, %",
         "The share of the nodes that the solve adds to those of a meta-model's steps."},
        {TrainedOn, Share, "trained_on", "pages trained on, %",
         "The share of the pages that a meta-model's steps and the solve left wrong, and that trained on alone."},
        {UnseenShare, Share, "unseen_share", "unseen, %",
         "The share of the nodes of 20 newly grown trees that a meta-model's steps alone make exact. Only a sweep "
         "measures it."},
        {ConstantScore, Score, "constant_score", "constant score",
         "The score of always answering the commonest class, or the mean, on the held-out rows."},
        {Auc, Score, "auc", "AUC", "How well the decoded forest's probabilities rank the held-out rows."},
        {LogLoss, Score, "log_loss", "log loss", "The decoded forest's log loss on the held-out rows."},
    });
    return figures;
}

const FigureInfo& infoOf(Figure figure) {
    return allFigures()[static_cast<std::size_t>(figure)];
}

Figure figureNamed(std::string_view key) {
    std::vector<std::string> keys;
    for (const FigureInfo& info : allFigures()) {
        if (info.key == key)
            return info.figure;
        keys.emplace_back(info.key);
    }
    throw UsageError("There is no figure " + inQuotes(key) + ". Choose from " + joined(keys, ", ") + ".");
}

std::string figureText(Figure figure, double value) {
    if (!std::isfinite(value))
        return "–";
    switch (infoOf(figure).style) {
    case FigureInfo::Style::Count: return fixedText(value, value == std::round(value) || value >= 100 ? 0 : 1);
    case FigureInfo::Style::Share: { // only none and all are shown as 0 and 100
        const double percent = 100 * value;
        return value == 1 ? "100" : percent < 1 ? roundedText(percent, 2) : fixedText(std::min(percent, 99.9), 1);
    }
    case FigureInfo::Style::Small: return roundedText(value, 2);
    case FigureInfo::Style::Score: break;
    }
    return fixedText(value, 3);
}

} // namespace indt
