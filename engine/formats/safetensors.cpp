#include "formats/safetensors.h"

#include "base/output_file.h"
#include "base/text.h"
#include "formats/json.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace indt {
namespace {

constexpr std::size_t lengthBytes = 8;
constexpr std::size_t mostHeaderBytes = 100'000'000; // the format's own limit

std::size_t elementBytes(std::string_view dtype) {
    if (dtype == "F64" || dtype == "I64")
        return 8;
    require(dtype == "F32" || dtype == "I32" || dtype == "U8", "a tensor has an unknown type");
    return dtype == "U8" ? 1 : 4;
}

/// Returns where the tensor's bytes lie.
std::pair<std::size_t, std::size_t> readEntry(const JsonView& entry, std::size_t available, Tensor& tensor) {
    tensor.dtype = entry["dtype"].text();
    std::size_t size = elementBytes(tensor.dtype);
    for (const JsonView& length : entry["shape"].items()) {
        require(length.integer(-1) >= 0, "a tensor has an impossible shape");
        tensor.shape.push_back(static_cast<std::size_t>(length.integer()));
        require(!__builtin_mul_overflow(size, tensor.shape.back(), &size), "a tensor has an impossible shape");
    }
    const std::int64_t begin = entry["data_offsets"].at(0).integer(-1);
    const std::int64_t end = entry["data_offsets"].at(1).integer(-1);
    require(begin >= 0 && end >= begin && static_cast<std::size_t>(end - begin) == size,
            "a tensor's size and shape disagree");
    require(static_cast<std::size_t>(end) <= available, "it is cut short");
    return {begin, end};
}

/// Wider types first, so that every tensor is aligned without gaps.
constexpr std::array<std::size_t, 3> widthsInOrder{8, 4, 1};

/// Written as text, since a JSON document of the tensors of 10,000 trees would take many times the memory.
void pourHeader(const Tensors& file, const ByteSink& sink) {
    std::map<std::size_t, std::size_t> offsets;
    for (const auto& [name, tensor] : file.tensors)
        offsets[elementBytes(tensor.dtype)] += tensor.bytes();
    std::size_t total = 0;
    for (const std::size_t width : widthsInOrder)
        total += std::exchange(offsets[width], total);

    sink(R"({"__metadata__":)" + jsonText(file.metadata, JsonLayout::Compact));
    for (const auto& [name, tensor] : file.tensors) { // their names are ours, and need no escapes
        std::size_t& offset = offsets[elementBytes(tensor.dtype)];
        const std::string range = std::to_string(offset) + "," + std::to_string(offset + tensor.bytes());
        offset += tensor.bytes();
        std::vector<std::string> lengths;
        for (const std::size_t length : tensor.shape)
            lengths.push_back(std::to_string(length));
        sink(",\"" + name);
        sink(R"(":{"data_offsets":[)" + range);
        sink(R"(],"dtype":")" + tensor.dtype);
        sink(R"(","shape":[)" + joined(lengths, ",") + "]}");
    }
    sink("}");
}

std::size_t headerBytes(const Tensors& file) {
    std::size_t written = 0;
    pourHeader(file, [&](std::string_view piece) { written += piece.size(); });
    return written;
}

std::size_t aligned(std::size_t bytes) {
    return (bytes + 7) / 8 * 8;
}

void pourFile(const Tensors& file, const ByteSink& sink) {
    const std::size_t written = headerBytes(file);
    const std::uint64_t length = aligned(written);
    if (length > mostHeaderBytes)
        throw Error("The names and categories take more than the 100 MB that the file's header can hold. Ignore the "
                    "columns with the most text.");
    sink(bytesOf<std::uint64_t>({&length, 1}));
    pourHeader(file, sink);
    sink(std::string(length - written, ' '));
    for (const std::size_t width : widthsInOrder)
        for (const auto& [name, tensor] : file.tensors)
            if (elementBytes(tensor.dtype) == width)
                tensor.pour(sink);
}

std::string readHeader(const InputFile& input) {
    const std::string start = input.read(0, lengthBytes + 1);
    require(start.size() > lengthBytes && start.back() == '{', "it does not begin as one");
    std::uint64_t length = 0;
    std::memcpy(&length, start.data(), lengthBytes);
    require(length <= mostHeaderBytes, "it does not begin as one");
    require(length + lengthBytes <= input.size(), "it is cut short");
    return input.read(lengthBytes, length);
}

void pourRange(const InputFile& input, std::size_t begin, std::size_t end, const ByteSink& sink) {
    std::array<char, 1U << 16U> piece; // NOLINT(*-member-init): only what is written is read
    while (begin < end) {
        const std::size_t size = input.read(begin, std::span(piece).first(std::min(piece.size(), end - begin)));
        require(size > 0, "reading it failed part of the way");
        sink({piece.data(), size});
        begin += size;
    }
}

} // namespace

std::size_t Tensor::bytes() const {
    return std::accumulate(shape.begin(), shape.end(), elementBytes(dtype), std::multiplies());
}

void Tensors::putFile(const std::string& name, Tensors inner) {
    std::size_t bytes = lengthBytes + aligned(headerBytes(inner));
    for (const auto& entry : inner.tensors)
        bytes += entry.second.bytes();
    lend<std::uint8_t>(name, {bytes}, [file = std::move(inner)](const ByteSink& sink) { pourFile(file, sink); });
}

Tensors Tensors::getFile(const std::string& name) const {
    const std::vector<std::uint8_t> bytes = get<std::uint8_t>(name);
    return readSafetensors(bytesOf<std::uint8_t>(bytes));
}

const Tensor& Tensors::find(const std::string& name, std::string_view dtype, const TensorShape& shape) const {
    const auto found = tensors.find(name);
    if (found == tensors.end())
        throw Malformed("the tensor " + inQuotes(name) + " is missing");
    const Tensor& tensor = found->second;
    const auto fits = [](std::size_t wanted, std::size_t length) { return wanted == any || wanted == length; };
    if (tensor.dtype != dtype ||
        !std::equal(shape.begin(), shape.end(), tensor.shape.begin(), tensor.shape.end(), fits))
        throw Malformed("the tensor " + inQuotes(name) + " has the wrong type or shape");
    return tensor;
}

const std::string& Tensors::text(const std::string& key) const {
    const auto found = metadata.find(key);
    if (found == metadata.end())
        throw Malformed("its " + inQuotes(key) + " entry is missing");
    return found->second;
}

void saveSafetensors(const Tensors& file, const std::string& path) {
    OutputFile output(path);
    pourFile(file, [&](std::string_view piece) { output.write(piece); });
    output.commit();
}

std::string writeSafetensors(const Tensors& file) {
    std::string bytes;
    pourFile(file, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

Tensors readSafetensors(const InputFile& input) {
    const std::string headerText = readHeader(input);
    const JsonView header = parsedJson(headerText);
    require(header.isObject(), "its header is damaged");
    const std::size_t dataStart = lengthBytes + headerText.size();
    const std::size_t available = input.size() - dataStart;
    const auto shared = std::make_shared<const InputFile>(input);
    Tensors file;
    std::size_t covered = 0;
    for (const auto& [name, entry] : header.members()) {
        if (name == "__metadata__") {
            for (const auto& [key, value] : entry.members())
                file.metadata[key] = value.text();
            continue;
        }
        Tensor tensor;
        const auto [begin, end] = readEntry(entry, available, tensor);
        covered += end - begin;
        require(covered <= available, "its tensors overlap");
        tensor.pour = [shared, from = dataStart + begin, to = dataStart + end](const ByteSink& sink) {
            pourRange(*shared, from, to, sink);
        };
        file.tensors[name] = std::move(tensor);
    }
    require(covered == available, "it has bytes that belong to no tensor");
    return file;
}

Tensors readSafetensors(std::string_view bytes) {
    return readSafetensors(InputFile::holding(std::string(bytes)));
}

} // namespace indt
