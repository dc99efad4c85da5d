#include "base/text.h"
#include "formats/export.h"

namespace indt {
namespace {

constexpr std::size_t mostRows = 20'000;

std::string cells(std::initializer_list<float> values) {
    std::string text;
    for (const float value : values)
        text += "," + roundedText(value, 7);
    return text;
}

std::string rowOf(const LossPoint& point) {
    return std::to_string(point.epoch) + cells({point.total(), point.loss[FeatureHead], point.loss[ThresholdHead],
                                                point.loss[LeafHead], point.exactShare});
}

} // namespace

std::string exportHistory(const ExportSelection& selection) {
    const Fit& fit = selection.run.requireFit();
    const History& history = fit.history;
    std::string csv = "epoch,total,feature,threshold,leaf,exact_share";
    if (fit.options.method == Method::Meta) { // its one curve belongs to the whole forest
        csv += ",inner_rate,outer_rate,rollbacks\n";
        auto rate = history.rates.begin();
        for (const LossPoint& point : history.curves.front().points()) {
            while (rate != history.rates.end() && rate + 1 != history.rates.end() && rate[1].epoch <= point.epoch)
                ++rate;
            csv += rowOf(point) + (rate == history.rates.end() ? ",," : cells({rate->inner, rate->outer})) + ",";
            csv +=
                std::to_string(std::ranges::upper_bound(history.rollbacks, point.epoch) - history.rollbacks.begin()) +
                "\n";
        }
    } else if (selection.onlyTree) {
        csv += "\n";
        for (const LossPoint& point : history.curves[*selection.onlyTree].points())
            csv += rowOf(point) + "\n";
    } else {
        csv += ",lowest_total,highest_total\n";
        for (const ForestPoint& point : summarise(history, mostRows))
            csv += rowOf(point.mean) + cells({point.lowest, point.highest}) + "\n";
    }
    return csv;
}

} // namespace indt
