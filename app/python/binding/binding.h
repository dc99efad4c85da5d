#pragma once

#include "run/settings.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>

// The extension module indt._engine. It passes values between Python and the workflows, and decides nothing.
namespace indt::python {

namespace py = pybind11;

/// Doubles that NumPy reads and fills in place, through the buffer protocol. So the module needs none of NumPy's
/// headers, and one build serves all its versions.
struct Doubles {
    explicit Doubles(std::vector<double> given) : values(std::make_shared<std::vector<double>>(std::move(given))) {}

    std::shared_ptr<std::vector<double>> values;
};

/// A copy of a flat buffer of such items.
template <class T>
std::vector<T> itemsOf(const py::buffer& buffer) {
    const py::buffer_info info = buffer.request();
    constexpr auto itemBytes = static_cast<py::ssize_t>(sizeof(T));
    if (info.ndim != 1 || info.itemsize != itemBytes || (info.size > 1 && info.strides[0] != itemBytes))
        throw py::type_error("A flat array of another type was expected.");
    const auto* first = static_cast<const T*>(info.ptr);
    return {first, first + info.size};
}

/// A run, and which of its two models answers.
struct Model {
    Run run;
    Side side = Original;

    const TrainedForest& forest() const { return *run.forest; }
    const Forest& trees() const { return run.trees(side); }
    /// Throws for a model without its data, naming what cannot be done.
    const TrainedForest& withRows(const std::string& work) const;
    /// Throws if there is no such tree.
    const Tree& treeAt(std::int64_t position, Side of) const;
};

/// The command line's options, without their dashes, each with its text.
using Options = std::map<std::string, std::string>;

/// Throws for an option that is of none of these groups. The number of threads is always taken.
Settings settingsFrom(const Options& options, std::initializer_list<Setting::Group> groups, Settings settings = {});

/// With options as Python's arguments.
std::string inPythonsWords(const Message& message);

/// Runs the work on a thread of its own, without the GIL. Meanwhile the calling thread tells `progress` the phase and
/// the fraction, unless it is None. Ctrl-C, or an exception from `progress`, stops the work and is raised.
void runJob(const py::object& progress, const std::function<void(const JobControl&)>& work);

template <class Work>
auto resultOfJob(const py::object& progress, const Work& work) {
    std::optional<decltype(work(JobControl()))> result;
    runJob(progress, [&](const JobControl& control) { result.emplace(work(control)); });
    return std::move(*result);
}

void bindFrames(py::module_& module);
void bindModels(py::module_& module);
void bindTraining(py::module_& module);
void bindImporting(py::module_& module);
void bindNetworks(py::module_& module);

} // namespace indt::python
