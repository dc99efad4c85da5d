#include "importing/translation.h"

#include "base/memory.h"
#include "reading/columns/new_rows.h"

#include <map>
#include <set>

namespace indt {
namespace {

/// What one of the model's splits comes to.
struct OwnTest {
    enum class Shape { Same, Swapped, AlwaysYes, AlwaysNo };

    Shape shape = Shape::Same;
    Test test; ///< until `settleSets`, a column's sets are numbered in the order of meeting
};

/// For a test that treats all present cells alike.
OwnTest presenceTest(int column, bool presentPass, bool missingPass) {
    using enum OwnTest::Shape;
    if (presentPass == missingPass)
        return {presentPass ? AlwaysYes : AlwaysNo};
    return {presentPass ? Same : Swapped, Test::isPresent(column)};
}

Spread spreadOfGrid(const std::vector<double>& grid) {
    return spreadOf(grid, allRows(grid.size()));
}

class Translator {
public:
    Translator(const ImportedModel& model, std::span<const InputSource> sources, Schema& schema)
        : model_(model), sources_(sources), schema_(schema), sets_(schema.features.size()) {}

    Tree translate(const Tree& tree) {
        return linkTree(tree.size(), 0, [&](std::size_t at) -> ListedNode {
            using enum OwnTest::Shape;
            for (const Node* node = &tree.nodes()[at];;) {
                if (node->isLeaf())
                    return {*node};
                const OwnTest own = testFor(node->test);
                const int yes = node->left + (own.shape == Swapped || own.shape == AlwaysNo ? 1 : 0);
                if (own.shape == Same || own.shape == Swapped)
                    return {{.test = own.test, .cover = node->cover}, yes, 2 * node->left + 1 - yes};
                node = &tree.nodes()[yes];
            }
        });
    }

    /// Gives each set its cut: its category, if no set of the column has more, or else its place among them.
    void settleSets(Forest& forest) {
        std::vector<std::vector<double>> cuts;
        for (std::size_t column = 0; column < sets_.size(); ++column) {
            const auto& sets = sets_[column];
            const bool single = std::ranges::all_of(sets, [](const auto& entry) { return entry.first.size() == 1; });
            std::vector<CategorySet>& listed = schema_.features[column].sets;
            cuts.emplace_back(sets.size());
            for (const auto& [set, number] : sets) {
                cuts.back()[number] = single ? set.front() : static_cast<double>(listed.size());
                if (!single)
                    listed.push_back(set);
            }
        }
        for (Tree& tree : forest) {
            std::vector<Node> nodes = tree.nodes();
            for (Node& node : nodes)
                if (node.test.kind() == Test::Kind::InSet)
                    setNumber(node, cuts[node.test.feature()][node.test.set()], schema_);
            tree = Tree(std::move(nodes));
        }
    }

private:
    OwnTest testFor(const Test& split) {
        const InputSource& source = sources_[split.feature()];
        const auto column = static_cast<int>(source.column);
        if (source.kind == InputSource::Kind::Number) {
            if (split.kind() == Test::Kind::IsPresent || std::isinf(split.threshold()))
                return presenceTest(column, split.cut() > 0, split.missingLeft());
            return {.test = Test::atMost(column, split.threshold(), split.missingLeft())};
        }
        const auto [known, isNew] = categoryTests_.try_emplace({split.feature(), split.cut(), split.missingLeft()});
        if (isNew)
            known->second = categoryTestFor(split);
        return known->second;
    }

    /// Asks the model's own test of each category.
    OwnTest categoryTestFor(const Test& split) {
        const InputSource& source = sources_[split.feature()];
        const auto column = static_cast<int>(source.column);
        const ModelInput& input = model_.inputs[split.feature()];
        const auto passes = [&](double cell) {
            const double number = source.numberFor(cell);
            return split.passes(number == input.missingMarker ? missingValue : number, input.feature);
        };
        const bool swapped = passes(unseenCategory);
        CategorySet set;
        for (std::uint32_t category = 0; category < schema_.features[source.column].categories.size(); ++category)
            if (passes(category) != swapped)
                set.push_back(category);
        if (set.empty())
            return presenceTest(column, swapped, passes(missingValue));
        members_ += static_cast<double>(set.size());
        constexpr double bytesPerMember = 64; // as a run file's JSON holds one
        requireMemory(bytesPerMember * members_, "This model", "Use fewer trees or categories.");
        auto& sets = sets_[source.column];
        const std::size_t number = sets.emplace(std::move(set), sets.size()).first->second;
        return {swapped ? OwnTest::Shape::Swapped : OwnTest::Shape::Same,
                Test::inSet(column, number, passes(missingValue) != swapped)};
    }

    const ImportedModel& model_;
    std::span<const InputSource> sources_;
    Schema& schema_;
    std::map<std::tuple<int, double, bool>, OwnTest> categoryTests_;
    std::vector<std::map<CategorySet, std::size_t>> sets_; ///< per column, each with its number
    double members_ = 0;
};

void takeGrids(const Forest& forest, Schema& schema) {
    std::vector<std::set<double>> cuts(schema.features.size());
    std::set<double> levels;
    for (const Tree& tree : forest)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf()) {
                cuts[node.test.feature()].insert(node.test.cut());
                schema.features[node.test.feature()].hasMissing |= node.test.missingLeft();
            } else if (schema.hasValueLeaves()) {
                levels.insert(node.value);
            } else if (schema.hasSoftLeaves()) {
                for (const Share& share : node.shares)
                    levels.insert(share.probability);
                if (node.shares.size() < schema.classes.size())
                    levels.insert(0);
            }
    for (std::size_t column = 0; column < cuts.size(); ++column) {
        Feature& feature = schema.features[column];
        feature.cuts.assign(cuts[column].begin(), cuts[column].end());
        feature.thresholdsBetweenCuts = false;
        if (!feature.sets.empty())
            feature.spread = spreadOfGrid({feature.cuts.begin(), feature.cuts.begin() + std::ssize(feature.sets)});
    }
    (schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels).assign(levels.begin(), levels.end());
    schema.leavesBetweenLevels = false;
    if (schema.boosting)
        schema.boosting->leafSpread = spreadOfGrid(schema.leafLevels);
}

Tree withoutShares(const Tree& tree) {
    std::vector<Node> nodes = tree.nodes();
    for (Node& node : nodes)
        node.shares = std::vector<Share>();
    return Tree(std::move(nodes));
}

} // namespace

Forest translateTrees(const ImportedModel& model, std::span<const InputSource> sources, Schema& schema,
                      const JobControl& control) {
    Translator translator(model, sources, schema);
    Forest forest;
    for (const Tree& tree : model.trees) {
        control.throwIfStopped();
        forest.push_back(translator.translate(schema.leafKind() == LeafKind::Class ? withoutShares(tree) : tree));
    }
    translator.settleSets(forest);
    takeGrids(forest, schema);
    return forest;
}

} // namespace indt
