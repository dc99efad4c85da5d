#pragma once

#include "base/files.h"

namespace indt {

/// Paths that begin so name the samples that are built into the program.
inline constexpr std::string_view builtInFolder = ":/samples/";

/// Opens a sample or a file, within the limit for data.
InputFile openDataFile(const std::string& path);

} // namespace indt
