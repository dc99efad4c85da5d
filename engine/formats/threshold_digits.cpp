#include "formats/threshold_digits.h"

#include "base/digits.h"
#include "tree/wording.h"

namespace indt {

int ThresholdDigits::of(const Test& test) {
    if (test.kind() != Test::Kind::AtMost || features_.rows() == 0)
        return allDigits;
    std::vector<double>& values = sorted_[test.feature()];
    if (values.empty()) {
        values = *features_.columns[test.feature()];
        std::erase_if(values, [](double value) { return std::isnan(value); });
        std::ranges::sort(values);
    }
    const auto border = [&](double threshold) { return std::ranges::upper_bound(values, threshold); };
    int digits = thresholdDigits;
    while (digits < allDigits && border(roundedToDigits(test.threshold(), digits)) != border(test.threshold()))
        ++digits;
    return digits;
}

} // namespace indt
