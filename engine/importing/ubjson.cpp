#include "importing/ubjson.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/json.h"
#include "formats/malformed.h"

namespace indt {
namespace {

/// Writes each event as it comes. Building the library's own tree would believe any length that the file states.
class JsonWriter : public nlohmann::json_sax<Json> {
public:
    explicit JsonWriter(std::size_t bytes) : itemsLeft_(bytes) {}

    std::string text;

    bool null() override { return add("null"); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t value, const string_t& /*written*/) override {
        if (std::isnan(value))
            return add("NaN");
        return add(std::isfinite(value) ? exactText(value) : value > 0 ? "Infinity" : "-Infinity");
    }
    bool string(string_t& value) override {
        return add(Json(value).dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool key(string_t& name) override {
        const bool added = string(name);
        text.back() = ':';
        return added;
    }
    bool start_object(std::size_t /*size*/) override { return open('{'); }
    bool end_object() override { return close('}'); }
    bool start_array(std::size_t /*size*/) override { return open('['); }
    bool end_array() override { return close(']'); }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    bool add(const std::string& item) {
        text += item + ',';
        return itemsLeft_-- > 0;
    }

    bool open(char bracket) {
        constexpr int deepest = 64;
        text += bracket;
        return ++depth_ <= deepest;
    }

    bool close(char bracket) {
        if (text.back() == ',')
            text.pop_back();
        text += bracket;
        if (--depth_ > 0)
            text += ',';
        return true;
    }

    std::size_t itemsLeft_; ///< a list of nulls could otherwise be of any length in a few bytes
    int depth_ = 0;
};

} // namespace

bool isUbjson(std::string_view bytes) {
    return bytes.size() > 1 && bytes[0] == '{' && std::string_view("iUIlL#$").find(bytes[1]) != std::string_view::npos;
}

std::string ubjsonAsJson(std::string_view bytes) {
    constexpr double charactersPerByte = 12; // in a text that doubles as it grows
    requireMemory(charactersPerByte * static_cast<double>(bytes.size()), "This model", "Use fewer or smaller trees.");
    JsonWriter writer(bytes.size());
    require(Json::sax_parse(bytes, &writer, Json::input_format_t::ubjson), "its UBJSON is cut short or damaged");
    return std::move(writer.text);
}

} // namespace indt
