#include "importing/model_readers.h"

#include "base/text.h"
#include "importing/model_json.h"
#include "importing/ubjson.h"

namespace indt {
namespace {

using namespace std::string_view_literals;

constexpr const char* oldBinary = "it is in XGBoost's old binary format. Load it in a release before 3.1, and call "
                                  "save_model with a name that ends in .json";
constexpr const char* dumped =
    "it is from dump_model, which leaves out the start value. Call save_model with a name that ends in .json";
constexpr const char* pickled =
    "it is a Python pickle, as joblib writes too, or a compressed file. Unpack a model's own file. For a pickle, run "
    "this in Python, where X and y are its data:\n"
    "    import indt, joblib; model = indt.from_model(joblib.load(\"model.pkl\"), X, y)\n"
    "    model.save(\"model.indt\")  # and then open that file";

/// Files that people take for a model that can be imported, by how they begin.
constexpr auto lookalikes = std::to_array<std::pair<std::string_view, const char*>>({
    {"binf", oldBinary},
    {"bs64", oldBinary},
    {"CONFIG-offset:", oldBinary},
    {"booster[", dumped},
    {"[", dumped},
    {"\x80", pickled},
    {"X\n\0"sv, "it is from R's saveRDS. Load it in R, and call xgb.save or lgb.save"},
    {"RDX", "it is from R's save. Load it in R, and call xgb.save or lgb.save"},
    {"\x78\x01", pickled}, // zlib, at each of its levels
    {"\x78\x5e", pickled},
    {"\x78\x9c", pickled},
    {"\x78\xda", pickled},
    {"ZF0x", pickled},
    {"BZh", pickled},
    {"\xfd\x37zXZ", pickled},
    {"\x5d\0\0"sv, pickled},       // lzma
    {"\x04\x22\x4d\x18", pickled}, // lz4
});

/// Before 1.0 it had no mark of its own. The booster's name follows the objective's, after a head of 136 bytes.
bool isOldestXgboost(std::string_view bytes) {
    constexpr std::size_t headBytes = 136;
    const std::string_view names = bytes.substr(std::min(headBytes, bytes.size()), 80);
    return std::ranges::any_of(std::array{"\0gbtree"sv, "\0dart"sv, "\0gblinear"sv},
                               [&](std::string_view booster) { return names.find(booster) != std::string_view::npos; });
}

ImportedModel readJsonModel(std::string_view text) {
    const JsonView file = parseModelJson(text);
    if (file["learner"].exists())
        return readXgboost(file);
    if (file["format"].text() == "indt-trees")
        return readOwnJson(file);
    if (file["tree_info"].exists())
        throw Unsupported("it is from LightGBM's dump_model. Call its booster's save_model");
    throw Malformed("it is JSON, but neither XGBoost's nor indt's");
}

} // namespace

ImportedModel readModel(std::string_view bytes) {
    std::string_view text = bytes.substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!isUbjson(bytes) && isOldestXgboost(bytes))
        throw Unsupported(oldBinary);
    for (const auto& [start, complaint] : lookalikes)
        if (text.starts_with(start))
            throw Unsupported(complaint);
    ImportedModel model = isUbjson(bytes)            ? readJsonModel(ubjsonAsJson(bytes))
                          : text.starts_with('{')    ? readJsonModel(text)
                          : text.starts_with("tree") ? readLightGbm(text)
                                                     : readOnnx(bytes);
    require(!model.trees.empty(), "it has no trees");
    return model;
}

} // namespace indt
