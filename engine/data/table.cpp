#include "data/table.h"

#include "base/text.h"

namespace indt {

std::string Column::text(std::size_t row) const {
    const double value = (*values)[row];
    if (std::isnan(value))
        return {};
    return kind == ColumnKind::Numeric ? exactText(value) : categories[static_cast<std::size_t>(value)];
}

ReadingOptions findingsOf(const Table& table) {
    return {.task = table.task,
            .delimiter = table.layout.delimiter,
            .decimal = table.layout.numbers.decimal,
            .header = table.layout.header};
}

std::string_view explanation(IgnoreReason reason) {
    switch (reason) {
    case IgnoreReason::Asked: return "you asked to ignore it";
    case IgnoreReason::RowNumber: return "it numbers the rows";
    case IgnoreReason::Identifier: return "it is an identifier: nearly every row has its own value";
    case IgnoreReason::FreeText: return "it is free text";
    case IgnoreReason::Empty: return "it is empty";
    }
    return {};
}

} // namespace indt
