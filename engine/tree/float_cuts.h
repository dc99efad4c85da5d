#pragma once

#include <optional>

// Some libraries round a cell to a float before they compare it. These give the cut that does the same to doubles.
namespace indt {

/// The largest double whose float is not above the threshold. Past the floats' range it is the threshold itself.
double cutUpToFloat(double threshold);
/// The largest double whose float is below the threshold's float.
double cutBelowFloat(double threshold);
/// The float that `cutBelowFloat` made this cut from, if it can have.
std::optional<float> floatAboveCut(double cut);

} // namespace indt
