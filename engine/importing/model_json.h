#pragma once

#include "formats/json.h"

#include <optional>

// Checked access to a model's JSON. All of it throws `Malformed`.
namespace indt {

/// Also takes the NaN and Infinity that XGBoost and Python write: they become null, and a number beyond any float.
JsonView parseModelJson(std::string_view text);

/// The list of that name, which must have `count` items if that is given. Null is NaN, and true is 1.
std::vector<double> numbersIn(const JsonView& object, const char* key, std::optional<std::size_t> count = {});
/// A list of categories, which may be text, numbers or truth values.
std::vector<std::string> labelsOf(const JsonView& list);

} // namespace indt
