#pragma once

#include <optional>
#include <string>
#include <vector>

namespace indt {

/// Which trees of a model that stopped early give its answers.
enum class Rounds { Best, All };

/// What a model's file does not say of how the model saw its data.
struct ImportOptions {
    std::optional<double> missing;    ///< a number that it took for a missing input
    std::vector<std::string> classes; ///< in its order
    std::vector<std::string> columns; ///< its inputs, in its order
    std::optional<Rounds> rounds;
    bool trust = false; ///< take it although it does not seem to fit the data

    bool operator==(const ImportOptions&) const = default;
};

} // namespace indt
