#include "base/files.h"

#include "base/error.h"
#include "base/text.h"

#include <QBuffer>
#include <QFile>

#include <fcntl.h>

#include <cstring>
#include <filesystem>

namespace indt {
namespace {

/// By descriptor, because a QString would lose bytes of the name, and take a leading colon for a resource.
std::unique_ptr<QIODevice> openFile(const std::string& path) {
    auto file = std::make_unique<QFile>();
    if (path.starts_with(builtInFolder)) {
        file->setFileName(QString::fromStdString(path));
        if (file->open(QIODevice::ReadOnly))
            return file;
    }
    if (std::error_code unknown; std::filesystem::is_directory(path, unknown))
        throw Error({path}, "this is a folder. Choose a file in it.");
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 && errno == ENOENT)
        throw Error({path}, "there is no such file. Check the name and the folder.");
    if (descriptor < 0 || !file->open(descriptor, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        throw Error({path},
                    std::string("cannot be read (") + std::strerror(errno) + "). Check its name and permissions.");
    return file;
}

std::unique_ptr<QIODevice> buffered(QIODevice& pipe, std::uint64_t limit) {
    auto buffer = std::make_unique<QBuffer>();
    for (QByteArray chunk;
         static_cast<std::uint64_t>(buffer->size()) <= limit && !(chunk = pipe.read(1 << 20)).isEmpty();)
        buffer->buffer() += chunk;
    buffer->open(QIODevice::ReadOnly);
    return buffer;
}

} // namespace

std::unique_ptr<QIODevice> openInput(const std::string& path, std::uint64_t limit) {
    std::unique_ptr<QIODevice> device = openFile(path);
    if (device->isSequential())
        device = buffered(*device, limit);
    if (device->size() == 0)
        throw Error({path}, "the file is empty. Check that it was saved or copied whole.");
    if (static_cast<std::uint64_t>(device->size()) > limit)
        throw Error({path}, "the file is larger than the limit of " + roundedText(static_cast<double>(limit) / 0x1p30) +
                                " GiB. Use a part of it.");
    return device;
}

std::string readFile(const std::string& path, std::uint64_t limit) {
    const auto device = openInput(path, limit);
    std::string bytes(static_cast<std::size_t>(device->size()), '\0');
    if (device->read(bytes.data(), device->size()) != device->size())
        throw Error({path}, "cannot be read (" + device->errorString().toStdString() + ").");
    return bytes;
}

} // namespace indt
