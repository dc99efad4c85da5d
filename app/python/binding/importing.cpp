#include "binding.h"

#include "importing/model_readers.h"
#include "importing/stated_facts.h"
#include "workflow/importing.h"

namespace indt::python {
namespace {

/// `rounds` is "best" or "all".
ImportedModel readLiveModel(const std::string& bytes, const std::string& rounds) {
    const Settings settings = settingsFrom({{"model-rounds", rounds}}, {Setting::Group::Import});
    return resultOfJob(py::none(), [&](const JobControl&) {
        try {
            ImportedModel model = readModel(bytes);
            if (model.earlyStop)
                applyOptions(model, settings.importing);
            return model;
        } catch (const Error& error) {
            throw Error("The model cannot be imported: " + error.message() + ".");
        }
    });
}

/// Takes the model's trees, and leaves it empty. `classes` are in the model's order.
Model adoptLiveModel(ImportedModel& model, const std::shared_ptr<Dataset>& data,
                     const std::map<std::size_t, InputFold>& folds, const std::vector<std::string>& classes,
                     const std::string& name, const Options& options, const py::object& progress) {
    const Settings settings = settingsFrom(options, {Setting::Group::Forest});
    return {resultOfJob(progress, [&](const JobControl& control) {
        try {
            require(classes.size() == model.classes.size(), "its classes are not those of y.");
            model.classes = classes;
            model.classesAreCodes = false;
            return adoptFoldedModel(*data, std::exchange(model, {}), folds, name, settings, control);
        } catch (const Error& error) {
            throw Error("The model cannot be imported: " + error.message());
        }
    })};
}

} // namespace

void bindImporting(py::module_& module) {
    py::class_<ModelInput>(module, "ModelInput")
        .def_readonly("missing_marker", &ModelInput::missingMarker)
        .def_readonly("seen", &ModelInput::seen)
        .def_property_readonly("categories", [](const ModelInput& input) { return input.feature.categories; })
        .def_property_readonly("sets", [](const ModelInput& input) { return input.feature.sets; })
        .def_property_readonly("is_numeric",
                               [](const ModelInput& input) { return input.feature.kind == ColumnKind::Numeric; });
    py::class_<SpecialCells>(module, "SpecialCells").def(py::init([](double low, double high, double seen) {
        return SpecialCells{low, high, seen};
    }));
    py::class_<InputFold>(module, "InputFold")
        .def(py::init([](std::size_t column, double missing) {
            return InputFold{column, missing};
        }))
        .def_readwrite("codes", &InputFold::codes)
        .def_readwrite("other", &InputFold::other)
        .def_readwrite("falling", &InputFold::falling)
        .def_readwrite("cuts", &InputFold::cuts)
        .def_readwrite("special", &InputFold::special)
        .def_readwrite("marker", &InputFold::marker);
    py::class_<ImportedModel>(module, "ImportedModel")
        .def(py::init(&readLiveModel))
        .def_property_readonly(
            "inputs", [](const ImportedModel& model) { return model.inputs; }) // copies, which outlive adoption
        .def_readonly("classes", &ImportedModel::classes)
        .def("thresholds", thresholdsOf)
        .def("add_note", [](ImportedModel& model, std::string note) { model.remarks.notes.push_back(std::move(note)); })
        .def("add_range",
             [](ImportedModel& model, std::size_t column, double low, double high, std::vector<double> besides) {
                 model.remarks.ranges.push_back({column, low, high, std::move(besides)});
             })
        .def("adopt", adoptLiveModel);
}

} // namespace indt::python
