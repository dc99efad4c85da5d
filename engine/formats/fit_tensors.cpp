#include "formats/fit_tensors.h"

#include "formats/json.h"
#include "formats/network_tensors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::array stopReasonNames{"exact", "ceiling", "stopped"};
constexpr std::size_t pointColumns = 5;
constexpr std::size_t rateColumns = 3;

void putHistory(Tensors& file, const History& history) {
    std::vector<std::int32_t> sizes;
    std::vector<float> points;
    for (const Curve& curve : history.curves) {
        sizes.push_back(static_cast<std::int32_t>(curve.points().size()));
        for (const LossPoint& p : curve.points())
            points.insert(points.end(), {static_cast<float>(p.epoch), p.loss[0], p.loss[1], p.loss[2], p.exactShare});
    }
    std::vector<float> rates;
    for (const RatePoint& point : history.rates)
        rates.insert(rates.end(), {static_cast<float>(point.epoch), point.inner, point.outer});
    file.put("history.sizes", sizes);
    const TensorShape shape{points.size() / pointColumns, pointColumns};
    file.put("history.points", std::move(points), shape);
    file.put("history.rates", rates, {history.rates.size(), rateColumns});
    if (!history.rollbacks.empty())
        file.put("history.rollbacks", history.rollbacks);
}

History getHistory(const Tensors& file, std::size_t curves, int epochs) {
    const auto points = file.get<float>("history.points", {Tensors::any, pointColumns});
    const auto rates = file.get<float>("history.rates", {Tensors::any, rateColumns});
    for (const auto* values : {&points, &rates})
        require(std::all_of(values->begin(), values->end(), [](float value) { return std::isfinite(value); }),
                "a loss is not a number");
    const auto epochOf = [&](float value, int earliest) {
        require(value >= static_cast<float>(earliest) && value <= static_cast<float>(epochs), "an epoch is impossible");
        return static_cast<int>(value);
    };
    History history;
    std::span<const float> rest = points;
    for (const std::int32_t size : file.get<std::int32_t>("history.sizes", {curves})) {
        require(size >= 0 && static_cast<std::size_t>(size) <= rest.size() / pointColumns,
                "a curve's length is impossible");
        std::vector<LossPoint> curve;
        for (; curve.size() < static_cast<std::size_t>(size); rest = rest.subspan(pointColumns))
            curve.push_back(
                {epochOf(rest[0], curve.empty() ? 0 : curve.back().epoch), {rest[1], rest[2], rest[3]}, rest[4]});
        history.curves.emplace_back(std::move(curve));
    }
    for (std::size_t at = 0; at < rates.size(); at += rateColumns)
        history.rates.push_back({epochOf(rates[at], 0), rates[at + 1], rates[at + 2]});
    if (file.tensors.contains("history.rollbacks"))
        for (const std::int32_t epoch : file.get<std::int32_t>("history.rollbacks"))
            history.rollbacks.push_back(
                epochOf(static_cast<float>(epoch), history.rollbacks.empty() ? 0 : history.rollbacks.back()));
    return history;
}

} // namespace

std::string settingsJson(const Settings& settings, std::initializer_list<Setting::Group> groups) {
    Json object = Json::object();
    for (const Setting& setting : allSettings())
        if (std::ranges::count(groups, setting.group) > 0)
            object[setting.name] = setting.get(settings);
    return jsonText(object, JsonLayout::Compact);
}

void putSettings(Tensors& file, const Settings& settings) {
    using Group = Setting::Group;
    file.metadata["settings"] =
        settingsJson(settings, {Group::Reading, Group::Forest, Group::Fitting, Group::Search, Group::Import});
}

/// An option that the file does not mention keeps its default, so adding one needs no new version.
Settings getSettings(const Tensors& file) {
    Settings settings{.forest = {.split = SplitRule::Random}}; // which is how a run was split that does not say
    for (const auto& [name, value] : parsedJson(file.text("settings")).members())
        settingNamed(name).set(settings, value.text());
    return settings;
}

void putFit(Tensors& file, const Fit& fit) {
    Json object{{"epochs", fit.epochs},
                {"loss", fit.loss},
                {"stop_reason", stopReasonNames[static_cast<std::size_t>(fit.stopReason)]},
                {"exact_trees_before_solve", fit.beforeSolve.trees},
                {"exact_nodes_before_solve", fit.beforeSolve.nodes},
                {"pages_trained_on", fit.pagesTrainedOn}};
    if (fit.afterSolve) {
        object["exact_trees_after_solve"] = fit.afterSolve->trees;
        object["exact_nodes_after_solve"] = fit.afterSolve->nodes;
    }
    file.metadata["fit"] = jsonText(object, JsonLayout::Compact);
    putNetworks(file, *fit.model, {.count = fit.model->size()});
    putHistory(file, fit.history);
}

Fit getFit(const Tensors& file, const TrainedForest& forest, const FitOptions& options) {
    constexpr int mostEpochs = 1 << 24; // a float counts no further
    const JsonView object = parsedJson(file.text("fit"));
    const char* damaged = "its record of the fit is damaged";
    const std::size_t trees = forest.trees.size();
    const auto count = [&](const char* key) { return static_cast<std::size_t>(object[key].integer()); };
    Fit fit{.options = options,
            .model = std::make_shared<const ImplicitForest>(getNetworks(file, forest.schema, options, forest.trees)),
            .beforeSolve = {count("exact_trees_before_solve"), count("exact_nodes_before_solve")},
            .pagesTrainedOn = count("pages_trained_on"),
            .epochs = object["epochs"].smallInteger(-1),
            .loss = object["loss"].number(),
            .stopReason = namedIn<StopReason>(stopReasonNames, object["stop_reason"].text(), damaged)};
    require(fit.epochs >= 0 && fit.epochs <= mostEpochs, damaged);
    if (object["exact_nodes_after_solve"].exists())
        fit.afterSolve = {count("exact_trees_after_solve"), count("exact_nodes_after_solve")};
    fit.history = getHistory(file, options.method == Method::Meta ? 1 : trees, fit.epochs);
    fit.snapshots = {{fit.epochs, fit.model}};
    return fit;
}

} // namespace indt
