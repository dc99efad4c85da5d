#pragma once

#include "reading/cells/tokenizer.h"
#include "reading/source/text_source.h"

namespace indt {

/// Hands over every row, in one pass and constant memory. A blank line is no row, but one of bare separators is.
void readRecords(const DataSource& source, Delimiter delimiter, const RecordHandler& handler,
                 const JobControl& control = {});

} // namespace indt
