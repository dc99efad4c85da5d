#include "reading/cells/cells.h"

#include "base/text.h"
#include "base/unicode.h"
#include "reading/cells/amounts.h"
#include "reading/cells/times.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace indt {
namespace {

constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

// These answer NaN for "no number": returning a std::optional stalls the CPU for a sixth of a large file's reading.

double parsePlain(std::string_view text) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return noNumber;
    return value + 0.0; // -0 becomes 0
}

/// Most cells, and twice as fast as from_chars. Up to 15 digits and their power of ten are both exact as doubles, so
/// the one division rounds correctly.
double parseShortDecimal(std::string_view text, char mark) {
    constexpr std::array<double, 15> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const std::size_t first = text.front() == '-' ? 1 : 0;
    if (text.size() - first > powers.size() || text.size() == first || !isDigit(text[first]))
        return noNumber;
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t at = first; at < text.size(); ++at)
        if (isDigit(text[at]))
            digits = 10 * digits + (text[at] - '0');
        else if (text[at] == mark && decimals == 0)
            decimals = text.size() - 1 - at;
        else
            return noNumber;
    return static_cast<double>(first == 0 ? digits : -digits) / powers[decimals];
}

/// How many digits follow a thousands separator at the start of `text`, and the separator's length. Both are 0 if there
/// is none.
std::pair<std::size_t, std::size_t> groupAt(std::string_view text, NumberFormat format) {
    const std::string_view otherMark = format.decimal == DecimalMark::Point ? "," : ".";
    for (const std::string_view mark :
         std::array<std::string_view, 7>{otherMark, "'", "’", " ", "\u00a0", "\u2009", "\u202f"}) {
        if (!text.starts_with(mark) || (mark == otherMark && !format.grouping))
            continue;
        const std::string_view rest = text.substr(mark.size());
        return {std::find_if_not(rest.begin(), rest.end(), isDigit) - rest.begin(), mark.size()};
    }
    return {0, 0};
}

/// The length of a separator that may follow a group of so many digits, or 0. In India, all groups but the last have
/// two digits, as in 1,25,00,000.
std::size_t groupSeparator(std::string_view text, std::size_t digitsBefore, NumberFormat format) {
    const auto [digits, length] = groupAt(text, format);
    const bool lakh = digits == 2 && digitsBefore <= 2 && text.front() == ',' && text.substr(3).starts_with(',');
    return digits == 3 || lakh ? length : 0;
}

/// Rewrites the cell as from_chars wants it: no plus sign, an ASCII minus, no grouping, a decimal point.
double parseSpelled(std::string_view cell, NumberFormat format) {
    std::array<char, longestNumber> plain; // NOLINT(*-member-init): only what is written is read
    std::size_t size = 0;
    if (cell.starts_with('-') || cell.starts_with(minusSign)) {
        plain[size++] = '-';
        cell.remove_prefix(cell.front() == '-' ? 1 : minusSign.size());
    } else if (cell.starts_with('+')) {
        cell.remove_prefix(1);
    }
    const char decimal = static_cast<char>(format.decimal);
    if (cell.empty() || !(isDigit(cell.front()) || cell.front() == decimal))
        return noNumber;
    bool mayGroup = cell.front() != '0';
    for (std::size_t digits = 0; !cell.empty();) {
        const char c = cell.front();
        if (isDigit(c)) {
            mayGroup &= ++digits <= 3;
        } else if (const std::size_t length = mayGroup && digits > 0 ? groupSeparator(cell, digits, format) : 0) {
            cell.remove_prefix(length);
            digits = 0;
            continue;
        } else if (c == '.' && c != decimal) {
            return noNumber;
        } else {
            mayGroup = false;
        }
        plain[size++] = c == decimal ? '.' : c;
        cell.remove_prefix(1);
    }
    return parsePlain({plain.data(), size});
}

double numberIn(std::string_view cell, NumberFormat format) {
    if (cell.empty() || cell.size() > longestNumber || isLetter(cell.front()))
        return noNumber;
    if (const double number = parseShortDecimal(cell, static_cast<char>(format.decimal)); !std::isnan(number))
        return number;
    const double plain = format.decimal == DecimalMark::Point ? parsePlain(cell) : noNumber;
    return std::isnan(plain) ? parseSpelled(cell, format) : plain;
}

/// As numpy, R and JavaScript write an infinite number. NaN for any other text.
double infinityIn(std::string_view cell) {
    const bool negative = cell.starts_with('-');
    cell.remove_prefix(negative || cell.starts_with('+') ? 1 : 0);
    if (!sameLetters(cell, "inf") && !sameLetters(cell, "infinity"))
        return noNumber;
    return negative ? -infinity : infinity;
}

} // namespace

