#include "formats/notebook_tensors.h"

#include "formats/fit_tensors.h"
#include "formats/forest_tensors.h"
#include "formats/json.h"
#include "formats/summary_tensors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr const char* damagedNotebook = "its list of experiments is damaged";

/// The run's own comes first.
using ForestList = std::vector<std::shared_ptr<const TrainedForest>>;

std::string forestPart(std::size_t position) {
    return "experiments.forest." + std::to_string(position);
}

std::string fitPart(int number) {
    return "experiments.fit." + std::to_string(number);
}

Json figuresJson(const Figures& figures) {
    Json object = Json::object();
    for (const FigureInfo& info : allFigures())
        object[info.key] = figures[info.figure];
    return object;
}

Figures figuresIn(const JsonView& object) {
    Figures figures;
    for (const FigureInfo& info : allFigures())
        figures[info.figure] = object[info.key].number(missingValue);
    return figures;
}

/// Returns its position in the list.
std::size_t putForestOnce(Tensors& file, ForestList& stored, const std::shared_ptr<const TrainedForest>& forest) {
    if (const auto known = std::ranges::find(stored, forest); known != stored.end())
        return static_cast<std::size_t>(known - stored.begin());
    const auto lender = std::ranges::find_if(stored, [&data = *forest->data](const auto& other) {
        return other->data->target == data.target && other->data->values.columns == data.values.columns;
    });
    Tensors part;
    putSettings(part, settingsOf({forest}));
    putTrainedForest(part, *forest, lender == stored.end() ? Cells::Stored : Cells::Lent);
    if (lender != stored.end())
        part.metadata["cells_of"] = std::to_string(lender - stored.begin());
    file.putFile(forestPart(stored.size()), std::move(part));
    stored.push_back(forest);
    return stored.size() - 1;
}

ForestList getForests(const Tensors& file, const Run& run, const JobControl& control) {
    ForestList forests{run.forest};
    while (file.tensors.contains(forestPart(forests.size()))) {
        control.throwIfStopped();
        const Tensors part = file.getFile(forestPart(forests.size()));
        require(!holdsSummary(part), damagedNotebook);
        const Settings settings = getSettings(part);
        const Dataset* lender = nullptr;
        if (part.metadata.contains("cells_of")) {
            const auto position = static_cast<std::size_t>(parsedJson(part.text("cells_of")).integer(-1));
            require(position < forests.size(), damagedNotebook);
            lender = forests[position]->data.get();
        }
        forests.push_back(std::make_shared<const TrainedForest>(getTrainedForest(part, settings, lender)));
    }
    return forests;
}

Json sweepJson(const Sweep& sweep) {
    Json variations = Json::array();
    for (const Variation& variation : sweep.variations)
        variations.push_back(Json{{"setting", variation.setting}, {"values", variation.values}});
    Json cells = Json::array();
    for (const SweepCell& cell : sweep.cells) {
        Json samples = Json::array();
        for (const Figures& sample : cell.samples)
            samples.push_back(figuresJson(sample));
        cells.push_back(Json{{"values", cell.values}, {"samples", samples}});
    }
    Json splits = Json::array();
    for (const SplitMethod& method : sweep.splits)
        splits.push_back(splitJson(method));
    return {{"variations", variations},
            {"splits", splits},
            {"cells", cells},
            {"planned_cells", sweep.plannedCells},
            {"one_forest", sweep.oneForest},
            {"paper_table", sweep.paperTable},
            {"paper_set", sweep.paperSet},
            {"warning", sweep.warning},
            {"rates", sweep.innerRates}};
}

Sweep sweepIn(const JsonView& object) {
    Sweep sweep{.plannedCells = static_cast<std::size_t>(object["planned_cells"].integer()),
                .oneForest = object["one_forest"].flag(),
                .paperTable = object["paper_table"].flag(),
                .paperSet = object["paper_set"].text(),
                .warning = object["warning"].text(),
                .innerRates = object["rates"].text()};
    for (const JsonView& variation : object["variations"].items())
        sweep.variations.push_back({variation["setting"].text(), variation["values"].texts()});
    for (const JsonView& method : object["splits"].items())
        sweep.splits.push_back(splitIn(method));
    require(!sweep.paperTable || sweep.variations.size() == 2, damagedNotebook);
    for (const JsonView& entry : object["cells"].items()) {
        SweepCell& cell = sweep.cells.emplace_back(SweepCell{entry["values"].texts()});
        for (const JsonView& sample : entry["samples"].items())
            cell.samples.push_back(figuresIn(sample));
        require(cell.values.size() == sweep.variations.size() && !cell.samples.empty(), damagedNotebook);
    }
    return sweep;
}

} // namespace

void putNotebook(Tensors& file, const Notebook& notebook, const Run& run) {
    if (notebook.sweep)
        file.metadata["sweep"] = jsonText(sweepJson(*notebook.sweep), JsonLayout::Compact);
    ForestList forests{run.forest};
    Json rows = Json::array();
    for (const Experiment& experiment : notebook.experiments) {
        rows.push_back(Json{{"number", experiment.number},
                            {"name", experiment.name},
                            {"ticked", experiment.ticked},
                            {"open", experiment.isOf(run)},
                            {"forest", putForestOnce(file, forests, experiment.forest)},
                            {"figures", figuresJson(experiment.figures)}});
        if (experiment.isOf(run))
            continue;
        Tensors part;
        putSettings(part, experiment.settings());
        putFit(part, *experiment.fit);
        file.putFile(fitPart(experiment.number), std::move(part));
    }
    if (!rows.empty())
        file.metadata["experiments"] = jsonText({{"rows", rows}}, JsonLayout::Compact);
}

Notebook getNotebook(const Tensors& file, const Run& run, const JobControl& control) {
    constexpr int mostNumbers = 1'000'000'000;
    Notebook notebook;
    if (file.metadata.contains("sweep"))
        notebook.sweep = std::make_shared<const Sweep>(sweepIn(parsedJson(file.text("sweep"))));
    if (!file.metadata.contains("experiments"))
        return notebook;
    const ForestList forests = getForests(file, run, control);
    int last = 0;
    for (const JsonView& row : parsedJson(file.text("experiments"))["rows"].items()) {
        control.throwIfStopped();
        const int number = row["number"].smallInteger();
        const auto position = static_cast<std::size_t>(row["forest"].integer(-1));
        const bool open = row["open"].flag();
        require(number > std::exchange(last, number) && number < mostNumbers, damagedNotebook);
        require(position < forests.size() && (!open || (run.fit && position == 0)), damagedNotebook);
        const Tensors part = open ? Tensors() : file.getFile(fitPart(number));
        Fit fit = open ? *run.fit : getFit(part, *forests[position], getSettings(part).fitting);
        Experiment experiment = experimentOf(forests[position], std::move(fit), figuresIn(row["figures"]));
        experiment.number = number;
        experiment.name = row["name"].text();
        experiment.ticked = row["ticked"].flag();
        notebook.experiments.push_back(std::move(experiment));
    }
    return notebook;
}

} // namespace indt
