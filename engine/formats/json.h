#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <string>
#include <vector>

namespace indt {

/// JSON to be written.
using Json = nlohmann::json;

enum class JsonLayout { Indented, Compact };

/// A double reads back exactly, in any locale. A whole one has no decimal point, and NaN is null.
std::string jsonText(Json json, JsonLayout layout = JsonLayout::Indented);

/// JSON that was read from a file, and so may have any shape. Asking for what is not there, or is of another type,
/// gives a default and never throws. A view keeps its whole document alive.
class JsonView {
public:
    JsonView() = default;
    explicit JsonView(Json document) : value_(std::make_shared<const Json>(std::move(document))) {}

    JsonView operator[](const std::string& key) const;
    JsonView at(std::size_t position) const;

    bool exists() const { return value_ != nullptr; }
    bool isFlag() const { return exists() && value_->is_boolean(); }
    bool isNumber() const { return exists() && value_->is_number(); }
    bool isText() const { return exists() && value_->is_string(); }
    bool isList() const { return exists() && value_->is_array(); }
    bool isObject() const { return exists() && value_->is_object(); }

    bool flag(bool otherwise = false) const { return isFlag() ? value_->get<bool>() : otherwise; }
    double number(double otherwise = 0) const { return isNumber() ? value_->get<double>() : otherwise; }
    /// A number with a fraction, or beyond the type's range, gives `otherwise`.
    std::int64_t integer(std::int64_t otherwise = 0) const;
    int smallInteger(int otherwise = 0) const;
    std::string text() const { return isText() ? value_->get<std::string>() : std::string(); }

    /// These three are for a list.
    std::size_t size() const { return isList() ? value_->size() : 0; }
    std::vector<JsonView> items() const;
    std::vector<std::string> texts() const;
    /// An object's keys and values.
    std::vector<std::pair<std::string, JsonView>> members() const;

private:
    JsonView viewOf(const Json& part) const;

    std::shared_ptr<const Json> value_;
};

/// Text that is no JSON gives a view in which nothing is there.
JsonView parsedJson(std::string_view text);

} // namespace indt
