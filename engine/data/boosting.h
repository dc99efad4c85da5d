#pragma once

#include "data/rotation.h"

#include <array>

namespace indt {

/// From a boosted model's totals to its answer. Classes have `Softmax`; for two, the first total is usually 0.
enum class Link { Identity, Exponential, Logistic, Softmax };
inline constexpr std::array linkNames{"identity", "exp", "logistic", "softmax"};

/// How the trees of a boosted model add up. Their leaves hold addends, whatever the target is.
struct Boosting {
    Link link = Link::Identity;
    std::vector<double> start;              ///< of each class's total, or of the one for a value
    std::vector<std::uint32_t> treeClasses; ///< the total that each tree adds to
    Spread leafSpread;
};

} // namespace indt
