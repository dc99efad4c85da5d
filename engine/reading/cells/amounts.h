#pragma once

#include <optional>
#include <string>

// Numbers with a currency, a per cent sign or a unit.
namespace indt {

/// A number with something before or after it.
struct Amount {
    enum class Place { Before, After, AfterBlank };

    std::string number;
    std::string sign;
    Place place = Place::Before; ///< of the sign
};

/// "-$1,234" gives "-1,234" and "$", and so does the accountant's "($1,234)". Neither part is checked.
std::optional<Amount> splitAmount(std::string_view cell);
/// Whether the text is a per cent sign, or stands for a currency.
bool isSign(std::string_view text);
/// Whether the cell reads as a unit of measure: one in brackets, one with a symbol such as / or °, or a common one.
bool looksLikeUnit(std::string_view cell);

/// Whether what stands beside the number may be its currency or its unit: "$5", "2.1 hp" and "12kg", but not "K5".
bool isQuantity(const Amount& amount);

/// "1 year" has the same as "2 years".
bool sameSign(std::string_view a, std::string_view b);

/// With a decimal point or a decimal comma.
bool isAmountInEitherFormat(std::string_view cell);

} // namespace indt
