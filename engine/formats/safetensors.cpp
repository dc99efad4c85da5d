#include "formats/safetensors.h"

#include "base/output_file.h"
#include "base/text.h"
#include "formats/json.h"

#include <QBuffer>
#include <QtEndian>

#include <algorithm>
#include <numeric>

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
std::pair<std::size_t, std::size_t> readEntry(const QJsonObject& entry, std::size_t available, Tensor& tensor) {
    tensor.dtype = textOf(entry["dtype"]);
    std::size_t size = elementBytes(tensor.dtype);
    for (const auto& length : entry["shape"].toArray()) {
        require(length.toInteger(-1) >= 0, "a tensor has an impossible shape");
        tensor.shape.push_back(static_cast<std::size_t>(length.toInteger()));
        require(!__builtin_mul_overflow(size, tensor.shape.back(), &size), "a tensor has an impossible shape");
    }
    const qint64 begin = entry["data_offsets"][0].toInteger(-1);
    const qint64 end = entry["data_offsets"][1].toInteger(-1);
    require(begin >= 0 && end >= begin && static_cast<std::size_t>(end - begin) == size,
            "a tensor's size and shape disagree");
    require(static_cast<std::size_t>(end) <= available, "it is cut short");
    return {begin, end};
}

/// Wider types first, so that every tensor is aligned without gaps.
constexpr std::array<std::size_t, 3> widthsInOrder{8, 4, 1};

/// Written as text, since a JSON document of the tensors of 10,000 trees would take many times the memory.
void pourHeader(const Tensors& file, const ByteSink& sink) {
    QJsonObject metadata;
    for (const auto& [key, value] : file.metadata)
        metadata[QString::fromStdString(key)] = toJson(value);
    std::map<std::size_t, std::size_t> offsets;
    for (const auto& [name, tensor] : file.tensors)
        offsets[elementBytes(tensor.dtype)] += tensor.bytes();
    std::size_t total = 0;
    for (const std::size_t width : widthsInOrder)
        total += std::exchange(offsets[width], total);

    sink(R"({"__metadata__":)" + jsonText(metadata, QJsonDocument::Compact));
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

QJsonObject readHeader(QIODevice& device) {
    const QByteArray start = device.read(lengthBytes + 1);
    require(start.size() > qsizetype{lengthBytes} && start.back() == '{', "it does not begin as one");
    const auto length = qFromLittleEndian<quint64>(start.constData());
    require(length <= mostHeaderBytes, "it does not begin as one");
    require(length + lengthBytes <= static_cast<quint64>(device.size()), "it is cut short");
    device.seek(lengthBytes);
    const QJsonDocument document = QJsonDocument::fromJson(device.read(static_cast<qint64>(length)));
    require(document.isObject(), "its header is damaged");
    return document.object();
}

void pourRange(QIODevice& device, std::size_t begin, std::size_t end, const ByteSink& sink) {
    std::array<char, 1U << 16U> piece; // NOLINT(*-member-init): only what is written is read
    device.seek(static_cast<qint64>(begin));
    while (begin < end) {
        const qint64 size = device.read(piece.data(), static_cast<qint64>(std::min(piece.size(), end - begin)));
        require(size > 0, "reading it failed part of the way");
        sink({piece.data(), static_cast<std::size_t>(size)});
        begin += static_cast<std::size_t>(size);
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

Tensors readSafetensors(const std::shared_ptr<QIODevice>& device) {
    const QJsonObject header = readHeader(*device);
    const auto dataStart = static_cast<std::size_t>(device->pos());
    const auto available = static_cast<std::size_t>(device->size()) - dataStart;
    Tensors file;
    std::size_t covered = 0;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const QJsonObject object = entry->toObject();
        if (entry.key() == "__metadata__") {
            for (auto item = object.begin(); item != object.end(); ++item)
                file.metadata[item.key().toStdString()] = textOf(*item);
            continue;
        }
        Tensor tensor;
        const auto [begin, end] = readEntry(object, available, tensor);
        covered += end - begin;
        require(covered <= available, "its tensors overlap");
        tensor.pour = [device, from = dataStart + begin, to = dataStart + end](const ByteSink& sink) {
            pourRange(*device, from, to, sink);
        };
        file.tensors[entry.key().toStdString()] = std::move(tensor);
    }
    require(covered == available, "it has bytes that belong to no tensor");
    return file;
}

Tensors readSafetensors(std::string_view bytes) {
    auto buffer = std::make_shared<QBuffer>();
    buffer->setData(QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())));
    buffer->open(QIODevice::ReadOnly);
    return readSafetensors(buffer);
}

} // namespace indt
