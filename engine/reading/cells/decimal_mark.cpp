#include "reading/cells/decimal_mark.h"

#include "base/text.h"
#include "reading/cells/amounts.h"

#include <algorithm>
#include <arpa/inet.h>

namespace indt {
namespace {

std::string withoutSign(std::string_view cell) {
    const auto amount = splitAmount(cell);
    return amount && isQuantity(*amount) ? amount->number : std::string(cell);
}

/// 192.168.100.100 would pass for thousands, and so for a sign of the decimal comma.
bool isIpAddress(const std::string& text) {
    in_addr address{};
    return inet_pton(AF_INET, text.c_str(), &address) == 1;
}

} // namespace

void DecimalEvidence::add(std::size_t column, std::string_view cell, std::size_t line) {
    Doubts& doubts = columns_[column];
    const auto digits = std::count_if(cell.begin(), cell.end(), isDigit);
    if (digits == 0 || cell.find_first_of(".,") == std::string_view::npos) {
        doubts.hasHundreds |= digits == 3;
        return;
    }
    const std::string number = withoutSign(cell);
    const bool point = parseNumber(number, {DecimalMark::Point, true}).has_value();
    const bool comma = parseNumber(number, {DecimalMark::Comma, true}).has_value();
    const bool hasComma = number.find(',') != std::string::npos;
    // Where commas part the cells and the currency comes first, the comma of "$1,234" is no decimal mark.
    const bool englishAmount = hasComma && delimiter_ == Delimiter::Comma && number != cell && isDigit(cell.back()) &&
                               isAmountInEitherFormat(cell);
    if (point && comma && !englishAmount)
        (hasComma ? doubts.withComma : doubts.withPoint).add(cell, line);
    else if (point || (comma && !isIpAddress(number)))
        ++(point ? onlyPoint_ : onlyComma_);
}

std::optional<NumberFormat> DecimalEvidence::format() const {
    if (onlyPoint_ + onlyComma_ == 0)
        return std::nullopt;
    // With both marks in use, "1,234" stays in doubt and is reported as a word.
    return NumberFormat{onlyComma_ > onlyPoint_ ? DecimalMark::Comma : DecimalMark::Point,
                        onlyPoint_ == 0 || onlyComma_ == 0};
}

std::optional<Error> DecimalEvidence::doubtAbout(std::size_t column, Place place) const {
    const Doubts& doubts = columns_[column];
    // Three decimals throughout are common enough, except in the files of countries that write a decimal comma.
    const bool pointsMayGroup = delimiter_ == Delimiter::Semicolon || doubts.hasHundreds;
    const CellCount& cells = doubts.withComma.count == 0 && pointsMayGroup ? doubts.withPoint : doubts.withComma;
    if (cells.count == 0)
        return std::nullopt;
    const auto under = [&](DecimalMark mark) {
        return exactText(parseNumber(withoutSign(cells.first), {mark, true}).value_or(0));
    };
    place.line = cells.line;
    return Error(place, inQuotes(cells.first) + " may be " + under(DecimalMark::Point) + " or " +
                            under(DecimalMark::Comma) + ". Say which with {decimal point} or {decimal comma}."_message);
}

} // namespace indt
