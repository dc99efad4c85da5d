#include "importing/model_json.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/columns.h"
#include "formats/malformed.h"

namespace indt {
namespace {

/// Of the same length where it can be, so that an error's place stays near.
QByteArray inStandardJson(std::string_view text) {
    QByteArray standard;
    standard.reserve(std::ssize(text));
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
        standard.append(written.data(), std::ssize(written));
        text.remove_prefix(std::min(taken, text.size()));
    }
    return standard;
}

} // namespace

QJsonDocument parseModelJson(std::string_view text) {
    // Qt keeps 16 bytes for each item, in lists that double as they grow, and a container for each list or object.
    const auto items = static_cast<double>(std::ranges::count(text, ','));
    const auto containers = static_cast<double>(std::ranges::count(text, '[') + std::ranges::count(text, '{'));
    requireMemory(3.0 * static_cast<double>(text.size()) + 64 * items + 200 * containers, "This model",
                  "Use fewer or smaller trees.");
    QJsonParseError error;
    QJsonDocument document = QJsonDocument::fromJson(inStandardJson(text), &error);
    if (document.isNull())
        throw Malformed("its JSON is cut short or damaged near byte " + countText(std::max(error.offset, 0)) + " (" +
                        error.errorString().toStdString() + ")");
    return document;
}

std::vector<double> numbersIn(const QJsonValue& object, const char* key, std::optional<std::size_t> count) {
    std::vector<double> numbers;
    for (const auto& item : object[key].toArray())
        numbers.push_back(item.isBool() ? static_cast<double>(item.toBool()) : item.toDouble(missingValue));
    require(numbers.size() == count.value_or(numbers.size()), std::string("its list ") + key + " has the wrong length");
    return numbers;
}

std::vector<std::string> labelsOf(const QJsonValue& list) {
    std::vector<std::string> labels;
    for (const auto& item : list.toArray())
        labels.push_back(item.isBool()     ? (item.toBool() ? "True" : "False")
                         : item.isDouble() ? exactText(item.toDouble())
                                           : textOf(item));
    return labels;
}

} // namespace indt
