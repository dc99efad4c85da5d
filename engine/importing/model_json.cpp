#include "importing/model_json.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/columns.h"
#include "formats/malformed.h"

namespace indt {
namespace {

/// Of the same length where it can be, so that an error's place stays near.
std::string inStandardJson(std::string_view text) {
    std::string standard;
    standard.reserve(text.size());
    bool inString = false;
    while (!text.empty()) {
        std::size_t taken = inString && text.front() == '\\' ? 2 : 1;
        std::string_view written = text.substr(0, taken);
        if (text.front() == '"')
            inString = !inString;
        else if (!inString && text.starts_with("NaN"))
            std::tie(taken, written) = std::pair(3, "null");
        else if (!inString && text.starts_with("Infinity"))
            std::tie(taken, written) = std::pair(8, "1.00e308");
        standard += written;
        text.remove_prefix(std::min(taken, text.size()));
    }
    return standard;
}

} // namespace

JsonView parseModelJson(std::string_view text) {
    // An item takes 16 bytes, in a list that doubles as it grows. Each key, list and object is an allocation more.
    const auto count = [&](char mark) { return static_cast<double>(std::ranges::count(text, mark)); };
    requireMemory(3.0 * static_cast<double>(text.size()) + 64 * count(',') + 100 * count(':') +
                      200 * (count('[') + count('{')),
                  "This model", "Use fewer or smaller trees.");
    try {
        return JsonView(Json::parse(inStandardJson(text)));
    } catch (const Json::parse_error& error) {
        throw Malformed("its JSON is cut short or damaged near byte " + countText(error.byte));
    } catch (const Json::out_of_range&) {
        throw Malformed("its JSON has a number that is too large");
    }
}

std::vector<double> numbersIn(const JsonView& object, const char* key, std::optional<std::size_t> count) {
    std::vector<double> numbers;
    for (const JsonView& item : object[key].items())
        numbers.push_back(item.isFlag() ? static_cast<double>(item.flag()) : item.number(missingValue));
    require(numbers.size() == count.value_or(numbers.size()), std::string("its list ") + key + " has the wrong length");
    return numbers;
}

std::vector<std::string> labelsOf(const JsonView& list) {
    std::vector<std::string> labels;
    for (const JsonView& item : list.items())
        labels.push_back(item.isFlag()     ? (item.flag() ? "True" : "False")
                         : item.isNumber() ? exactText(item.number())
                                           : item.text());
    return labels;
}

} // namespace indt
