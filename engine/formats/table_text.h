#pragma once

#include "base/report.h"

#include <array>

namespace indt {

enum class TableFormat { Text, Csv, Markdown, Latex };
inline constexpr std::array tableFormatNames{"text", "csv", "markdown", "latex"};

constexpr Deviations deviationsFor(TableFormat format) {
    return format == TableFormat::Csv ? Deviations::Apart : Deviations::Beside;
}

/// Text is aligned for a terminal. In the other formats no cell can be taken for a formula or for markup.
std::string tabulate(const TextTable& rows, TableFormat format = TableFormat::Text);

} // namespace indt
