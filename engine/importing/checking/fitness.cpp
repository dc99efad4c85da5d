#include "importing/checking/fitness.h"

#include "tree/ensemble.h"

#include <numeric>

namespace indt {
namespace {

/// Splits further down have too few rows to tell much, and in a deep tree they are nearly all of the work.
constexpr int judgedDepth = 7;

/// Where the rows end in the top of one tree, and what each adds to a cover there.
struct Passage {
    const Tree* tree = nullptr;
    std::size_t topNodes = 0;
    std::vector<std::uint32_t> ends;
    std::vector<double> hessians;
};

/// Sends the rows through the first trees, and keeps their totals as boosting did.
class Replay {
public:
    Replay(const ImportedModel& model, const ModelRows& rows)
        : model_(model), rows_(rows), width_(std::max<std::size_t>(model.classes.size(), 1)),
          totals_(rows.size() * width_) {
        for (std::size_t at = 0; model.boosting && at < totals_.size(); ++at)
            totals_[at] = model.boosting->start[at % width_];
    }

    Passage pass(std::size_t position) {
        const Tree& tree = model_.trees[position];
        const std::size_t total = model_.boosting ? model_.boosting->treeClasses[position] : 0;
        if (model_.covers == Covers::Hessians && beginsRound(position)) {
            probabilities_ = totals_;
            for (std::size_t row = 0; row < rows_.size(); ++row)
                applySoftmax(std::span(probabilities_).subspan(row * width_, width_));
        }
        const auto below = std::ranges::partition_point(
            tree.nodes(), [](const Node& node) { return depthOf(node.index) <= judgedDepth; });
        Passage passage{&tree, static_cast<std::size_t>(below - tree.nodes().begin())};
        passage.ends.resize(rows_.size());
        passage.hessians.assign(rows_.size(), 1);
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            const Node& leaf = descend(tree, row, passage);
            if (model_.boosting || model_.task == Task::Regression)
                totals_[row * width_ + total] += leaf.value;
            for (const Share& share : leaf.shares)
                totals_[row * width_ + share.label] += share.probability;
            if (model_.covers == Covers::Hessians)
                passage.hessians[row] =
                    probabilities_[row * width_ + total] * (1 - probabilities_[row * width_ + total]);
        }
        return passage;
    }

    bool beginsRound(std::size_t position) const {
        const auto& classes = model_.boosting->treeClasses;
        return position == 0 ||
               (classes[position] == classes.front() && (width_ <= 2 || classes[position - 1] != classes.front()));
    }

    /// For classes, each total goes with whether the row is of that class.
    double correlation() const {
        const auto count = static_cast<double>(rows_.size());
        double product = 0;
        double totalSquares = 0;
        double truthSquares = 0;
        for (std::size_t label = width_ == 2 ? 1 : 0; label < width_; ++label) {
            const auto truthOf = [&](std::size_t row) {
                return model_.task == Task::Regression                   ? rows_.target[row]
                       : rows_.target[row] == static_cast<double>(label) ? 1
                                                                         : 0;
            };
            double meanTotal = 0;
            double meanTruth = 0;
            for (std::size_t row = 0; row < rows_.size(); ++row) {
                meanTotal += totals_[row * width_ + label] / count;
                meanTruth += truthOf(row) / count;
            }
            for (std::size_t row = 0; row < rows_.size(); ++row) {
                const double total = totals_[row * width_ + label] - meanTotal;
                const double truth = truthOf(row) - meanTruth;
                product += total * truth;
                totalSquares += total * total;
                truthSquares += truth * truth;
            }
        }
        return totalSquares > 0 && truthSquares > 0 ? product / std::sqrt(totalSquares) / std::sqrt(truthSquares) : 0;
    }

private:
    const Node& descend(const Tree& tree, std::size_t row, Passage& passage) const {
        const Node* node = tree.nodes().data();
        while (!node->isLeaf()) {
            const int input = node->test.feature();
            const int next =
                node->left + (node->test.passes(rows_.inputs.at(row, input), model_.inputs[input].feature) ? 0 : 1);
            if (static_cast<std::size_t>(next) < passage.topNodes)
                passage.ends[row] = static_cast<std::uint32_t>(next);
            node = &tree.nodes()[next];
        }
        return *node;
    }

