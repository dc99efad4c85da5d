#include "induction/tuning.h"

#include "base/thread_pool.h"
#include "induction/pair_choice.h"
#include "tree/prediction.h"

#include <map>

namespace indt {
namespace {

/// The share of the usual search that a fold gets.
constexpr double foldEffort = 0.06;
/// Enough trees to tell whether a teacher helps.
constexpr int foldTeacherTrees = 24;

/// What each row of the sample loses while it is held out. It is 0 for a row that never is.
using HeldOutLosses = std::vector<double>;

double totalOf(const HeldOutLosses& losses) {
    return std::accumulate(losses.begin(), losses.end(), 0.0);
}

const HeldOutLosses& bestOf(std::span<const HeldOutLosses> bySize) {
    return *std::ranges::min_element(bySize, {}, totalOf);
}

/// With a mean of 0, and a variance of 1 unless all are equal.
std::vector<double> standardRanksOf(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    std::vector<double> ranks;
    for (const double value : values) {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
        ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin())));
    }
    const Spread spread = spreadOf(ranks, allRows(ranks.size()));
    std::ranges::transform(ranks, ranks.begin(), [&](double rank) { return spread.standardise(rank); });
    return ranks;
}

const Leaf& leafOf(const Sketch& sketch, const SearchSet& set, Row row) {
    const Sketch::Part* part = sketch.parts.data();
    while (!part->isLeaf())
        set.withRouting(part->test,
                        [&](const auto& goesLeft) { part = &sketch.parts[part->children[1 - goesLeft(row)]]; });
    return part->leaf;
}

/// Each row's term of Spearman's correlation between the tree's answers and the targets. For classes those are the
/// second class's share, and whether a row has that class.
std::vector<double> rankProductsOf(const Sketch& sketch, const PreparedProblem& judged) {
    std::vector<double> targets = *selectRows(judged.problem.objective.target, judged.problem.rows);
    if (judged.problem.schema->task == Task::Classification)
        std::ranges::transform(targets, targets.begin(), [](double label) { return label == 1 ? 1 : 0; });
    std::vector<double> answers;
    for (Row row = 0; row < targets.size(); ++row)
        answers.push_back(-leafOf(sketch, judged.set, row).prices[1]); // which rises with the value, or that share
    std::vector<double> products = standardRanksOf(answers);
    std::ranges::transform(products, standardRanksOf(targets), products.begin(), std::multiplies());
    return products;
}

/// A sum of independent observations, and its standard error.
struct Total {
    double sum = 0;
    double error = 0;
};

class Tuner {
public:
    Tuner(const Problem& problem, const InnerFolds& folds, const TuningRequest& request, const JobControl& control)
        : folds_(folds), request_(request), control_(control),
          drawn_(problem.sampleOf(problem.mostSearchRows(), request.search.seed)), sample_(problem.gathered(drawn_)),
          losses_(request.taughtRows.size(), std::vector(request.sizes.size(), HeldOutLosses(drawn_.size()))),
          teacherLosses_(drawn_.size()), heldOutWeights_(static_cast<std::size_t>(folds.count)),
          rankProducts_(losses_.size(), std::vector<double>(drawn_.size())) {}

    Tuning run() {
        const auto folds = static_cast<std::size_t>(folds_.count);
        const std::size_t trials = folds * losses_.size();
        ThreadPool(request_.search.threads, trials).forEach(trials, [&](std::size_t trial, std::size_t worker) {
            if (worker == 0)
                control_.report(request_.sizes.size() > 1 ? "Choosing the size" : "Cross-validating",
                                static_cast<double>(trial) / static_cast<double>(trials));
            tryFold(static_cast<int>(trial % folds), losses_.size() - 1 - trial / folds); // the slower ones first
        });
        const std::size_t teaching =
            losses_.size() > 1 && teachingHelps(bestOf(losses_[0]), bestOf(losses_[1])) ? 1 : 0;
        const bool hasSignal =
            request_.sizes.size() > 1 && (beatsOneLeaf(losses_[teaching]) || ranksRows(rankProducts_[teaching]));
        return {request_.sizes[hasSignal ? smallestGoodSize(losses_[teaching]) : 0], request_.taughtRows[teaching],
                meansOf(losses_[teaching])};
    }

private:
    void tryFold(int fold, std::size_t teaching) {
        const JobControl control{control_.stop};
        Problem own = sample_;
        Rows heldOut;
        own.rows.clear();
        for (const Row row : sample_.rows)
            if (const int other = folds_.ofRow[drawn_[row]]; other == fold)
                heldOut.push_back(row);
            else if (other < fold || !folds_.inTime)
                own.rows.push_back(row);
        if (own.rows.empty() || heldOut.empty())
            return;
        own.objective.minLeaf = sample_.minLeafAmong(own.rows.size());
        SearchOptions options = request_.search;
        options.threads = 1;
        options.effort *= foldEffort;
        options.size.leaves = request_.sizes.back();
        if (request_.choosesPairs) {
            own = withPairsInstead(own, {});
            own = withPairsInstead(own, choosePairs(own, options, control));
        }
        Inducer inducer(own, options.seed, 1, control);
        if (const std::size_t taught = request_.taughtRows[teaching]; taught > 0)
            teach(inducer, taught, heldOut, control);
        const std::vector<Sketch> sketches = inducer.sketchSizes(request_.sizes, options, control);

        own.rows = heldOut;
        const PreparedProblem judged(own, {}, 1, control);
        const std::vector<RowTarget> targets = own.targets(); // on one scale in all folds
        for (std::size_t size = 0; size < sketches.size(); ++size)
            for (Row row = 0; row < heldOut.size(); ++row)
                losses_[teaching][size][heldOut[row]] =
                    judged.set.loss.ofRow(targets[row], leafOf(sketches[size], judged.set, row));
        if (teaching == 0)
            for (const RowTarget& target : targets)
                heldOutWeights_[fold] += judged.set.loss.weightOf(target.amounts);
        const std::vector<double> products = rankProductsOf(sketches.back(), judged);
        for (Row row = 0; row < heldOut.size(); ++row)
            rankProducts_[teaching][heldOut[row]] = products[row];
    }

