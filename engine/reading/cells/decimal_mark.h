#pragma once

#include "base/error.h"
#include "reading/cells/cells.h"

namespace indt {

/// Finds a file's decimal mark from its cells. "1.5" and "1,234.5" each settle it; "1.234" and "1,234" do not.
class DecimalEvidence {
public:
    DecimalEvidence(std::size_t columns, Delimiter delimiter) : columns_(columns), delimiter_(delimiter) {}

    void add(std::size_t column, std::string_view cell, std::size_t line);

    /// Nothing, while no cell has settled it.
    std::optional<NumberFormat> format() const;
    /// Without a format: why this column's marks cannot simply be taken for decimal points.
    std::optional<Error> doubtAbout(std::size_t column, Place place) const;

private:
    struct Doubts {
        CellCount withComma;
        CellCount withPoint;
        bool hasHundreds = false; ///< whole numbers of three digits, as stand among thousands
    };

    std::vector<Doubts> columns_;
    Delimiter delimiter_;
    std::size_t onlyPoint_ = 0;
    std::size_t onlyComma_ = 0;
};

} // namespace indt