std::optional<double> parseNumber(std::string_view cell, NumberFormat format) {
    const double number = numberIn(cell, format);
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

bool isNumberInEitherFormat(std::string_view cell) {
    return parseNumber(cell, {DecimalMark::Point, true}) || parseNumber(cell, {DecimalMark::Comma, true});
}

bool resemblesNumber(std::string_view cell) {
    if (cell.size() > 40 || std::none_of(cell.begin(), cell.end(), isDigit))
        return false;
    std::u32string bare = codePointsOf(cell);
    std::erase_if(bare, [](char32_t c) {
        return u_isUWhiteSpace(static_cast<UChar32>(c)) != 0 || isCurrencySymbol(c) ||
               std::u32string_view(U"%()'").find(c) != std::u32string_view::npos;
    });
    return isNumberInEitherFormat(utf8Of(bare));
}

std::span<const std::string_view> spreadsheetErrors() {
    static constexpr auto errors = std::to_array<std::string_view>(
        {"#N/A",     "#DIV/0!",  "#VALUE!", "#REF!",    "#NAME?",   "#NUM!",    "#NULL!",  "#SPILL!",   "#CALC!",
         "#FIELD!",  "#ERROR!",  "#NA",     "#N/A N/A", "#NV",      "#WERT!",   "#BEZUG!", "#ZAHL!",    "#VALEUR!",
         "#NOM?",    "#NOMBRE!", "#N/D",    "#¡DIV/0!", "#¡VALOR!", "#¡REF!",   "#¡NUM!",  "#¿NOMBRE?", "#VALOR!",
         "#VALORE!", "#RIF!",    "#NOME?",  "#N/B",     "#WAARDE!", "#DEEL/0!", "#Н/Д",    "#ДЕЛ/0!",   "#ЗНАЧ!",
         "Err:502",  "Err:504",  "Err:508", "Err:511",  "Err:522",  "Err:523"});
    return errors;
}

bool isSpreadsheetError(std::string_view text) {
    const auto errors = spreadsheetErrors();
    return (text.starts_with('#') || text.starts_with("Err:")) &&
           std::find(errors.begin(), errors.end(), text) != errors.end();
}

std::string categoryKey(std::string_view category, NumberFormat format) {
    for (const char* truth : {"true", "false"})
        if (sameLetters(category, truth))
            return truth;
    const auto number = parseNumber(category, format);
    return number && std::abs(*number) < 0x1p53 ? exactText(*number) : std::string(category); // longer codes round
}

CellCount operator+(const CellCount& a, const CellCount& b) {
    CellCount sum = b.count == 0 || (a.count > 0 && a.line <= b.line) ? a : b;
    sum.count = a.count + b.count;
    return sum;
}

CellReader::CellReader(const std::vector<std::string>& missingMarkers, NumberFormat format) : format_(format) {
    for (const std::string& marker : missingMarkers) {
        const auto plain = parseNumber(marker, {});
        if (const auto number = plain ? plain : parseNumber(marker, format)) {
            missingNumbers_.push_back(*number);
            continue;
        }
        missingWords_.insert(missingWords_.end(), {marker, upperCase(marker), lowerCase(marker)});
    }
}

Cell CellReader::read(std::string_view text) const {
    if (const double number = numberIn(text, format_); !std::isnan(number)) {
        const bool marker = std::find(missingNumbers_.begin(), missingNumbers_.end(), number) != missingNumbers_.end();
        return {marker ? Cell::Kind::Missing : Cell::Kind::Number, number};
    }
    const bool marker = std::find(missingWords_.begin(), missingWords_.end(), text) != missingWords_.end();
    if (text.empty() || marker)
        return {Cell::Kind::Missing};
    if (const double endless = infinityIn(text); !std::isnan(endless))
        return {Cell::Kind::Number, endless};
    return {isSpreadsheetError(text) ? Cell::Kind::ErrorValue : Cell::Kind::Word};
}

Look CellReader::lookOf(std::string_view text) const {
    const Cell cell = read(text);
    if (cell.isMissing())
        return Look::Missing;
    if (cell.kind == Cell::Kind::Number || isNumberInEitherFormat(text))
        return Look::Number;
    if (isAmountInEitherFormat(text))
        return Look::Amount;
    return parseTime(text) ? Look::Time : Look::Word;
}

} // namespace indt
