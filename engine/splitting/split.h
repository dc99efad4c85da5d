#pragma once

#include "data/columns.h"

#include <array>
#include <string>

namespace indt {

enum class SplitRule { Auto, Random, Time };
inline constexpr std::array splitRuleNames{"auto", "random", "time"};

/// What decided which rows are held out.
struct SplitMethod {
    std::string groupColumn; ///< whose groups stayed whole, if any
    bool byTime = false;
    std::string timeColumn; ///< empty if the file's order stands for time; without `byTime`, it gave way to the groups
    bool copiesTogether = false;
    std::string partedGroups; ///< a group column that gave way to time

    /// "group", "time", "repeats" or "random": the first of these that applies.
    const char* kind() const;
    bool operator==(const SplitMethod&) const = default;
};

/// "at random", or "as the latest by …", and what stayed together. It completes "The rows were held out".
std::string describe(const SplitMethod& method);

struct RowSplit {
    Rows training; ///< ascending, as the held-out rows are
    Rows heldOut;
    SplitMethod method;
    /// For each row, the first row of its block: of the rows that stay on one side. Null if each is on its own.
    std::shared_ptr<const Rows> blocks;
    std::size_t repeats = 0; ///< held-out rows that are copies of a training row
};

} // namespace indt
