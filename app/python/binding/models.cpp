#include "binding.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "reading/columns/frame.h"
#include "run/class_choices.h"
#include "tree/wording.h"
#include "workflow/evaluation.h"
#include "workflow/explaining.h"
#include "workflow/predicting.h"

namespace indt::python {
namespace {

Model opened(const InputFile& file, const py::object& progress) {
    const Run run = resultOfJob(progress, [&](const JobControl& control) { return openModel(file, 0, control); });
    return {run, run.defaultSide()};
}

Query queryOf(const Model& model, const Frame& frame, const JobControl& control) {
    return {model.run.forest, newRowsOf(frame, *model.forest().data, control), control};
}

auto predictRows(const Model& model, const Frame& frame, bool withProbabilities, int threads) {
    return resultOfJob(py::none(), [&](const JobControl& control) {
        const Query query = queryOf(model, frame, control);
        Answers answers = answer(query, model.trees(), withProbabilities ? Probabilities::With : Probabilities::Without,
                                 threads, control);
        return std::tuple(Doubles(std::move(answers.values)), Doubles(std::move(answers.probabilities)),
                          query.rows.warnings);
    });
}

/// What `explain` found. The lists and the rows of the matrices have an entry for each of the schema's features.
struct Explained {
    std::vector<std::string> names;
    std::vector<std::size_t> shown;
    std::vector<Doubles> cells;
    Doubles contributions;
    Doubles bases;
    std::vector<std::size_t> labels;
    std::string unit;
    std::vector<std::string> warnings;
};

Explained explainRows(const Model& model, const Frame& frame, const std::optional<std::string>& className, int threads,
                      const py::object& progress) {
    return resultOfJob(progress, [&](const JobControl& control) {
        const std::vector<Feature>& features = model.forest().schema.features;
        requireMemory(static_cast<double>(4 * sizeof(double) * frame.rows * features.size()), "These contributions",
                      "Explain fewer rows at a time.");
        const ExplainedClass label =
            className ? classNamed(model.forest(), "`label`", *className) : explainedClassOf(model.forest());
        const Query query = queryOf(model, frame, control);
        const ExplainedModel explained(model.run, threads, control);
        const Rows rows = allRows(frame.rows);
        std::vector<std::size_t> labels =
            explained.labelsFor(label, model.side, query.features, rows, threads, control);
        Explanation found = explained.explainer(model.side).explain(query.features, rows, labels, threads, control);
        Explained result{.shown = explained.features(),
                         .contributions = Doubles(std::move(found.contributions)),
                         .bases = Doubles(std::move(found.bases)),
                         .labels = std::move(labels),
                         .unit = outputUnitNames[static_cast<std::size_t>(explained.unit())],
                         .warnings = query.rows.warnings};
        for (std::size_t feature = 0; feature < features.size(); ++feature) {
            result.names.push_back(features[feature].name);
            const bool asGiven = feature < query.rows.values.columns.size() && !model.forest().schema.rotation;
            result.cells.emplace_back(*(asGiven ? query.rows.values : query.features).columns[feature]);
        }
        return result;
    });
}

ExportOptions exportOptionsOf(const Model& model, const std::string& format, std::optional<std::int64_t> tree,
                              const std::string& table) {
    const auto* const found = std::ranges::find(formats, format, &FormatInfo::name);
    if (found == formats.end()) {
        std::vector<std::string> names;
        for (const FormatInfo& info : formats)
            names.emplace_back(info.name);
        throw UsageError("`format` is " + inQuotes(format) + ", but must be one of " + choicesText(names) + ".");
    }
    ExportOptions options{.format = found->format, .side = model.side, .table = table};
    if (tree)
        options.tree = static_cast<std::size_t>(&model.treeAt(*tree, model.side) - model.trees().data());
    if ((holdsNetworks(options.format) || options.format == Format::History) && !model.run.fit)
        throw Error("This model has no networks. Export the result of `fit_networks`.");
    return options;
}

/// Each node's index, its test or answer, and its training rows in words.
auto nodesInWords(const Model& model, std::int64_t position) {
    const Tree& tree = model.treeAt(position, model.side);
    const ExportSelection selection(model.run, {.side = model.side});
    const Schema& schema = selection.schema;
    const std::vector<RowCounts> counts = selection.countsOf(tree);
    std::vector<std::tuple<NodeIndex, std::string, std::string, std::vector<std::string>>> nodes;
    for (const Node& node : tree.nodes()) {
        const RowCounts& own = counts[tree.positionOf(node)];
        const std::string subject = node.isLeaf() && !schema.boosting ? schema.target + " = " : "";
        std::vector<std::string> targets = describeTargets(schema, own);
        std::ranges::transform(targets, targets.begin(), singleLine);
        nodes.emplace_back(node.index, singleLine(subject + describeNode(schema, node)), counted(own.rows, "row"),
                           targets);
    }
    return nodes;
}

void bindColumns(py::module_& module) {
    py::class_<InputColumn>(module, "Column")
        .def_readonly("name", &InputColumn::name)
        .def_readonly("categories", &InputColumn::categories)
        .def_property_readonly("is_numeric",
                               [](const InputColumn& column) { return column.kind == ColumnKind::Numeric; })
        .def_property_readonly(
            "unit", [](const InputColumn& column) { return unitNames[static_cast<std::size_t>(column.style.unit)]; });
    py::class_<Explained>(module, "Explained")
        .def_readonly("names", &Explained::names)
        .def_readonly("shown", &Explained::shown)
        .def_readonly("cells", &Explained::cells)
        .def_readonly("contributions", &Explained::contributions)
        .def_readonly("bases", &Explained::bases)
        .def_readonly("labels", &Explained::labels)
        .def_readonly("unit", &Explained::unit)
        .def_readonly("warnings", &Explained::warnings);
}

void bindFacts(py::class_<Model>& type) {
    type.def_property_readonly("inputs", [](const Model& model) { return model.forest().data->inputs; })
        .def_property_readonly("target", [](const Model& model) { return model.forest().data->targetColumn; })
        .def_property_readonly("all_columns", [](const Model& model) { return model.forest().data->fileColumns; })
        .def_property_readonly("offered", [](const Model& model) { return offeredColumns(*model.forest().data); })
        .def_property_readonly("trees", [](const Model& model) { return model.trees().size(); })
        .def_property_readonly("nodes", [](const Model& model) { return nodeCount(model.trees()); })
        .def_property_readonly("has_data", [](const Model& model) { return !model.forest().summary; })
        .def_property_readonly("has_networks", [](const Model& model) { return model.run.fit != nullptr; })
        .def_property_readonly("is_imported", [](const Model& model) { return !model.forest().importedFrom.empty(); })
        .def_property_readonly("positive_class", [](const Model& model) { return positiveClassOf(model.forest()); })
        .def_property_readonly("caveats", [](const Model& model) { return caveatsOf(model.run); })
        .def("nodes_in_words", nodesInWords);
}

void bindSaving(py::module_& module, py::class_<Model>& type) {
    module.def("open_file", [](const std::string& path, const py::object& progress) {
        return opened({path, std::numeric_limits<std::uint64_t>::max()}, progress);
    });
    module.def("open_bytes", [](std::string bytes) {
        return opened(InputFile::holding(std::move(bytes), "The pickled model"), py::none());
    });
    type.def("save", [](const Model& model, const std::string& path) {
        // A file with networks answers by their reconstruction, so the original model is saved without them.
        const Run run = model.side == Original ? Run{model.run.forest} : model.run;
        runJob(py::none(), [&](const JobControl&) { saveRun(run, path); });
    });
    type.def("export_bytes", [](const Model& model, const std::string& format, std::optional<std::int64_t> tree) {
        const ExportOptions options = exportOptionsOf(model, format, tree, {});
        return py::bytes(resultOfJob(py::none(), [&](const JobControl&) { return exportBytes(model.run, options); }));
    });
    type.def("export_file", [](const Model& model, const std::string& path, const std::string& format,
                               std::optional<std::int64_t> tree, const std::string& table) {
        const ExportOptions options = exportOptionsOf(model, format, tree, table);
        return resultOfJob(py::none(), [&](const JobControl&) { return saveExport(model.run, options, path); });
    });
}

} // namespace

const TrainedForest& Model::withRows(const std::string& work) const {
    if (forest().summary)
        throw Error("This model was pickled or saved without its data, and " + work +
                    " needs the rows. Fit it again, or open a file that `save` wrote with them.");
    return forest();
}

const Tree& Model::treeAt(std::int64_t position, Side of) const {
    if (position < 0 || position >= std::ssize(trees()))
        throw Error("`tree` is " + std::to_string(position) + ", but must be from 0 to " +
                    std::to_string(trees().size() - 1) + ".");
    return run.trees(of)[position];
}

void bindModels(py::module_& module) {
    bindColumns(module);
    py::class_<Model> type(module, "Model");
    bindFacts(type);
    bindSaving(module, type);
    type.def("inputs_by_name", [](const Model& model, const std::vector<std::string>& names) {
        return inputsByName("X", names, *model.forest().data);
    });
    type.def("inputs_by_order",
             [](const Model& model, std::size_t width) { return inputsByOrder("X", width, *model.forest().data); });
    type.def("predict", predictRows);
    type.def("explain", explainRows);
    type.def("__deepcopy__", [](const Model& model, const py::object&) { return model; }); // it never changes
    type.def("original", [](const Model& model) { return Model{model.run, Original}; });
}

} // namespace indt::python
