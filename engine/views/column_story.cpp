#include "views/column_story.h"

#include "base/text.h"

namespace indt {
namespace {

/// For each node, the mean of what the leaves below it add.
std::vector<double> meansBelow(const Explainer& explainer, std::size_t number, std::size_t label) {
    const Tree& tree = explainer.ensemble().trees()[number];
    const ModelOutput output = explainer.outputFor(label);
    std::vector<double> means(tree.size());
    for (std::size_t position = tree.size(); position-- > 0;) {
        const Node& node = tree.nodes()[position];
        means[position] = node.isLeaf() ? output.addend(number, node)
                                        : std::lerp(means[node.left + 1], means[node.left],
                                                    leftShareOf(node, explainer.covers()[number]));
    }
    return means;
}

bool holds(const Schema& schema, std::size_t tested, std::size_t feature) {
    const ColumnPair* pair = schema.pairAt(tested);
    return tested == feature || (pair != nullptr && (pair->first == feature || pair->second == feature));
}

std::vector<TestingNode> testingNodesOf(const Explainer& explainer, std::size_t number, const Dependence& dependence) {
    const Tree& tree = explainer.ensemble().trees()[number];
    const std::vector<double>& covers = explainer.covers()[number];
    std::vector<std::vector<double>> means;
    for (const std::size_t label : dependence.labels)
        means.push_back(meansBelow(explainer, number, label));
    std::vector<TestingNode> found;
    for (const Node& node : tree.nodes()) {
        if (node.isLeaf() || !holds(explainer.ensemble().schema(), node.test.feature(), dependence.feature))
            continue;
        TestingNode own{number, node.index, covers[tree.positionOf(node)] / covers.front()};
        for (const std::vector<double>& mean : means)
            if (const double gap = mean[node.left] - mean[node.left + 1]; std::abs(gap) > std::abs(own.gap))
                own.gap = gap;
        const double share = leftShareOf(node, covers);
        own.effect = own.reach * 2 * share * (1 - share) * std::abs(own.gap);
        found.push_back(own);
    }
    return found;
}

void findTestingNodes(ColumnStory& story, const JobControl& control) {
    constexpr std::size_t mostListed = 1'000;
    const Explainer& explainer = story.effects->model->explainer(Original);
    for (std::size_t number = 0; number < explainer.covers().size(); ++number) {
        control.throwIfStopped();
        const std::vector<TestingNode> own = testingNodesOf(explainer, number, story.dependence);
        story.nodes.insert(story.nodes.end(), own.begin(), own.end());
        story.trees += own.empty() ? 0 : 1;
    }
    story.allNodes = story.nodes.size();
    std::ranges::stable_sort(story.nodes, std::greater(), &TestingNode::effect);
    story.nodes.resize(std::min(mostListed, story.allNodes));
    story.nodes.shrink_to_fit();
}

} // namespace

ColumnStory columnStoryOf(std::shared_ptr<const Effects> effects, std::size_t feature, int threads,
                          const JobControl& control) {
    const TrainedForest& forest = effects->model->forest();
    ColumnStory story{.dependence = dependenceOf(*effects, feature, threads, control),
                      .densities = {densityOf(forest, feature, Tails::Cut), densityOf(forest, feature, Tails::Whole)}};
    story.effects = std::move(effects);
    findTestingNodes(story, control);
    return story;
}

std::string describeNodes(const ColumnStory& story) {
    const std::string name = inQuotes(story.feature().name);
    if (story.allNodes == 0)
        return "No node tests " + name + ".";
    return counted(story.allNodes, "node") + " in " + counted(story.trees, "tree") +
           (story.allNodes == 1 ? " tests " : " test ") + name + "." +
           (story.nodes.size() < story.allNodes
                ? " The " + countText(story.nodes.size()) + " of most effect are listed."
                : "");
}

} // namespace indt
