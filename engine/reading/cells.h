#pragma once

#include "data/reading_options.h"

#include <string_view>

namespace indt {

struct NumberFormat {
    DecimalMark decimal = DecimalMark::Point;
    /// Whether "1,234" may be read as thousands. That is safe only once the decimal mark is certain.
    bool grouping = false;
};

/// The finite number that the whole cell spells, if it does.
std::optional<double> parseNumber(std::string_view cell, NumberFormat format);
/// With a decimal point or a decimal comma, and perhaps thousands separators.
bool isNumberInEitherFormat(std::string_view cell);
/// Whether the cell is a number to a person, though perhaps with a currency, a per cent sign or other marks.
bool resemblesNumber(std::string_view cell);

struct Cell {
    enum class Kind { Missing, Number, Word };
    Kind kind = Kind::Missing;
    double number = 0;
};

/// Tells missing cells, numbers and words apart.
class CellReader {
public:
    /// A marker matches as written, in capitals and in small letters; one that is a number matches by value.
    CellReader(const std::vector<std::string>& missingMarkers, NumberFormat format);
    Cell read(std::string_view text) const;

private:
    NumberFormat format_;
    std::vector<std::string> missingWords_;
    std::vector<double> missingNumbers_;
};

} // namespace indt
