#include "importing/folding.h"

#include "base/text.h"
#include "data/limits.h"

#include <set>

namespace indt {
namespace {

/// The cells of a column that can still arrive at a node: those above `low` and up to `high`.
struct Reach {
    double low = -infinity;
    double high = infinity;
    bool present = true;
    bool missing = true;
};

/// What a split says to the cells of a reach.
struct Answering {
    bool lowestPass = false;
    std::optional<double> edge; ///< the highest cell before the answer first changes
    bool missingPass = false;
};

Answering answeringOf(const Test& test, const InputFold& fold, const Reach& reach) {
    const bool passesAll = test.kind() == Test::Kind::IsPresent || test.threshold() == infinity;
    const auto passesSeen = [&](double seen) {
        return std::isnan(seen) ? test.missingLeft() : passesAll || seen <= test.threshold();
    };
    const bool constant = !std::isfinite(test.cut());
    const double cut = constant ? infinity : fold.cuts.at(test.threshold());
    const auto passes = [&](double cell) {
        for (const SpecialCells& special : fold.special)
            if (cell >= special.low && cell <= special.high)
                return passesSeen(special.seen);
        return constant ? passesAll : (cell <= cut) != fold.falling;
    };
    std::set<double> edges{cut};
    for (const SpecialCells& special : fold.special)
        edges.insert({std::nextafter(special.low, -infinity), special.high});
    Answering answering{.lowestPass = passes(std::nextafter(reach.low, infinity)),
                        .missingPass = passesSeen(fold.missing)};
    for (const double edge : edges)
        if (edge > reach.low && edge < reach.high && passes(std::nextafter(edge, infinity)) != answering.lowestPass) {
            answering.edge = edge;
            break;
        }
    return answering;
}

/// Rewrites one tree. A split whose answer changes more than once along a column becomes a chain of splits, and what
/// hangs below it is repeated, without the branches that no cell can reach there.
class TreeFolder {
public:
    TreeFolder(const Tree& tree, const std::map<std::size_t, InputFold>& folds, const Dataset& data)
        : tree_(tree), folds_(folds), data_(data), reaches_(data.inputs.size()), visited_(tree.size()) {}

    Tree folded() {
        add(0, 1);
        return Tree(std::move(nodes_));
    }
    bool repeatsNodes() const { return repeats_; }

private:
    void add(int position, NodeIndex index) {
        const Node& node = tree_.nodes()[position];
        if (node.isLeaf())
            return keep(position, index, {});
        const InputFold& fold = folds_.at(node.test.feature());
        if (data_.inputs[fold.column].kind == ColumnKind::Categorical) {
            keep(position, index, node.test);
            add(node.left, 2 * index);
            add(node.left + 1, 2 * index + 1);
            return;
        }
        const Reach reach = reaches_[fold.column];
        const auto [lowestPass, edge, missingPass] = answeringOf(node.test, fold, reach);
        const int input = node.test.feature();
        if (reach.present && edge) {
            const bool missingLow = missingPass == lowestPass;
            part(position, index, Test::atMost(input, *edge, missingLow),
                 {reach.low, *edge, true, reach.missing && missingLow},
                 {*edge, reach.high, true, reach.missing && !missingLow});
        } else if (reach.present && reach.missing && missingPass != lowestPass) {
            part(position, index, Test::isPresent(input), {reach.low, reach.high, true, false}, {.present = false});
        } else {
            add(node.left + ((reach.present ? lowestPass : missingPass) ? 0 : 1), index);
        }
    }

    /// Each side goes on with the same split, which its narrower reach settles or parts again.
    void part(int position, NodeIndex index, const Test& test, const Reach& yes, const Reach& no) {
        keep(position, index, test);
        Reach& reach = reaches_[folds_.at(test.feature()).column];
        const Reach whole = std::exchange(reach, yes);
        add(position, 2 * index);
        reach = no;
        add(position, 2 * index + 1);
        reach = whole;
    }

    void keep(int position, NodeIndex index, const Test& test) {
        repeats_ = repeats_ || visited_[position];
        visited_[position] = true;
        const bool tooDeep = test.kind() != Test::Kind::None && depthOf(index) >= limits::depth;
        if (tooDeep || (repeats_ && nodes_.size() > tree_.size() + limits::treeNodes))
            throw Error("its trees grow too large when the cells that it takes for missing, such as the zeros of a "
                        "sparse matrix, get splits of their own. Train it on dense columns, or with smaller trees.");
        Node& node = nodes_.emplace_back(tree_.nodes()[position]);
        node.index = index;
        node.test = test;
    }

    const Tree& tree_;
    const std::map<std::size_t, InputFold>& folds_;
    const Dataset& data_;
    std::vector<Reach> reaches_;
    std::vector<bool> visited_;
    std::vector<Node> nodes_;
    bool repeats_ = false;
};

Tree withoutCovers(const Tree& tree) {
    std::vector<Node> nodes = tree.nodes();
    for (Node& node : nodes)
        node.cover = 0;
    return Tree(std::move(nodes));
}

} // namespace

std::map<std::size_t, std::vector<double>> thresholdsOf(const ImportedModel& model) {
    std::map<std::size_t, std::vector<double>> thresholds;
    for (const Tree& tree : model.trees)
        for (const Node& node : tree.nodes()) {
            if (node.isLeaf())
                continue;
            std::vector<double>& own = thresholds[node.test.feature()];
            if (node.test.kind() == Test::Kind::AtMost && std::isfinite(node.test.threshold()))
                own.push_back(node.test.threshold());
        }
    for (auto& [input, own] : thresholds)
        own = ranked(own).distinct;
    return thresholds;
}

std::vector<InputSource> foldInputs(ImportedModel& model, const std::map<std::size_t, InputFold>& folds,
                                    const Dataset& data) {
    bool repeats = false;
    for (Tree& tree : model.trees) {
        TreeFolder folder(tree, folds, data);
        tree = folder.folded();
        repeats = repeats || folder.repeatsNodes();
    }
    if (repeats) {
        std::ranges::transform(model.trees, model.trees.begin(), withoutCovers);
        model.remarks.notes.emplace_back(
            "Some cells that the model takes for missing, such as the zeros of a sparse matrix, got splits of their "
            "own. So the trees are larger than the model's, and their covers are counted from the rows.");
    }
    std::vector<InputSource> sources(model.inputs.size());
    for (ModelInput& input : model.inputs)
        input.missingMarker.reset();
    for (const auto& [input, fold] : folds) {
        sources.at(input) = {.column = fold.column};
        model.inputs[input].missingMarker = fold.marker;
        if (data.inputs.at(fold.column).kind == ColumnKind::Categorical)
            sources[input] = {.column = fold.column,
                              .kind = InputSource::Kind::Code,
                              .codes = fold.codes,
                              .otherCode = fold.other,
                              .missingCode = fold.missing};
    }
    return sources;
}

} // namespace indt
