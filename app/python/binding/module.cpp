#include "binding.h"

#include "base/text.h"
#include "base/unicode.h"
#include "reading/cells/cells.h"

namespace indt::python {
namespace {

std::string argumentFor(const Mention& mention) {
    static const std::map<std::string, std::string> renamed{
        {"seed", "random_state"}, {"threads", "n_jobs"}, {"weights", "sample_weight"}, {"target", "y"}};
    if (mention.setting == "task")
        return mention.value == "regression" ? "a regressor" : "the kind of estimator";
    std::string name = renamed.contains(mention.setting) ? renamed.at(mention.setting) : mention.setting;
    std::ranges::replace(name, '-', '_');
    if (mention.value.empty())
        return "`" + name + "`";
    return "`" + name + "=" + (parseNumber(mention.value, {}) ? mention.value : inQuotes(mention.value)) + "`";
}

void translateErrors(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
        PyErr_SetString(PyExc_ValueError, inPythonsWords(error.message()).c_str());
    }
}

} // namespace

std::string inPythonsWords(const Message& message) {
    return utf8Of(unicodeOf(message.worded(argumentFor))); // a file's name need not be UTF-8
}

Settings settingsFrom(const Options& options, std::initializer_list<Setting::Group> groups, Settings settings) {
    for (const auto& [name, text] : options) {
        const auto found = std::ranges::find(allSettings(), name, &Setting::name);
        if (found == allSettings().end() ||
            (found->group != Setting::Group::Machine && std::ranges::count(groups, found->group) == 0))
            throw UsageError("There is no option " + Message(Mention{name}) + " here.");
        if (found->valueName.empty() && !text.empty() && text != "yes")
            throw UsageError(Message(Mention{name}) + " is " + inQuotes(text) + ", but must be True or False.");
        found->set(settings, text);
    }
    return settings;
}

} // namespace indt::python

PYBIND11_MODULE(_engine, module) { // NOLINT: the macro is pybind11's
    using namespace indt::python;
    module.attr("version") = INDT_VERSION;
    py::register_local_exception_translator(translateErrors);
    py::class_<Doubles>(module, "Doubles", py::buffer_protocol())
        .def(py::init([](std::size_t count) { return Doubles(std::vector<double>(count)); }))
        .def_buffer([](const Doubles& doubles) {
            return py::buffer_info(doubles.values->data(), std::ssize(*doubles.values));
        });
    bindFrames(module);
    bindModels(module);
    bindTraining(module);
    bindImporting(module);
    bindNetworks(module);
}
