#include "base/output_file.h"
#include "base/text.h"
#include "cli/off_screen.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "plots/dependence_plot.h"
#include "plots/swarm_plot.h"
#include "reading/columns/column_names.h"
#include "workflow/effects.h"
#include "workflow/explanation_csv.h"
#include "workflow/explanation_wording.h"

namespace indt::cli {
namespace {

std::vector<std::string> notesOn(const ExplainedModel& model, ExplainedClass label) {
    std::vector<std::string> notes = sentencesOnOutput(model, label);
    if (std::string derived = sentenceOnDerivedColumns(model); !derived.empty())
        notes.push_back(std::move(derived));
    for (std::size_t feature = 0; feature < model.schema().inputs(); ++feature)
        if (const std::string derivation = describeDerivation(model.forest(), feature); !derivation.empty())
            notes.push_back(model.schema().features[feature].name + " is " + derivation + ".");
    return notes;
}

void explainRows(const Run& run, const Arguments& arguments, Console& console) {
    if (arguments.flip && run.forest->schema.task == Task::Regression)
        throw Error({arguments.run}, "it predicts a number, so there is no class to alter. Leave out --flip.");
    const ExplainedClass label = explainedClassOf(*run.forest, arguments.explainedClass);
    const Side side = arguments.exporting.side.value_or(run.defaultSide());
    const Forest& trees = run.trees(side);
    const int threads = arguments.settings.threads;
    const Query query = readNewRows(run, {}, arguments, console);
    const auto print = [&](std::string_view text) { console.print(text); };
    if (arguments.flip) {
        writeFlips(trees, query, threads, console.control(), print);
    } else {
        const ExplainedModel model(run, threads, console.control());
        writeContributions(model, side, query, label, threads, console.control(), print);
        console.note(notesOn(model, label));
    }
    console.note(query.rows.warnings);
}

Json classJson(const Schema& schema, ExplainedClass label) {
    return label && schema.task == Task::Classification ? Json(schema.classes[*label]) : Json();
}

Json curvesJson(const Schema& schema, const Dependence& dependence, std::size_t side) {
    const Feature& feature = schema.features[dependence.feature];
    Json curves = Json::array();
    for (std::size_t at = 0; at < dependence.labels.size(); ++at) {
        const StepCurve& curve = dependence.means[side][at];
        Json object{{"class", classJson(schema, dependence.labels[at])},
                    {"values", curve.levels},
                    {"missing", feature.hasMissing ? Json(curve.ifMissing) : Json()}};
        if (feature.kind == ColumnKind::Numeric)
            object["thresholds"] = curve.steps;
        else
            object["categories"] = feature.categories;
        curves.push_back(object);
    }
    return curves;
}

std::string effectsJson(const Effects& effects, std::span<const std::size_t> features, int threads,
                        const JobControl& control) {
    const ExplainedModel& model = *effects.model;
    const Schema& schema = model.schema();
    Json columns = Json::array();
    for (const std::size_t feature : features) {
        control.report("Following the columns",
                       static_cast<double>(columns.size()) / static_cast<double>(features.size()));
        const Dependence dependence = dependenceOf(effects, feature, threads, {control.stop});
        const auto figuresOf = [&](std::size_t side) {
            return Json{{"mean_contribution", effects.sides[side].meanSizes[feature]},
                        {"dependence", curvesJson(schema, dependence, side)}};
        };
        Json column = figuresOf(0);
        column["name"] = schema.features[feature].name;
        if (const std::string derivation = describeDerivation(model.forest(), feature); !derivation.empty())
            column["derived"] = derivation;
        if (effects.sides.size() == 2) {
            Json other = figuresOf(1);
            other["mean_difference"] = effects.meanGaps[feature];
            column["reconstructed"] = other;
        }
        columns.push_back(column);
    }
    return jsonText({{"model", nameOf(effects.sides.front().side)},
                     {"class", classJson(schema, effects.label)},
                     {"unit", outputUnitNames[static_cast<std::size_t>(model.unit())]},
                     {"covers", model.coverSource() == CoverSource::Model ? "model" : "training rows"},
                     {"base", effects.label ? Json(effects.sides.front().explanation.bases.front()) : Json()},
                     {"rows", effects.rows.size()},
                     {"columns", columns},
                     {"notes", notesOn(model, effects.label)}});
}

TextTable effectsTable(const Effects& effects, std::span<const std::size_t> features) {
    const ExplainedModel& model = *effects.model;
    TextTable table{{"column", "mean |contribution|"}};
    if (effects.sides.size() == 2)
        table = {{"column", "original", "reconstructed", "mean difference"}};
    for (const std::size_t feature : features) {
        std::vector<std::string>& row = table.emplace_back(1, model.schema().features[feature].name);
        for (const SideEffects& side : effects.sides)
            row.push_back(sizeText(model, side.meanSizes[feature], std::ranges::max(side.meanSizes)));
        if (effects.sides.size() == 2)
            row.push_back(sizeText(model, effects.meanGaps[feature], std::ranges::max(effects.meanGaps)));
    }
    return table;
}

std::size_t featureNamed(const Run& run, const Arguments& arguments) {
    std::vector<std::string> names;
    for (const Feature& feature : run.forest->schema.features)
        names.push_back(feature.name);
    const std::vector<std::size_t> matches = matchingColumns(names, arguments.column);
    if (matches.size() != 1)
        throw Error({arguments.run}, "--column names " + inQuotes(arguments.column) +
                                         ", which the model does not have. Give one of: " + choicesText(names) + ".");
    return matches.front();
}

void saveEffectsPlot(const std::shared_ptr<const Effects>& effects, std::size_t feature, const Arguments& arguments,
                     const Console& console) {
    const OffScreen application;
    const auto plot = arguments.column.empty() ? ui::swarmPlot(std::make_shared<const Swarm>(swarmOf(effects)))
                                               : ui::dependencePlot(std::make_shared<const ColumnStory>(columnStoryOf(
                                                     effects, feature, arguments.settings.threads, console.control())));
    writeFile(arguments.plot, ui::figureOf(*plot, plotFormatOf(arguments.plot), plotWidthOf(arguments)));
}

void showEffects(const Run& run, const Arguments& arguments, Console& console) {
    const int threads = arguments.settings.threads;
    const EffectsOptions options{explainedClassOf(*run.forest, arguments.explainedClass), arguments.exporting.side,
                                 static_cast<std::size_t>(arguments.explainedRows), threads};
    if (options.side == Reconstructed)
        run.requireFit();
    const std::size_t chosen = arguments.column.empty() ? 0 : featureNamed(run, arguments);
    const auto model = std::make_shared<const ExplainedModel>(run, threads, console.control());
    const auto effects = std::make_shared<const Effects>(effectsOf(model, options, console.control()));
    const auto features = arguments.column.empty() ? std::span(effects->ranking) : std::span(&chosen, 1);
    console.print(arguments.json ? effectsJson(*effects, features, threads, console.control())
                                 : tabulate(effectsTable(*effects, features)));
    console.note({"These are the mean sizes of the contributions to " + describeRows(*effects) + "."});
    console.note(notesOn(*model, options.label));
    if (!arguments.plot.empty())
        saveEffectsPlot(effects, chosen, arguments, console);
}

} // namespace

void explain(const Arguments& arguments, Console& console) {
    if (arguments.data.empty() && !arguments.effects)
        throw UsageError("Give a data file whose rows to explain, or --effects. See indt explain --help.");
    if (arguments.effects)
        for (const std::string& name : arguments.given)
            if (settingNamed(name).group == Setting::Group::Reading)
                throw UsageError("--" + name +
                                 " is for a data file, and --effects takes the run's own rows. Leave it out.");
    if (!arguments.plot.empty())
        checkPlot(arguments);
    const int threads = arguments.settings.threads;
    if (arguments.effects)
        showEffects(openRun(arguments.run, threads, console.control()), arguments, console);
    else
        explainRows(openModel(arguments.run, threads, console.control()), arguments, console);
}

} // namespace indt::cli
