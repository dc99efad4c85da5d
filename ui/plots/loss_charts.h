#pragma once

#include "plots/chart.h"
#include "state/results.h"

namespace indt::ui {

/// One fit's loss and exact nodes and, for a meta-model, its rates.
struct LossChart {
    std::shared_ptr<const Curves> curves; ///< may be null
    std::size_t tree = 0;
    int lastEpoch = std::numeric_limits<int>::max(); ///< a replay reveals the curves up to here
    std::vector<Experiment> earlier;

    Chart operator()(const Theme& colours) const;
};

/// Several fits, each in its own colour.
struct OverlayChart {
    struct Line {
        QString label;
        int number = 0;
        std::shared_ptr<const std::vector<ForestPoint>> curve;
        std::vector<int> rollbacks;
    };

    std::vector<Line> lines;
    std::optional<Head> head; ///< one network's loss, in place of the total
    Chart::Scale epochs = Chart::Scale::Linear;

    Chart operator()(const Theme& colours) const;
    float lossAt(const ForestPoint& point) const { return head ? point.mean.loss[*head] : point.mean.total(); }
};

/// The curve must have points. Of two at one epoch, that after the solve.
const ForestPoint& pointNear(const std::vector<ForestPoint>& curve, double epoch);
/// In per cent.
std::string exactShareText(const LossPoint& point);

} // namespace indt::ui