    void teach(Inducer& inducer, std::size_t count, const Rows& heldOut, const JobControl& control) {
        if (request_.model) {
            inducer.teach(count, request_.model, control);
            return;
        }
        const Problem& own = inducer.problem();
        const Forest forest = growTeacher(inducer.trainingSet(), foldTeacherTrees, request_.search.seed, 1, control);
        const Ensemble model(forest, *own.schema);
        if (own.schema->task == Task::Regression) {
            const std::vector<double> answers = predict(model, own.features, heldOut);
            const Loss loss = own.objective.lossFor(*own.schema);
            for (std::size_t at = 0; at < heldOut.size(); ++at)
                teacherLosses_[heldOut[at]] = loss.ofRow(own.objective.targetOf(heldOut[at], *own.schema),
                                                         {.answer = own.schema->targetSpread.standardise(answers[at])});
        }
        inducer.teach(
            count, [&](const Matrix& features) { return lessonsOf(model, features, 1, control); }, control);
    }

    /// Between two trees for values, the few rows with large errors make a close contest one of chance. The teacher's
    /// own lead then decides, which is measured far more surely.
    bool teachingHelps(const HeldOutLosses& untaught, const HeldOutLosses& taught) const {
        const Total gain = shortfallOf(untaught, taught);
        if (gain.sum > 0 || sample_.schema->task == Task::Classification)
            return gain.sum > 0;
        const Total lead = shortfallOf(untaught, teacherLosses_);
        return gain.sum > -gain.error && lead.sum > 2 * lead.error;
    }

    /// Of a figure for each row. Rows that stay together are one observation.
    Total totalWithError(const std::vector<double>& figures) const {
        std::map<Row, double> ofBlocks;
        for (std::size_t row = 0; row < figures.size(); ++row)
            ofBlocks[folds_.blocks ? (*folds_.blocks)[drawn_[row]] : drawn_[row]] += figures[row];
        const double sum = totalOf(figures);
        double squares = 0;
        for (const auto& [block, own] : ofBlocks)
            squares += std::pow(own - sum / static_cast<double>(ofBlocks.size()), 2);
        return {sum, std::sqrt(squares)};
    }

    /// How much more one choice loses than another.
    Total shortfallOf(HeldOutLosses own, const HeldOutLosses& other) const {
        std::ranges::transform(own, other, own.begin(), std::minus());
        return totalWithError(own);
    }

    /// None if no fold could be held out.
    std::vector<SizeLoss> meansOf(std::span<const HeldOutLosses> bySize) const {
        const double weight = totalOf(heldOutWeights_);
        std::vector<SizeLoss> means;
        for (std::size_t size = 0; size < bySize.size() && weight > 0; ++size)
            means.push_back({.leaves = request_.sizes[size],
                             .loss = totalOf(bySize[size]) / weight,
                             .error = shortfallOf(bySize[size], bestOf(bySize)).error / weight});
        return means;
    }

    bool beatsOneLeaf(std::span<const HeldOutLosses> bySize) const {
        const Total gain = shortfallOf(bySize.front(), bestOf(bySize));
        return gain.sum > 2 * gain.error;
    }

    /// Where a few extreme values or weights carry the loss, its standard error stays large however real a gain is.
    /// Ranks are free of them. Their error is at least that of independent ranks.
    bool ranksRows(const std::vector<double>& products) const {
        const Total total = totalWithError(products);
        return total.sum > 4 * std::max(total.error, std::sqrt(static_cast<double>(products.size())));
    }

    /// About as well is within one standard error, and within a share of what the best gains over one leaf.
    std::size_t smallestGoodSize(std::span<const HeldOutLosses> bySize) const {
        constexpr double mostMargin = 0.1;
        const HeldOutLosses& best = bestOf(bySize.subspan(1));
        const double gain = std::max(totalOf(bySize.front()) - totalOf(best), 0.0);
        const auto isGood = [&](const HeldOutLosses& own) {
            const Total shortfall = shortfallOf(own, best);
            return shortfall.sum <= std::min(shortfall.error, mostMargin * gain);
        };
        return static_cast<std::size_t>(std::find_if(bySize.begin() + 1, bySize.end(), isGood) - bySize.begin());
    }

    const InnerFolds& folds_;
    const TuningRequest& request_;
    const JobControl& control_;
    Rows drawn_; ///< the sample's rows in the data
    Problem sample_;
    std::vector<std::vector<HeldOutLosses>> losses_; ///< by the number of taught rows, and then by size
    HeldOutLosses teacherLosses_;        ///< only for values; all 0 in a summary, whose teacher is the target
    std::vector<double> heldOutWeights_; ///< of each fold
    std::vector<std::vector<double>> rankProducts_; ///< of the largest size, by the number of taught rows
};

} // namespace

Tuning tune(const Problem& problem, const InnerFolds& folds, const TuningRequest& request, const JobControl& control) {
    return Tuner(problem, folds, request, control).run();
}

} // namespace indt
