#include "importing/imported_model.h"

#include "data/limits.h"
#include "formats/schema_tensors.h"

namespace indt {

std::size_t ModelInput::addSet(CategorySet codes) {
    std::ranges::sort(codes);
    feature.sets.push_back(std::move(codes));
    return feature.sets.size() - 1;
}

void ImportedModel::setInputCount(double count) {
    require(isPosition(count - 1, limits::modelInputs), "it must have from 1 to 100,000 inputs");
    inputs.resize(static_cast<std::size_t>(count));
}

int ImportedModel::inputAt(double position) const {
    require(isPosition(position, inputs.size()), "a split tests a column that the model does not have");
    return static_cast<int>(position);
}

void ImportedModel::setClassCount(double count) {
    require(count >= 2 && isPosition(count - 1, limits::classes), "it must have from 2 to 1,000 classes");
    task = Task::Classification;
    classesAreCodes = true;
    while (static_cast<double>(classes.size()) < count)
        classes.push_back(std::to_string(classes.size()));
}

void ImportedModel::addTree(Tree tree) {
    if (trees.size() == limits::trees)
        throw Unsupported("it has more than 10,000 trees, which is the limit");
    trees.push_back(std::move(tree));
}

void ImportedModel::dropInput(std::size_t position) {
    const auto dropped = static_cast<int>(position);
    if (inputs.size() == 1 || rotation || anyTreeTests(trees, dropped))
        return;
    inputs.erase(inputs.begin() + dropped);
    renumberWithout(trees, dropped);
}

Tree linkTree(std::size_t count, std::int64_t root, const std::function<ListedNode(std::size_t)>& nodeAt) {
    std::vector<bool> reached(count);
    std::vector<std::int64_t> positions{root};
    std::vector<Node> nodes(1);
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const auto position = static_cast<std::size_t>(positions[next]);
        require(position < count, "a tree refers to a node that it does not have");
        require(!reached[position], "a node has two parents or lies on a cycle");
        reached[position] = true;
        ListedNode listed = nodeAt(position);
        const NodeIndex index = listed.content.index = nodes[next].index;
        nodes[next] = std::move(listed.content);
        if (!std::isfinite(nodes[next].cover) || nodes[next].cover < 0) // negative row weights leave no cover
            nodes[next].cover = 0;
        if (nodes[next].isLeaf()) {
            require(std::abs(nodes[next].value) <= limits::value, "a leaf's value is no number, or too large");
            continue;
        }
        require(!std::isnan(nodes[next].test.cut()), "a threshold is not a number");
        if (depthOf(index) >= limits::depth)
            throw Unsupported("a tree is deeper than 62, which is the limit");
        nodes.insert(nodes.end(), {Node{.index = 2 * index}, Node{.index = 2 * index + 1}});
        positions.insert(positions.end(), {listed.yes, listed.no});
    }
    return Tree(std::move(nodes));
}

} // namespace indt
