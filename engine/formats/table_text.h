#pragma once

#include "base/report.h"

namespace indt {

/// Aligned text, for a terminal.
std::string tabulate(const TextTable& rows);

} // namespace indt
