#include "formats/network_tensors.h"

#include "base/text.h"
#include "data/limits.h"
#include "formats/json.h"

#include <algorithm>

namespace indt {
namespace {

using siren::Block;
/// Buffers of one layout. Several go into the same tensors, which then have a first dimension for them.
using Stack = std::vector<const siren::Floats*>;

TensorShape shapeOf(const Block& block, std::size_t stacked) {
    TensorShape shape = block.name[0] == 'b' ? TensorShape{block.rows} : TensorShape{block.rows, block.columns};
    if (stacked > 1)
        shape.insert(shape.begin(), stacked);
    return shape;
}

void putBlocks(Tensors& file, const std::string& prefix, const std::vector<Block>& blocks, const Stack& buffers) {
    for (const Block& block : blocks)
        file.lend<float>(prefix + block.name, shapeOf(block, buffers.size()), [block, buffers](const ByteSink& sink) {
            std::vector<float> values;
            values.reserve(buffers.size() * block.rows * block.columns);
            for (const siren::Floats* buffer : buffers)
                for (std::size_t row = 0; row < block.rows; ++row)
                    for (std::size_t column = 0; column < block.columns; ++column)
                        values.push_back((*buffer)[block.at(row, column)]);
            sink(bytesOf<float>(values));
        });
}

std::vector<float> getWeights(const Tensors& file, const std::string& name, const TensorShape& shape) {
    std::vector<float> values = file.get<float>(name, shape);
    require(std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); }),
            "a weight is not a number");
    return values;
}

std::vector<siren::Floats> getBlocks(const Tensors& file, const std::string& prefix, const std::vector<Block>& blocks,
                                     std::size_t size, std::size_t stacked = 1) {
    for (const Block& block : blocks) // before anything is allocated
        file.find(prefix + block.name, "F32", shapeOf(block, stacked));
    std::vector<siren::Floats> buffers(stacked, siren::Floats(size));
    for (const Block& block : blocks) {
        const std::vector<float> values = getWeights(file, prefix + block.name, shapeOf(block, stacked));
        auto value = values.begin();
        for (siren::Floats& buffer : buffers)
            for (std::size_t row = 0; row < block.rows; ++row)
                for (std::size_t column = 0; column < block.columns; ++column)
                    buffer[block.at(row, column)] = *value++;
    }
    return buffers;
}

std::string prefixOf(const std::string& owner, Head head) {
    return owner + "." + headNames[head] + ".";
}

std::string treeName(std::size_t number) {
    return "tree." + std::to_string(number);
}

std::vector<Block> modulationBlocks(const siren::Shape& shape) {
    return {{"m1", 0, shape.width, SharedModel::shortCode, 1, 2 * shape.stride()},
            {"m2", shape.stride(), shape.width, SharedModel::shortCode, 1, 2 * shape.stride()}};
}

void putPages(Tensors& file, const std::string& owner, std::span<const NetworkSet> pages) {
    for (const Head head : heads) {
        Stack buffers;
        for (const NetworkSet& page : pages)
            buffers.push_back(&page[head].weights);
        putBlocks(file, prefixOf(owner, head), pages.front()[head].shape.blocks(), buffers);
    }
}

/// How many sets of networks share the owner's tensors.
std::size_t stackedIn(const Tensors& file, const std::string& owner) {
    const auto biases = file.tensors.find(prefixOf(owner, FeatureHead) + "b1");
    const bool stacked = biases != file.tensors.end() && biases->second.shape.size() == 2;
    const std::size_t count = stacked ? biases->second.shape[0] : 1;
    require(count > 0, "a stack of networks is empty");
    return count;
}

Pages getPages(const Tensors& file, const std::string& owner, const Codec& codec, std::size_t count = 1) {
    Pages pages;
    for (const Head head : heads) {
        const siren::Shape shape = codec.shape(head);
        std::vector<siren::Floats> buffers =
            getBlocks(file, prefixOf(owner, head), shape.blocks(), shape.size(), count);
        pages.resize(count);
        for (std::size_t page = 0; page < count; ++page)
            pages[page][head] = {shape, std::move(buffers[page])};
    }
    return pages;
}

