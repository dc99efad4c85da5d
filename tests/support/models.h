#pragma once

#include <string>

// Tiny boosted models, written out in their libraries' formats, with data that they fit.
namespace indt::test {

/// Columns x, colour, z and y, where y is "no" or "yes".
std::string boostedCsv();

/// Two classes, base score 0.25. Tree 1: x < 2 (missing too) adds 0.5, else −1. Tree 2: colour in {blue, red} adds 2,
/// else (missing too) −0.25.
std::string xgboostModel();
/// A regressor of x by colour and z. Tree 1: colour in {blue, red} gives 10, else 20. Tree 2: z ≤ 0.5 adds 1, else 2,
/// with this decision_type.
std::string lightGbmModel(int decisionType = 0);

/// The text with the first `from` replaced.
std::string replaced(std::string text, const std::string& from, const std::string& to);

} // namespace indt::test
