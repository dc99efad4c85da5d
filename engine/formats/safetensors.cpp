#include "formats/safetensors.h"

#include "base/text.h"
#include "formats/json.h"

#include <algorithm>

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

} // namespace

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

std::string writeSafetensors(const Tensors& file) {
    QJsonObject metadata;
    for (const auto& [key, value] : file.metadata)
        metadata[QString::fromStdString(key)] = toJson(value);
    // Wider types first, so that every tensor is aligned without gaps.
    std::map<std::size_t, std::size_t, std::greater<>> offsets;
    for (const auto& [name, tensor] : file.tensors)
        offsets[elementBytes(tensor.dtype)] += tensor.bytes.size();
    std::size_t total = 0;
    for (auto& [width, size] : offsets)
        total += std::exchange(size, total);

    QJsonObject header{{"__metadata__", metadata}};
    std::string data(total, '\0');
    for (const auto& [name, tensor] : file.tensors) {
        std::size_t& offset = offsets[elementBytes(tensor.dtype)];
        data.replace(offset, tensor.bytes.size(), tensor.bytes);
        header[QString::fromStdString(name)] =
            QJsonObject{{"dtype", toJson(tensor.dtype)},
                        {"shape", toJson(tensor.shape)},
                        {"data_offsets", QJsonArray{toJson(offset), toJson(offset + tensor.bytes.size())}}};
        offset += tensor.bytes.size();
    }
    std::string text = jsonText(header, QJsonDocument::Compact);
    text.resize((text.size() + 7) / 8 * 8, ' ');
    if (text.size() > mostHeaderBytes)
        throw Error("The names and categories take more than the 100 MB that the file's header can hold. Ignore the "
                    "columns with the most text.");
    const auto length = std::bit_cast<std::array<char, lengthBytes>>(std::uint64_t{text.size()});
    data.insert(0, std::string(length.begin(), length.end()) + text);
    return data;
}

Tensors readSafetensors(std::string_view bytes) {
    require(bytes.size() > lengthBytes && bytes[lengthBytes] == '{', "it does not begin as one");
    std::uint64_t length = 0;
    std::memcpy(&length, bytes.data(), lengthBytes);
    require(length <= mostHeaderBytes, "it does not begin as one");
    require(length <= bytes.size() - lengthBytes, "it is cut short");
    const QJsonDocument document =
        QJsonDocument::fromJson(QByteArray::fromRawData(bytes.data() + lengthBytes, static_cast<qsizetype>(length)));
    require(document.isObject(), "its header is damaged");
    const std::string_view data = bytes.substr(lengthBytes + length);

    Tensors file;
    const QJsonObject header = document.object();
    std::size_t covered = 0;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const QJsonObject object = entry->toObject();
        if (entry.key() == "__metadata__") {
            for (auto item = object.begin(); item != object.end(); ++item)
                file.metadata[item.key().toStdString()] = textOf(*item);
            continue;
        }
        Tensor tensor;
        const auto [begin, end] = readEntry(object, data.size(), tensor);
        covered += end - begin;
        require(covered <= data.size(), "its tensors overlap");
        tensor.bytes = data.substr(begin, end - begin);
        file.tensors[entry.key().toStdString()] = std::move(tensor);
    }
    require(covered == data.size(), "it has bytes that belong to no tensor");
    return file;
}

} // namespace indt