    const ImportedModel& model_;
    const ModelRows& rows_;
    std::size_t width_;
    std::vector<double> totals_;
    std::vector<double> probabilities_; ///< as the present round began
};

/// The weight for each stratum that best explains the covers, by expectation and maximisation. Weights on the classes
/// can be of any size, so they are estimated. Others can only be allowed for.
std::vector<double> fitStrataWeights(std::span<const Passage> passages, const ModelRows& rows) {
    constexpr int rounds = 30;
    const std::size_t strata = std::ranges::max(rows.strata) + 1;
    struct End {
        double trainedShare = 0;
        std::vector<std::pair<std::uint32_t, double>> mass; ///< by stratum
    };
    std::vector<std::vector<End>> trees;
    for (const Passage& passage : passages) {
        std::vector<double> mass(passage.topNodes * strata);
        for (std::size_t row = 0; row < rows.size(); ++row)
            mass[passage.ends[row] * strata + rows.strata[row]] += passage.hessians[row];
        std::vector<End>& ends = trees.emplace_back();
        for (std::size_t node = 0; node < passage.topNodes; ++node) {
            End end{passage.tree->nodes()[node].cover / passage.tree->nodes().front().cover};
            for (std::uint32_t stratum = 0; stratum < strata; ++stratum)
                if (mass[node * strata + stratum] > 0)
                    end.mass.emplace_back(stratum, mass[node * strata + stratum]);
            if (!end.mass.empty())
                ends.push_back(std::move(end));
        }
    }
    std::vector<double> weights(strata, 1);
    const auto massOf = [&](const End& end) {
        double sum = 0;
        for (const auto& [stratum, mass] : end.mass)
            sum += weights[stratum] * mass;
        return sum;
    };
    for (int round = 0; round < rounds; ++round) {
        std::vector<double> owed(strata);
        std::vector<double> held(strata);
        for (const std::vector<End>& ends : trees) {
            double whole = 0;
            double reached = 0;
            for (const End& end : ends) {
                whole += massOf(end);
                reached += end.trainedShare;
            }
            for (const End& end : ends) {
                const double ratio = end.trainedShare / massOf(end);
                for (const auto& [stratum, mass] : end.mass) {
                    owed[stratum] += mass * ratio;
                    held[stratum] += mass * reached / whole;
                }
            }
        }
        for (std::size_t stratum = 0; stratum < strata; ++stratum)
            if (held[stratum] > 0)
                weights[stratum] = std::clamp(weights[stratum] * owed[stratum] / held[stratum], 1e-3, 1e3);
    }
    return weights;
}

/// The weights of the rows that reach a node.
struct Flow {
    double sum = 0;
    double squares = 0;
    double rows = 0;

    double effectiveRows() const { return squares > 0 ? sum * sum / squares : 0; }
};

double angleOf(double share) {
    return 2 * std::asin(std::sqrt(std::clamp(share, 0.0, 1.0)));
}

/// The share whose odds are so many times as high.
double withOdds(double share, double factor) {
    return factor * share / (factor * share + 1 - share);
}

void judgeSplits(const Passage& passage, const ModelRows& rows, std::span<const double> weights, Covers covers,
                 Fitness& fitness) {
    constexpr double leastRows = 10;
    const double toleratedOdds = covers == Covers::Rows ? 3 : 8;
    const std::vector<Node>& nodes = passage.tree->nodes();
    std::vector<Flow> flows(passage.topNodes);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double weight = passage.hessians[row] * weights[rows.strata[row]];
        Flow& flow = flows[passage.ends[row]];
        flow = {flow.sum + weight, flow.squares + weight * weight, flow.rows + 1};
    }
    const auto isJudged = [&](std::size_t at) {
        return !nodes[at].isLeaf() && static_cast<std::size_t>(nodes[at].left) < flows.size();
    };
    for (std::size_t at = flows.size(); at-- > 0;)
        if (isJudged(at)) {
            const Flow& yes = flows[nodes[at].left];
            const Flow& no = flows[nodes[at].left + 1];
            flows[at] = {yes.sum + no.sum, yes.squares + no.squares, yes.rows + no.rows};
        }
    // Weights may have any scale, so the rows of training are a guess, which is taken to be 200 at least.
    const double meanHessian =
        std::accumulate(passage.hessians.begin(), passage.hessians.end(), 0.0) / static_cast<double>(rows.size());
    const double trainedRows =
        covers == Covers::Rows ? nodes.front().cover : std::max(nodes.front().cover / meanHessian, 200.0);

    for (std::size_t at = 0; at < flows.size(); ++at) {
        const double present = flows[at].effectiveRows();
        if (!isJudged(at) || present < leastRows || nodes[at].cover == 0)
            continue;
        const double trained = trainedRows * nodes[at].cover / nodes.front().cover * present / flows[at].rows;
        const double precision = std::sqrt(present * trained / (present + trained));
        const double expected = std::min(nodes[nodes[at].left].cover / nodes[at].cover, 1.0);
        const double share = flows[nodes[at].left].sum / flows[at].sum;
        const double z = precision * std::abs(angleOf(share) - angleOf(expected));
        ++fitness.splits;
        fitness.misfit += z * z;
        const double excess = std::max(z * z - 4, 0.0);
        fitness.excess += excess;
        fitness.excessByInput[nodes[at].test.feature()] += excess;
        const double nearest =
            std::min(std::max(share, withOdds(expected, 1 / toleratedOdds)), withOdds(expected, toleratedOdds));
        if (const double beyond = precision * std::abs(angleOf(share) - angleOf(nearest)); beyond > fitness.worst.z)
            fitness.worst = {beyond, static_cast<std::size_t>(nodes[at].test.feature()), expected, share};
    }
}

} // namespace

Fitness fitnessOf(const ImportedModel& model, const ModelRows& rows, std::size_t trees) {
    Replay replay(model, rows);
    std::vector<Passage> passages;
    bool telling = true;
    for (std::size_t tree = 0; tree < std::min(trees, model.trees.size()); ++tree) {
        telling &= model.covers != Covers::FirstRoundWeights || tree == 0 || !replay.beginsRound(tree);
        if (Passage passage = replay.pass(tree); telling && passage.tree->nodes().front().cover > 0)
            passages.push_back(std::move(passage));
    }
    Fitness fitness{.excessByInput = std::vector<double>(model.inputs.size()), .correlation = replay.correlation()};
    const std::vector<double> weights = model.covers == Covers::Rows
                                            ? std::vector<double>(std::ranges::max(rows.strata) + 1, 1)
                                            : fitStrataWeights(passages, rows);
    for (const Passage& passage : passages)
        judgeSplits(passage, rows, weights, model.covers, fitness);
    return fitness;
}

} // namespace indt
