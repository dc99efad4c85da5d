#include "importing/model_readers.h"

#include "base/text.h"
#include "importing/model_json.h"

namespace indt {
namespace {

using namespace std::string_view_literals;

/// Files that people take for a model that can be imported, by how they begin.
constexpr std::array<std::pair<std::string_view, const char*>, 6> lookalikes{{
    {"{L\0"sv, "it is XGBoost's binary UBJSON. Call save_model with a name that ends in .json"},
    {"binf", "it is XGBoost's old binary format. Call save_model with a name that ends in .json"},
    {"booster[",
     "it is from dump_model, which leaves out the start value. Call save_model with a name that ends in .json"},
    {"[", "it is from dump_model, which leaves out the start value. Call save_model with a name that ends in .json"},
    {"\x80", "it is a Python pickle. Load it in Python, and call its save_model or sklearn_to_indt.py's save"},
    {"\x1f\x8b", "it is compressed. Unpack it first"},
}};

ImportedModel readJsonModel(std::string_view text) {
    const QJsonObject file = parseModelJson(text).object();
    if (file.contains("learner"))
        return readXgboost(file);
    if (file["format"] == "indt-trees")
        return readOwnJson(file);
    if (file.contains("tree_info"))
        throw Unsupported("it is from LightGBM's dump_model. Call its booster's save_model");
    throw Malformed("it is JSON, but neither XGBoost's nor indt's");
}

} // namespace

ImportedModel readModel(std::string_view bytes) {
    std::string_view text = bytes.substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    for (const auto& [start, complaint] : lookalikes)
        if (text.starts_with(start))
            throw Unsupported(complaint);
    ImportedModel model = text.starts_with('{')      ? readJsonModel(text)
                          : text.starts_with("tree") ? readLightGbm(text)
                                                     : readOnnx(bytes);
    require(!model.trees.empty(), "it has no trees");
    return model;
}

} // namespace indt
