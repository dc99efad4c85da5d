#pragma once

#include "base/error.h"

#include <algorithm>
#include <span>

namespace indt {

/// A file that is not what it claims to be. The reader that catches it adds the file's name.
struct Malformed : Error {
    using Error::Error;
};

inline void require(bool condition, std::string_view complaint) {
    if (!condition)
        throw Malformed(std::string(complaint));
}

/// The enumerator whose place in `names` has this text.
template <class Enum>
Enum namedIn(std::span<const char* const> names, const std::string& text, std::string_view complaint) {
    const auto found = std::find(names.begin(), names.end(), text);
    require(found != names.end(), complaint);
    return static_cast<Enum>(found - names.begin());
}

} // namespace indt
