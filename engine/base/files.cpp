#include "base/files.h"

#include "base/error.h"
#include "base/text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QSaveFile>

namespace indt {
namespace {

[[noreturn]] void failWriting(const std::string& path, const QSaveFile& file) {
    throw Error({path}, "cannot be written (" + file.errorString().toStdString() +
                            "). Check the folder and its free space; any earlier file is unchanged.");
}

void openOutput(const std::string& path, QSaveFile& file) {
    // Saving renames a new file over the old one, which would destroy a device or a pipe.
    const QFileInfo info(file.fileName());
    if (info.exists() && !info.isFile())
        throw Error({path}, "is not an ordinary file. Give the name of a file to write.");
    if (!file.open(QIODevice::WriteOnly))
        failWriting(path, file);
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
    const QFileInfo info(QString::fromStdString(path));
    if (!info.exists())
        throw Error({path}, "there is no such file. Check the name and the folder.");
    if (info.isDir())
        throw Error({path}, "this is a folder. Choose a file in it.");
    std::unique_ptr<QIODevice> device = std::make_unique<QFile>(info.filePath());
    if (!device->open(QIODevice::ReadOnly))
        throw Error({path}, "cannot be read (" + device->errorString().toStdString() + "). Check its permissions.");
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

void writeFile(const std::string& path, std::string_view bytes) {
    QSaveFile file(QString::fromStdString(path));
    openOutput(path, file);
    const auto size = static_cast<qint64>(bytes.size());
    // Qt 6.4's commit() does not notice a failure of the flush that it makes itself.
    if (file.write(bytes.data(), size) != size || !file.flush() || !file.commit())
        failWriting(path, file);
}

void requireWritable(const std::string& path) {
    QSaveFile file(QString::fromStdString(path));
    openOutput(path, file);
}

} // namespace indt
