#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace indt {

/// A pattern of Java's SimpleDateFormat, such as ddMMyyyy, by which an ARFF file declares its dates.
class DatePattern {
public:
    /// Nothing, if the pattern has a letter that is not supported.
    static std::optional<DatePattern> of(std::string_view pattern);

    /// The cell as ISO 8601 writes it. Nothing, if it does not follow the pattern.
    std::optional<std::string> inIsoForm(const std::string& cell) const;

private:
    bool has(std::string_view directive) const {
        return (format_ + afterFraction_).find(directive) != std::string::npos;
    }

    std::string format_; ///< for strptime
    bool hasFraction_ = false;
    std::string afterFraction_; ///< strptime knows no fractions of a second, so it is called again behind one
};

} // namespace indt
