#include "formats/network_tensors.h"

#include "base/text.h"
#include "data/limits.h"

#include <algorithm>

namespace indt {
namespace {

using siren::Block;

TensorShape shapeOf(const Block& block) {
    return block.name[0] == 'b' ? TensorShape{block.rows} : TensorShape{block.rows, block.columns};
}

void putBlocks(Tensors& file, const std::string& prefix, const std::vector<Block>& blocks,
               const siren::Floats& buffer) {
    for (const Block& block : blocks)
        file.lend<float>(prefix + block.name, shapeOf(block), [block, &buffer](const ByteSink& sink) {
            std::vector<float> values;
            values.reserve(block.rows * block.columns);
            for (std::size_t row = 0; row < block.rows; ++row)
                for (std::size_t column = 0; column < block.columns; ++column)
                    values.push_back(buffer[block.at(row, column)]);
            sink(bytesOf<float>(values));
        });
}

siren::Floats getBlocks(const Tensors& file, const std::string& prefix, const std::vector<Block>& blocks,
                        std::size_t size) {
    for (const Block& block : blocks) // before anything is allocated
        file.find(prefix + block.name, "F32", shapeOf(block));
    siren::Floats buffer(size);
    for (const Block& block : blocks) {
        const std::vector<float> values = file.get<float>(prefix + block.name, shapeOf(block));
        require(std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }),
                "a weight is not a number");
        for (std::size_t at = 0; at < values.size(); ++at)
            buffer[block.at(at / block.columns, at % block.columns)] = values[at];
    }
    return buffer;
}

std::string prefixOf(const std::string& owner, Head head) {
    return owner + "." + headNames[head] + ".";
}

std::string treeName(std::size_t tree) {
    return "tree." + std::to_string(tree + 1);
}

std::vector<Block> modulationBlocks(const siren::Shape& shape) {
    return {{"m1", 0, shape.width, SharedModel::codeSize, 1, 2 * shape.stride()},
            {"m2", shape.stride(), shape.width, SharedModel::codeSize, 1, 2 * shape.stride()}};
}

std::vector<Block> codeBlocks(std::size_t first, std::size_t trees) {
    return {{"codes", first * SharedModel::codeSize, trees, SharedModel::codeSize, SharedModel::codeSize, 1}};
}

void putSet(Tensors& file, const std::string& owner, const NetworkSet& networks) {
    for (const Head head : heads)
        putBlocks(file, prefixOf(owner, head), networks[head].shape.blocks(), networks[head].weights);
}

NetworkSet getSet(const Tensors& file, const std::string& owner, const Codec& codec) {
    NetworkSet networks;
    for (const Head head : heads) {
        const siren::Shape shape = codec.shape(head);
        networks[head] = {shape, getBlocks(file, prefixOf(owner, head), shape.blocks(), shape.size())};
    }
    return networks;
}

} // namespace

void putNetworks(Tensors& file, const ImplicitForest& model, std::optional<std::size_t> onlyTree) {
    file.metadata["depth"] = std::to_string(model.spec.depth);
    file.metadata["omega"] = exactText(model.spec.omega);
    file.metadata["recipe"] = model.spec.recipe == Recipe::Exact ? "exact" : "paper";
    for (std::size_t tree = 0; tree < model.trees.size(); ++tree)
        if (tree == onlyTree.value_or(tree))
            putSet(file, treeName(tree), *model.trees[tree]);
    if (model.meta) {
        putSet(file, "meta", model.meta->start);
        for (const Head head : heads)
            putBlocks(file, prefixOf("rates", head), model.meta->start[head].shape.blocks(), model.meta->rates[head]);
    }
    if (model.shared) {
        const SharedModel& shared = *model.shared;
        putSet(file, "shared", shared.networks);
        for (const Head head : heads)
            putBlocks(file, prefixOf("shared", head), modulationBlocks(shared.networks[head].shape),
                      shared.modulations[head]);
        putBlocks(file, "", codeBlocks(onlyTree.value_or(0), onlyTree ? 1 : shared.size()), shared.codes);
    }
}

ImplicitForest getNetworks(const Tensors& file, const Schema& schema, const FitOptions& options, std::size_t trees,
                           int depth) {
    const bool isShared = options.method == Method::Shared;
    const std::size_t width =
        file.find(prefixOf(isShared ? "shared" : treeName(0), FeatureHead) + "b1", "F32", {Tensors::any}).shape[0];
    require(width >= 1 && width <= limits::width, "the networks' width is impossible");
    ImplicitForest model{{options.recipe, depth, width}};
    const Codec codec = model.codec(schema);
    for (std::size_t tree = 0; tree < trees && !isShared; ++tree)
        model.trees.push_back(std::make_shared<const NetworkSet>(getSet(file, treeName(tree), codec)));
    if (options.method == Method::Meta) {
        model.meta = {.start = getSet(file, "meta", codec), .kind = options.rates, .steps = options.steps};
        NetworkSet rates = getSet(file, "rates", codec);
        for (const Head head : heads)
            model.meta->rates[head] = std::move(rates[head].weights);
    }
    if (isShared) {
        model.shared = {.networks = getSet(file, "shared", codec),
                        .codes = getBlocks(file, "", codeBlocks(0, trees), trees * SharedModel::codeSize)};
        for (const Head head : heads) {
            const siren::Shape shape = codec.shape(head);
            model.shared->modulations[head] = getBlocks(file, prefixOf("shared", head), modulationBlocks(shape),
                                                        2 * shape.stride() * SharedModel::codeSize);
        }
    }
    return model;
}

} // namespace indt
