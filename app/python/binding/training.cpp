#include "binding.h"

#include "formats/table_text.h"
#include "reading/columns/frame.h"
#include "reading/columns/table_notes.h"
#include "workflow/induction_report.h"
#include "workflow/training.h"

namespace indt::python {
namespace {

using Group = Setting::Group;

/// Takes the frame's columns, and leaves it empty.
auto readFrame(Frame& frame, const Options& options) {
    const Settings settings = settingsFrom(options, {Group::Reading});
    return resultOfJob(py::none(), [&](const JobControl& control) {
        const Table table = tableOf(std::exchange(frame, {}), settings.reading, control);
        auto data = std::make_shared<Dataset>(makeDataset(table));
        std::vector<std::string> notes;
        for (const Message& note : notesOn(table))
            notes.push_back(inPythonsWords(note));
        return std::pair(data, notes);
    });
}

Model grownForest(const std::shared_ptr<Dataset>& data, const Options& options, const py::object& progress) {
    const Settings settings = settingsFrom(options, {Group::Forest});
    return {resultOfJob(progress, [&](const JobControl& control) {
        return trainForest(data, settings.forest, settings.threads, control);
    })};
}

/// The tree, and what `indt induce` says of it on any held-out rows.
std::pair<Model, std::string> searched(const TrainedForest& source, Goal goal, const Settings& settings,
                                       const JobControl& control) {
    const Induction found =
        induceTree(source, {goal, settings.induction, source.options.seed, settings.threads}, control);
    const Report report = reportOf(found);
    return {{found.runOf(found.trees.front())},
            tabulate(report.table) + "\n" + sentencesOnChoices(found) + "\n" + report.remark + "\n"};
}

auto findSmallTree(const std::shared_ptr<Dataset>& data, const Options& options, const py::object& progress) {
    const Settings settings = settingsFrom(options, {Group::Forest, Group::Search});
    return resultOfJob(progress, [&](const JobControl& control) {
        return searched(prepareData(data, settings.forest, settings.threads, control), Goal::Target, settings, control);
    });
}

auto summarize(const Model& model, const Options& options, const py::object& progress) {
    const TrainedForest& forest = model.withRows("a summary");
    Settings settings{.forest = forest.options};
    settings.forest.minLeaf.reset(); // a forest's leaves may be far smaller than those that a person reads
    settings = settingsFrom(options, {Group::Forest, Group::Search}, settings);
    return resultOfJob(progress, [&](const JobControl& control) {
        return searched(sourceFromRun(forest, settings.forest, settings.threads, control), Goal::Forest, settings,
                        control);
    });
}

} // namespace

void bindTraining(py::module_& module) {
    const py::class_<Dataset, std::shared_ptr<Dataset>> data(module, "Data");
    module.def("read_frame", readFrame);
    module.def("grow_forest", grownForest);
    module.def("find_small_tree", findSmallTree);
    module.def("summarize", summarize);
}

} // namespace indt::python
