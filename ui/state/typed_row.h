#pragma once

#include "reading/input_reader.h"

namespace indt::ui {

/// A text for each column, by its name. A column without one is missing.
using TypedRow = std::map<std::string, std::string>;

/// One of these rows, as a person would type it for a model of this data.
TypedRow typedRowOf(const NewRows& rows, Row row, const Dataset& data);
NewRows readTypedRow(const TypedRow& typed, const Dataset& data);

} // namespace indt::ui
