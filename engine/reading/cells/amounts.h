#pragma once

#include <optional>
#include <string>

// Numbers with a currency or per cent sign.
namespace indt {

/// A number with something before or after it.
struct Amount {
    std::string number;
    std::string sign;
};

/// "-$1,234" gives "-1,234" and "$", and so does the accountant's "($1,234)". Neither part is checked.
std::optional<Amount> splitAmount(std::string_view cell);
/// Whether the text is a per cent sign, or stands for a currency.
bool isSign(std::string_view text);
/// With a decimal point or a decimal comma.
bool isAmountInEitherFormat(std::string_view cell);

} // namespace indt
