#pragma once

#include "data/columns.h"

#include <array>
#include <span>
#include <string>

namespace indt {

/// The numbers by which fits are compared.
enum class Figure {
    ExactTrees,
    ExactNodes,
    ExactShare,
    Epochs,
    Loss,
    ThresholdError,
    Rerouted,
    Agreement,
    Spikes,
    Parameters,
    Seconds,
    ForestScore,
    TreeScore,
    OriginalForestScore,
    OriginalTreeScore,
    ForestSeconds,
    StepsShare,
    SolveShare,
    TrainedOn,
    UnseenShare,
    ConstantScore,
    Auc,
    LogLoss
};

struct FigureInfo {
    enum class Style { Count, Share, Small, Score };

    Figure figure;
    Style style;
    const char* key;
    const char* title; ///< a share's is that of per cent
    const char* help;
};

/// In the order of the enumerators.
std::span<const FigureInfo> allFigures();
const FigureInfo& infoOf(Figure figure);
/// Throws a `UsageError` that lists the keys.
Figure figureNamed(std::string_view key);

/// A figure that is undefined or unknown is NaN.
class Figures {
public:
    Figures() { values_.fill(missingValue); }

    double operator[](Figure figure) const { return values_[static_cast<std::size_t>(figure)]; }
    double& operator[](Figure figure) { return values_[static_cast<std::size_t>(figure)]; }

private:
    std::array<double, static_cast<std::size_t>(Figure::LogLoss) + 1> values_{};
};

/// To read, under the figure's title.
std::string figureText(Figure figure, double value);

} // namespace indt
