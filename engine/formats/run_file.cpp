#include "formats/run_file.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/forest_tensors.h"
#include "formats/json.h"
#include "formats/network_tensors.h"
#include "run/settings.h"

#include <QCryptographicHash>
#include <QIODevice>

#include <algorithm>
#include <filesystem>

namespace indt {
namespace {

constexpr std::uint64_t mostBytes = std::uint64_t{16} << 30U;
constexpr std::array stopReasonNames{"exact", "ceiling", "stopped"};
constexpr std::size_t pointColumns = 5;
constexpr std::size_t rateColumns = 3;

void putSettings(Tensors& file, const Settings& settings) {
    QJsonObject object;
    for (const Setting& setting : allSettings())
        if (setting.group != Setting::Group::Machine && setting.group != Setting::Group::Search)
            object[QString::fromStdString(setting.name)] = toJson(setting.get(settings));
    file.metadata["settings"] = jsonText(object, QJsonDocument::Compact);
}

/// An option that the file does not mention keeps its default, so adding one needs no new version.
Settings getSettings(const Tensors& file) {
    Settings settings;
    const QJsonObject object = parsedJson(file.text("settings")).object();
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        settingNamed(entry.key().toStdString()).set(settings, textOf(*entry));
    return settings;
}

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

void putFit(Tensors& file, const Fit& fit) {
    file.metadata["fit"] = jsonText({{"epochs", fit.epochs},
                                     {"loss", fit.loss},
                                     {"stop_reason", stopReasonNames[static_cast<std::size_t>(fit.stopReason)]},
                                     {"exact_trees_before_solve", toJson(fit.beforeSolve.trees)},
                                     {"exact_nodes_before_solve", toJson(fit.beforeSolve.nodes)},
                                     {"pages_trained_on", toJson(fit.pagesTrainedOn)}},
                                    QJsonDocument::Compact);
    putNetworks(file, *fit.model, {.count = fit.model->size()});
    putHistory(file, fit.history);
}

Fit getFit(const Tensors& file, const TrainedForest& forest, const FitOptions& options) {
    constexpr int mostEpochs = 1 << 24; // a float counts no further
    const QJsonObject object = parsedJson(file.text("fit")).object();
    const char* damaged = "its record of the fit is damaged";
    const std::size_t trees = forest.trees.size();
    Fit fit{.options = options,
            .model = std::make_shared<const ImplicitForest>(getNetworks(file, forest.schema, options, forest.trees)),
            .beforeSolve = {static_cast<std::size_t>(object["exact_trees_before_solve"].toInteger()),
                            static_cast<std::size_t>(object["exact_nodes_before_solve"].toInteger())},
            .pagesTrainedOn = static_cast<std::size_t>(object["pages_trained_on"].toInteger()),
            .epochs = object["epochs"].toInt(-1),
            .loss = object["loss"].toDouble(),
            .stopReason = namedIn<StopReason>(stopReasonNames, textOf(object["stop_reason"]), damaged)};
    require(fit.epochs >= 0 && fit.epochs <= mostEpochs, damaged);
    fit.history = getHistory(file, options.method == Method::Meta ? 1 : trees, fit.epochs);
    fit.snapshots = {{fit.epochs, fit.model}};
    return fit;
}

} // namespace

std::string checksumOf(const Tensors& file) {
    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    const ByteSink addBytes = [&](std::string_view bytes) {
        hash.addData(QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())));
    };
    const auto addLength = [&](std::size_t length) { addBytes(std::to_string(length) + ':'); };
    const auto add = [&](std::string_view field) {
        addLength(field.size());
        addBytes(field);
    };
    for (const auto& [key, value] : file.metadata)
        if (key != "checksum") {
            add(key);
            add(value);
        }
    for (const auto& [name, tensor] : file.tensors) {
        add(name);
        add(tensor.dtype);
        for (const std::size_t length : tensor.shape)
            add(std::to_string(length));
        addLength(tensor.bytes());
        tensor.pour(addBytes);
    }
    return hash.result().toHex().toStdString();
}

Tensors tensorsOf(const Run& run) {
    Tensors file{.metadata = {{"format", "indt-run"}, {"version", std::to_string(runFormatVersion)}}};
    putSettings(file, settingsOf(run));
    putTrainedForest(file, *run.forest);
    if (run.fit)
        putFit(file, *run.fit);
    file.metadata["checksum"] = checksumOf(file);
    return file;
}

Run runOf(const Tensors& file, int threads, const JobControl& control) {
    const Settings settings = getSettings(file);
    auto forest = std::make_shared<const TrainedForest>(getTrainedForest(file, settings.reading, settings.forest));
    if (!file.metadata.contains("fit"))
        return {forest};
    return withFit(forest, getFit(file, *forest, settings.fitting), threads, control);
}

void saveRun(const Run& run, const std::string& path) {
    saveSafetensors(tensorsOf(run), path);
}

Run openRun(const std::string& path, int threads, const JobControl& control) {
    const std::shared_ptr<QIODevice> device = openInput(path, mostBytes);
    const char* remedy = "Use a copy, or make it again with indt fit -o.";
    try {
        const Tensors file = readSafetensors(device);
        require(file.metadata.contains("format") && file.text("format") == "indt-run",
                "it holds tensors of another kind");
        const int version = QString::fromStdString(file.text("version")).toInt();
        require(version >= 1, "its format version is no number from 1 up");
        if (version > runFormatVersion) {
            remedy = "It needs a newer release of indt.";
            throw Malformed("it has format version " + std::to_string(version) + ", newer than this release's " +
                            std::to_string(runFormatVersion));
        }
        require(file.text("checksum") == checksumOf(file),
                "it was altered or damaged after saving, for its checksum does not match");
        return runOf(file, threads, control);
    } catch (const Error& error) {
        throw Error({path}, std::string("cannot be opened as a run: ") + error.what() + ". " + remedy);
    }
}

bool isRunFile(const std::string& path) {
    if (path.ends_with(".indt"))
        return true;
    std::error_code absent; // a pipe is not looked into, which would use up its bytes
    return std::filesystem::is_regular_file(path, absent) &&
           openInput(path, mostBytes)->read(9).endsWith(QByteArrayView("\0\0\0{", 4));
}

} // namespace indt
