#pragma once

#include "data/reading_options.h"

#include <span>
#include <string_view>

namespace indt {

constexpr std::size_t longestNumber = 400;
inline constexpr std::string_view minusSign = "\u2212";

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

/// What spreadsheets show in place of a value that they could not work out, in several languages.
std::span<const std::string_view> spreadsheetErrors();
bool isSpreadsheetError(std::string_view text);

/// A key under which 2 and 2.0 are one category, and so are True and TRUE.
std::string categoryKey(std::string_view category, NumberFormat format);

struct Cell {
    enum class Kind { Missing, ErrorValue, Number, Word };
    Kind kind = Kind::Missing;
    double number = 0;

    bool isMissing() const { return kind == Kind::Missing || kind == Kind::ErrorValue; }
};

/// What a cell looks like, before anything is known of its column or its file.
enum class Look { Missing, Number, Amount, Time, Word };

/// Tells missing cells, numbers and words apart.
class CellReader {
public:
    /// A marker matches as written, in capitals and in small letters; one that is a number matches by value.
    CellReader(const std::vector<std::string>& missingMarkers, NumberFormat format);
    Cell read(std::string_view text) const;
    Look lookOf(std::string_view text) const;

    const std::vector<std::string>& missingWords() const { return missingWords_; }
    const std::vector<double>& missingNumbers() const { return missingNumbers_; }

private:
    NumberFormat format_;
    std::vector<std::string> missingWords_;
    std::vector<double> missingNumbers_;
};

/// How many cells of some kind there are, and the first of them.
struct CellCount {
    std::size_t count = 0;
    std::string first;
    std::size_t line = 0;

    void add(std::string_view text, std::size_t onLine) {
        if (count++ > 0)
            return;
        first = text;
        line = onLine;
    }
};

CellCount operator+(const CellCount& a, const CellCount& b);

} // namespace indt