void putMeta(Tensors& file, const MetaModel& meta) {
    putPages(file, "meta", {&meta.start, 1});
    for (const Head head : heads) {
        Stack sets;
        for (const siren::Floats& rates : meta.rates[head])
            sets.push_back(&rates);
        putBlocks(file, prefixOf("rates", head), meta.start[head].shape.blocks(), sets);
    }
    if (meta.loss == siren::InnerLoss::Sum)
        file.metadata["inner_loss"] = "sum";
}

MetaModel getMeta(const Tensors& file, const Codec& codec, const FitOptions& options) {
    MetaModel meta{.start = getPages(file, "meta", codec).front(), .kind = options.rates, .steps = options.steps};
    for (NetworkSet& set : getPages(file, "rates", codec, stackedIn(file, "rates")))
        for (const Head head : heads)
            meta.rates[head].push_back(std::move(set[head].weights));
    if (file.metadata.contains("inner_loss")) {
        require(file.text("inner_loss") == "sum", "its meta-model's inner loss is unknown");
        meta.loss = siren::InnerLoss::Sum;
    }
    return meta;
}

void putShared(Tensors& file, const SharedModel& shared, TreeRange trees) {
    putPages(file, "shared", {&shared.networks, 1});
    const auto codes = std::span(shared.codes).subspan(trees.first, trees.count);
    if (!shared.hasShortCodes()) {
        const TensorShape shape{shared.pages, heads.size(), 2, shared.networks[FeatureHead].shape.width};
        for (std::size_t at = 0; at < codes.size(); ++at)
            if (codes[at])
                file.lend<float>(treeName(trees.firstNumber + at) + ".code", shape,
                                 [code = codes[at]](const ByteSink& sink) { sink(bytesOf<float>(*code)); });
        return;
    }
    for (const Head head : heads)
        putBlocks(file, prefixOf("shared", head), modulationBlocks(shared.networks[head].shape),
                  {&shared.modulations[head]});
    file.lend<float>("codes", {codes.size(), SharedModel::shortCode}, [codes](const ByteSink& sink) {
        for (const auto& code : codes)
            sink(bytesOf<float>(*code));
    });
}

SharedModel getShared(const Tensors& file, const Codec& codec, std::size_t trees) {
    SharedModel shared{.networks = getPages(file, "shared", codec).front()};
    if (codec.spec().pageNodes > 0) {
        TensorShape shape{Tensors::any, heads.size(), 2, codec.spec().width};
        shared.pages = shape[0] = file.find(treeName(1) + ".code", "F32", shape).shape[0];
        require(shared.pages > 0, "a tree has no pages");
        shared.codes.resize(trees);
        for (std::size_t tree = 0; tree < trees; ++tree)
            if (const std::string name = treeName(tree + 1) + ".code"; file.tensors.contains(name))
                shared.codes[tree] = std::make_shared<const Code>(getWeights(file, name, shape));
        return shared;
    }
    for (const Head head : heads) {
        const siren::Shape shape = codec.shape(head);
        shared.modulations[head] = getBlocks(file, prefixOf("shared", head), modulationBlocks(shape),
                                             2 * shape.stride() * SharedModel::shortCode)
                                       .front();
    }
    const std::vector<float> codes = getWeights(file, "codes", {trees, SharedModel::shortCode});
    for (auto code = codes.begin(); code != codes.end(); code += SharedModel::shortCode)
        shared.codes.push_back(std::make_shared<const Code>(code, code + SharedModel::shortCode));
    return shared;
}

std::shared_ptr<const Pages> getTreePages(const Tensors& file, const Codec& codec, std::size_t tree) {
    const std::string owner = treeName(tree + 1);
    if (!file.tensors.contains(prefixOf(owner, FeatureHead) + "b1") && tree > 0) // a stopped fit did not reach it
        return nullptr;
    return std::make_shared<const Pages>(getPages(file, owner, codec, stackedIn(file, owner)));
}

