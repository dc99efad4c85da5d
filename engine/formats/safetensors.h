#pragma once

#include "base/files.h"
#include "formats/malformed.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace indt {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

template <class T>
constexpr std::string_view dtypeOf = std::is_same_v<T, double>         ? "F64"
                                     : std::is_same_v<T, float>        ? "F32"
                                     : std::is_same_v<T, std::int64_t> ? "I64"
                                     : std::is_same_v<T, std::int32_t> ? "I32"
                                                                       : "U8";

using TensorShape = std::vector<std::size_t>;

/// Takes bytes, a piece at a time.
using ByteSink = std::function<void(std::string_view)>;

template <class T>
std::string_view bytesOf(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// A tensor's bytes stay where they are, in a run or in a file, until they are asked for.
struct Tensor {
    std::string dtype;
    TensorShape shape;
    std::function<void(const ByteSink&)> pour;

    std::size_t bytes() const;
};

/// The content of a safetensors file.
struct Tensors {
    /// In a shape to look for: any length.
    static constexpr std::size_t any = static_cast<std::size_t>(-1);

    std::map<std::string, std::string> metadata;
    std::map<std::string, Tensor> tensors;

    /// Keeps the values. Without a shape the tensor is a vector.
    template <class T>
    void put(const std::string& name, std::vector<T> values, TensorShape shape = {}) {
        if (shape.empty())
            shape = {values.size()};
        lend<T>(name, std::move(shape), [kept = std::move(values)](const ByteSink& sink) { sink(bytesOf<T>(kept)); });
    }

    /// `pour` makes the bytes when they are needed, so what it refers to must outlive these tensors.
    template <class T>
    void lend(const std::string& name, TensorShape shape, std::function<void(const ByteSink&)> pour) {
        tensors[name] = {std::string(dtypeOf<T>), std::move(shape), std::move(pour)};
    }

    /// Throws `Malformed` unless the tensor is there, with this type and shape.
    template <class T>
    std::vector<T> get(const std::string& name, const TensorShape& shape = {any}) const {
        const Tensor& tensor = find(name, dtypeOf<T>, shape);
        std::vector<T> values(tensor.bytes() / sizeof(T));
        char* next = reinterpret_cast<char*>(values.data());
        tensor.pour([&](std::string_view piece) { next = std::copy(piece.begin(), piece.end(), next); });
        return values;
    }

    /// A whole file as one tensor of bytes. Its own tensors then take no room in this file's header.
    void putFile(const std::string& name, Tensors inner);
    Tensors getFile(const std::string& name) const;

    const Tensor& find(const std::string& name, std::string_view dtype, const TensorShape& shape) const;
    const std::string& text(const std::string& key) const;
};

/// A tensor at a time, so that saving takes little memory.
void saveSafetensors(const Tensors& file, const std::string& path);
std::string writeSafetensors(const Tensors& file);

/// Reads the header, and checks every size and offset. Throws `Malformed`. The tensors keep the file open.
Tensors readSafetensors(const InputFile& input);
Tensors readSafetensors(std::string_view bytes);

} // namespace indt
