#include "importing/translation.h"

#include "base/memory.h"
#include "reading/input_reader.h"

#include <map>
#include <set>

namespace indt {
namespace {

/// What one of the model's splits comes to.
struct OwnTest {
    enum class Shape { Same, Swapped, AlwaysYes, AlwaysNo };

    Shape shape = Shape::Same;
    double cut = presenceCut; ///< on a categorical column, a set's number in the order of meeting
    bool missingLeft = false;
};

/// For a test that treats all present cells alike.
OwnTest presenceTest(bool presentPass, bool missingPass) {
    using enum OwnTest::Shape;
    if (presentPass == missingPass)
        return {presentPass ? AlwaysYes : AlwaysNo};
    return {presentPass ? Same : Swapped};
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
                const OwnTest test = testFor(*node);
                const int yes = node->left + (test.shape == Swapped || test.shape == AlwaysNo ? 1 : 0);
                if (test.shape == Same || test.shape == Swapped)
                    return {{1, static_cast<int>(sources_[node->feature].column), test.missingLeft, test.cut},
                            yes,
                            2 * node->left + 1 - yes};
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
                if (!node.isLeaf() && !cuts[node.feature].empty() && node.value != presenceCut)
                    node.value = cuts[node.feature][static_cast<std::size_t>(node.value)];
            tree = Tree(std::move(nodes));
        }
    }

private:
    OwnTest testFor(const Node& split) {
        if (sources_[split.feature].kind == InputSource::Kind::Number)
            return std::isinf(split.value) ? presenceTest(split.value > 0, split.missingLeft)
                                           : OwnTest{OwnTest::Shape::Same, split.value, split.missingLeft};
        const auto [known, isNew] = categoryTests_.try_emplace({split.feature, split.value, split.missingLeft});
        if (isNew)
            known->second = categoryTestFor(split);
        return known->second;
    }

    /// Asks the model's own test of each category.
    OwnTest categoryTestFor(const Node& split) {
        const InputSource& source = sources_[split.feature];
        const ModelInput& input = model_.inputs[split.feature];
        const auto passes = [&](double cell) {
            const double number = source.numberFor(cell);
            return split.goesLeft(input.zeroIsMissing && number == 0 ? missingValue : number, input.feature);
        };
        const bool swapped = passes(unseenCategory);
        CategorySet set;
        for (std::uint32_t category = 0; category < schema_.features[source.column].categories.size(); ++category)
            if (passes(category) != swapped)
                set.push_back(category);
        if (set.empty())
            return presenceTest(swapped, passes(missingValue));
        members_ += static_cast<double>(set.size());
        constexpr double bytesPerMember = 64; // as a run file's JSON holds one
        requireMemory(bytesPerMember * members_, "This model", "Use fewer trees or categories.");
        auto& sets = sets_[source.column];
        const std::size_t number = sets.emplace(std::move(set), sets.size()).first->second;
        return {swapped ? OwnTest::Shape::Swapped : OwnTest::Shape::Same, static_cast<double>(number),
                passes(missingValue) != swapped};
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
                cuts[node.feature].insert(node.value);
                schema.features[node.feature].hasMissing |= node.missingLeft;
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
        if (!feature.sets.empty())
            feature.spread = spreadOfGrid({feature.cuts.begin(), feature.cuts.begin() + std::ssize(feature.sets)});
    }
    (schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels).assign(levels.begin(), levels.end());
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
