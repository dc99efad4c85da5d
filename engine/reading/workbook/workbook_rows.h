#pragma once

#include "reading/layout/row_source.h"

namespace indt {

/// The table on one sheet of an .xlsx workbook. Null unless the bytes begin as a zip archive does.
std::unique_ptr<RowSource> openWorkbook(ByteSource& bytes, const ReadingOptions& options, const LayoutHints& hints,
                                        const JobControl& control);

} // namespace indt
