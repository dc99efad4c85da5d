#pragma once

#include <onnx/onnx_pb.h>

#include <span>

// Checked access to the values in an ONNX graph. All of it throws `Malformed`.
namespace indt {

/// An operator's attributes by name. One that is absent is empty.
class Attributes {
public:
    explicit Attributes(const onnx::NodeProto& node) : node_(node) {}

    const onnx::AttributeProto& operator[](std::string_view name) const;
    /// Throws unless there are `count`.
    std::span<const std::int64_t> ints(const std::string& name, std::size_t count) const;
    /// The floats of that name, or the numbers of NAME_as_tensor.
    std::vector<double> reals(const std::string& name) const;

private:
    const onnx::NodeProto& node_;
};

/// A constant of the graph; empty if there is none of that name.
const onnx::TensorProto& initializer(const onnx::GraphProto& graph, std::string_view name);
std::vector<double> realsOf(const onnx::TensorProto& tensor);

} // namespace indt