void putSpec(Tensors& file, const NetworkSpec& spec) {
    file.metadata["depth"] = std::to_string(spec.depth);
    file.metadata["omega"] = exactText(spec.omega);
    file.metadata["recipe"] = spec.recipe == Recipe::Exact ? "exact" : "paper";
    const char* coordinates = coordinateNames[static_cast<std::size_t>(spec.coordinates)];
    file.metadata["coordinates"] = coordinates;
    Json placeBits = Json::object();
    Json wordBits = Json::object();
    for (const Head head : heads) {
        placeBits[headNames[head]] = spec.placeBits[head];
        wordBits[headNames[head]] = spec.wordBits[head];
    }
    file.metadata["networks"] = jsonText({{"coordinates", coordinates},
                                          {"width", spec.width},
                                          {"page_nodes", spec.pageNodes},
                                          {"lists_shares", spec.listsShares},
                                          {"place_bits", placeBits},
                                          {"word_bits", wordBits}},
                                         JsonLayout::Compact);
}

NetworkSpec getSpec(const Tensors& file, const Schema& schema, const FitOptions& options, int depth) {
    const char* impossible = "its description of the networks is impossible";
    NetworkSpec spec{.recipe = options.recipe,
                     .depth = depth,
                     .omega = parsedJson(file.text("omega")).number(),
                     .networks = options.applicable().networks};
    require(spec.omega > 0 && std::isfinite(spec.omega), impossible);
    if (file.metadata.contains("networks")) {
        const JsonView object = parsedJson(file.text("networks"));
        spec.width = static_cast<std::size_t>(object["width"].integer());
        spec.pageNodes = static_cast<std::size_t>(object["page_nodes"].integer());
        spec.listsShares = object["lists_shares"].flag();
        for (const Head head : heads) {
            spec.placeBits[head] = object["place_bits"][headNames[head]].smallInteger(-1);
            require(spec.placeBits[head] >= 0 && spec.placeBits[head] <= mostPlaceBits, impossible);
            spec.wordBits[head] = object["word_bits"][headNames[head]].smallInteger();
            require(spec.wordBits[head] == 0 ||
                        (options.method == Method::Meta && Codec(schema, spec).speaksWords(head) &&
                         spec.wordBits[head] >= binaryOutputs(head, schema) && spec.wordBits[head] <= 32),
                    impossible);
        }
        spec.coordinates = namedIn<Coordinates>(coordinateNames, object["coordinates"].text(), impossible);
        require(spec.pageNodes <= limits::treeNodes, impossible);
        require(spec.networks == Networks::Three ||
                    std::ranges::min(spec.placeBits) == std::ranges::max(spec.placeBits),
                impossible);
        require(!spec.listsShares || (schema.hasProbabilities() && spec.recipe == Recipe::Exact), impossible);
    } else { // version 1's networks are all plain
        const std::string owner = options.method == Method::Shared ? "shared" : treeName(1);
        spec.width = file.find(prefixOf(owner, FeatureHead) + "b1", "F32", {Tensors::any}).shape[0];
    }
    require(spec.width >= 1 && spec.width <= limits::width, "the networks' width is impossible");
    return spec;
}

} // namespace

void putNetworks(Tensors& file, const ImplicitForest& model, TreeRange trees) {
    putSpec(file, model.spec);
    if (model.shared) {
        putShared(file, *model.shared, trees);
        return;
    }
    for (std::size_t at = 0; at < trees.count; ++at)
        if (const auto& pages = model.trees[trees.first + at])
            putPages(file, treeName(trees.firstNumber + at), *pages);
    if (model.meta)
        putMeta(file, *model.meta);
}

ImplicitForest getNetworks(const Tensors& file, const Schema& schema, const FitOptions& options, const Forest& forest) {
    ImplicitForest model{getSpec(file, schema, options, depthOf(forest))};
    const Codec codec = model.codec(schema);
    if (options.method == Method::Shared) {
        model.shared = getShared(file, codec, forest.size());
        return model;
    }
    for (std::size_t tree = 0; tree < forest.size(); ++tree)
        model.trees.push_back(getTreePages(file, codec, tree));
    if (options.method == Method::Meta)
        model.meta = getMeta(file, codec, options);
    return model;
}

} // namespace indt
