#pragma once

#include "plots/chart.h"
#include "views/judgement.h"

namespace indt::ui {

/// The curves that a threshold moves along.
enum class RankingCurve { Roc, PrecisionRecall, Lift };

/// With a ring at `marked`, beside what chance would give. The judgement must have cut-offs.
ChartMaker rankingChart(const std::shared_ptr<const Judgement>& judgement, RankingCurve curve, const CutOff& marked);
/// A threshold for the cut-off that is nearest to a place on that chart's axis.
double thresholdNear(double place, const Judgement& judgement, RankingCurve curve);

/// What each band's rows turned out to be, with its interval, against the model's answer. The judgement must have
/// bands.
ChartMaker calibrationChart(const std::shared_ptr<const Judgement>& judgement);

} // namespace indt::ui
