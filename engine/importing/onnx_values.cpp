#include "importing/onnx_values.h"

#include "formats/malformed.h"

#include <cstring>

namespace indt {
namespace {

/// A tensor has its numbers in the list for their type, or as bytes.
template <class Number>
std::vector<double> itemsOf(const google::protobuf::RepeatedField<Number>& listed, const std::string& raw) {
    if (raw.empty())
        return {listed.begin(), listed.end()};
    require(raw.size() % sizeof(Number) == 0, "a tensor's bytes are cut short");
    std::vector<Number> numbers(raw.size() / sizeof(Number));
    std::memcpy(numbers.data(), raw.data(), raw.size());
    return {numbers.begin(), numbers.end()};
}

} // namespace

const onnx::AttributeProto& Attributes::operator[](std::string_view name) const {
    for (const onnx::AttributeProto& attribute : node_.attribute())
        if (attribute.name() == name)
            return attribute;
    return onnx::AttributeProto::default_instance();
}

std::span<const std::int64_t> Attributes::ints(const std::string& name, std::size_t count) const {
    const auto& values = (*this)[name].ints();
    require(static_cast<std::size_t>(values.size()) == count, "its list " + name + " has the wrong length");
    return {count > 0 ? values.data() : nullptr, count};
}

std::vector<double> Attributes::reals(const std::string& name) const {
    const auto& floats = (*this)[name].floats();
    return floats.empty() ? realsOf((*this)[name + "_as_tensor"].t())
                          : std::vector<double>(floats.begin(), floats.end());
}

const onnx::TensorProto& initializer(const onnx::GraphProto& graph, std::string_view name) {
    for (const onnx::TensorProto& tensor : graph.initializer())
        if (tensor.name() == name)
            return tensor;
    return onnx::TensorProto::default_instance();
}

std::vector<double> realsOf(const onnx::TensorProto& tensor) {
    switch (tensor.data_type()) {
    case onnx::TensorProto::DOUBLE: return itemsOf(tensor.double_data(), tensor.raw_data());
    case onnx::TensorProto::FLOAT: return itemsOf(tensor.float_data(), tensor.raw_data());
    case onnx::TensorProto::INT64: return itemsOf(tensor.int64_data(), tensor.raw_data());
    default: require(tensor.data_type() == onnx::TensorProto::UNDEFINED, "a tensor does not hold numbers"); return {};
    }
}

} // namespace indt
