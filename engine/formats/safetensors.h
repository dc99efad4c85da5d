#pragma once

#include "base/error.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <vector>

namespace indt {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

/// A file that is not what it claims to be. The reader that catches it adds the file's name.
struct Malformed : Error {
    using Error::Error;
};

inline void require(bool condition, std::string_view complaint) {
    if (!condition)
        throw Malformed(std::string(complaint));
}

template <class T>
constexpr std::string_view dtypeOf = std::is_same_v<T, double>         ? "F64"
                                     : std::is_same_v<T, float>        ? "F32"
                                     : std::is_same_v<T, std::int64_t> ? "I64"
                                     : std::is_same_v<T, std::int32_t> ? "I32"
                                                                       : "U8";

using TensorShape = std::vector<std::size_t>;

struct Tensor {
    std::string dtype;
    TensorShape shape;
    std::string bytes;
};

/// The content of a safetensors file.
struct Tensors {
    /// In a shape to look for: any length.
    static constexpr std::size_t any = static_cast<std::size_t>(-1);

    std::map<std::string, std::string> metadata;
    std::map<std::string, Tensor> tensors;

    /// Without a shape the tensor is a vector.
    template <class T>
    void put(const std::string& name, const std::vector<T>& values, TensorShape shape = {}) {
        std::string bytes(values.size() * sizeof(T), '\0');
        if (!values.empty())
            std::memcpy(bytes.data(), values.data(), bytes.size());
        tensors[name] = {std::string(dtypeOf<T>), shape.empty() ? TensorShape{values.size()} : std::move(shape),
                         std::move(bytes)};
    }

    /// Throws `Malformed` unless the tensor is there, with this type and shape.
    template <class T>
    std::vector<T> get(const std::string& name, const TensorShape& shape = {any}) const {
        const std::string& bytes = find(name, dtypeOf<T>, shape).bytes;
        std::vector<T> values(bytes.size() / sizeof(T));
        if (!values.empty())
            std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }

    const Tensor& find(const std::string& name, std::string_view dtype, const TensorShape& shape) const;
    const std::string& text(const std::string& key) const;
};

std::string writeSafetensors(const Tensors& file);
/// Checks every size and offset. Throws `Malformed`.
Tensors readSafetensors(std::string_view bytes);

} // namespace indt
