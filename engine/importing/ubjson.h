#pragma once

#include <string>
#include <string_view>

namespace indt {

/// Whether the bytes open as an object of Universal Binary JSON does, which is XGBoost's default format.
bool isUbjson(std::string_view bytes);

/// The same content as text, for `parseModelJson`. Throws `Malformed`.
std::string ubjsonAsJson(std::string_view bytes);

} // namespace indt
