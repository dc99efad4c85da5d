#include "reading/cells.h"

#include <QString>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace indt {
namespace {

constexpr std::size_t longestNumber = 400;
constexpr std::string_view minusSign = "\u2212";

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

std::optional<double> parsePlain(std::string_view text) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value + 0.0; // -0 becomes 0
}

/// The length of a thousands separator at the start of `text` that has three digits after it, or 0.
std::size_t groupSeparator(std::string_view text, NumberFormat format) {
    const std::string_view otherMark = format.decimal == DecimalMark::Point ? "," : ".";
    for (const std::string_view mark : std::array<std::string_view, 4>{otherMark, "'", "\u00a0", "\u202f"}) {
        if (!text.starts_with(mark) || (mark == otherMark && !format.grouping))
            continue;
        const std::string_view rest = text.substr(mark.size());
        if (std::find_if_not(rest.begin(), rest.end(), isDigit) - rest.begin() == 3)
            return mark.size();
    }
    return 0;
}

/// Rewrites the cell as from_chars wants it: no plus sign, an ASCII minus, no grouping, a decimal point.
std::optional<double> parseSpelled(std::string_view cell, NumberFormat format) {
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
        return std::nullopt;
    bool mayGroup = cell.front() != '0';
    for (std::size_t digits = 0; !cell.empty();) {
        const char c = cell.front();
        if (isDigit(c)) {
            mayGroup &= ++digits <= 3;
        } else if (const std::size_t length = mayGroup && digits > 0 ? groupSeparator(cell, format) : 0) {
            cell.remove_prefix(length);
            digits = 0;
            continue;
        } else if (c == '.' && c != decimal) {
            return std::nullopt;
        } else {
            mayGroup = false;
        }
        plain[size++] = c == decimal ? '.' : c;
        cell.remove_prefix(1);
    }
    return parsePlain({plain.data(), size});
}

} // namespace

std::optional<double> parseNumber(std::string_view cell, NumberFormat format) {
    if (cell.empty() || cell.size() > longestNumber)
        return std::nullopt;
    if (format.decimal == DecimalMark::Point)
        if (const auto value = parsePlain(cell))
            return value;
    return parseSpelled(cell, format);
}

bool isNumberInEitherFormat(std::string_view cell) {
    return parseNumber(cell, {DecimalMark::Point, true}) || parseNumber(cell, {DecimalMark::Comma, true});
}

bool resemblesNumber(std::string_view cell) {
    if (cell.size() > 40 || std::none_of(cell.begin(), cell.end(), isDigit))
        return false;
    QString bare = QString::fromUtf8(cell.data(), static_cast<qsizetype>(cell.size()));
    bare.removeIf([](QChar c) {
        return c.isSpace() || c.category() == QChar::Symbol_Currency || QStringView(u"%()'").contains(c);
    });
    return isNumberInEitherFormat(bare.toStdString());
}

CellReader::CellReader(const std::vector<std::string>& missingMarkers, NumberFormat format) : format_(format) {
    for (const std::string& marker : missingMarkers) {
        const auto plain = parseNumber(marker, {});
        if (const auto number = plain ? plain : parseNumber(marker, format)) {
            missingNumbers_.push_back(*number);
            continue;
        }
        const QString word = QString::fromStdString(marker);
        missingWords_.insert(missingWords_.end(), {marker, word.toUpper().toStdString(), word.toLower().toStdString()});
    }
}

Cell CellReader::read(std::string_view text) const {
    if (const auto number = parseNumber(text, format_)) {
        const bool marker = std::find(missingNumbers_.begin(), missingNumbers_.end(), *number) != missingNumbers_.end();
        return {marker ? Cell::Kind::Missing : Cell::Kind::Number, *number};
    }
    const bool marker = std::find(missingWords_.begin(), missingWords_.end(), text) != missingWords_.end();
    return {text.empty() || marker ? Cell::Kind::Missing : Cell::Kind::Word};
}

} // namespace indt
