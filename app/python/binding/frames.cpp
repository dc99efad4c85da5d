#include "binding.h"

#include "formats/malformed.h"
#include "reading/columns/frame.h"

namespace indt::python {
namespace {

void addNumbers(Frame& frame, std::string name, const Doubles& numbers, const std::string& unit, bool utc,
                int decimals) {
    require(numbers.values->size() == frame.rows, "The columns differ in length.");
    const ValueStyle style{
        .unit = namedIn<Unit>(unitNames, unit, "The unit is unknown."), .decimals = decimals, .utc = utc};
    frame.columns.push_back(
        {.name = std::move(name), .kind = FrameColumn::Kind::Numbers, .numbers = numbers.values, .style = style});
}

void addLabels(Frame& frame, std::string name, const py::buffer& codes, std::vector<std::string> labels,
               bool areCategories) {
    FrameColumn column{.name = std::move(name),
                       .kind = areCategories ? FrameColumn::Kind::Categories : FrameColumn::Kind::Texts,
                       .codes = itemsOf<std::int32_t>(codes),
                       .labels = std::move(labels)};
    require(column.codes.size() == frame.rows, "The columns differ in length.");
    frame.columns.push_back(std::move(column));
}

} // namespace

void bindFrames(py::module_& module) {
    py::class_<Frame>(module, "Frame")
        .def(py::init([](std::string name, std::size_t rows) {
            return Frame{std::move(name), rows};
        }))
        .def("add_numbers", addNumbers)
        .def("add_labels", addLabels)
        .def("add_unused", [](Frame& frame, std::string name) { frame.columns.push_back({std::move(name)}); });
}

} // namespace indt::python
