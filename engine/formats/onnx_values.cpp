#include "formats/onnx_values.h"

#include "formats/safetensors.h"

namespace indt {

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
    const std::string& raw = tensor.raw_data();
    if (raw.empty())
        return {tensor.double_data().begin(), tensor.double_data().end()};
    require(tensor.data_type() == onnx::TensorProto::DOUBLE && raw.size() % sizeof(double) == 0,
            "a tensor does not hold doubles");
    std::vector<double> values(raw.size() / sizeof(double));
    std::memcpy(values.data(), raw.data(), raw.size());
    return values;
}

} // namespace indt
