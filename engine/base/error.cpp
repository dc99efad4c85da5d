#include "base/error.h"

#include "base/text.h"

namespace indt {
namespace {

std::string describe(const Place& place) {
    std::string text = place.file;
    if (place.line != 0)
        text += ", line " + std::to_string(place.line);
    if (!place.column.empty())
        text += ", column " + inQuotes(place.column);
    return text;
}

} // namespace

Error::Error(const Place& place, const Message& message) : Error(describe(place) + ": " + message) {}

} // namespace indt
