#include "base/files.h"

#include "base/error.h"
#include "base/text.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <vector>

namespace indt {
namespace {

/// To its end, or to just beyond the limit.
std::string drained(std::FILE* pipe, std::uint64_t limit) {
    std::string bytes;
    std::vector<char> chunk(std::size_t{1} << 20U);
    while (const std::size_t count = bytes.size() <= limit ? std::fread(chunk.data(), 1, chunk.size(), pipe) : 0)
        bytes.append(chunk.data(), count);
    return bytes;
}

} // namespace

InputFile::InputFile(std::string path, std::uint64_t limit) : name_(std::move(path)) {
    std::FILE* opened = std::fopen(name_.c_str(), "rbe");
    if (opened == nullptr && errno == ENOENT)
        throw Error({name_}, "there is no such file. Check the name and the folder.");
    if (opened == nullptr)
        throw Error({name_},
                    std::string("cannot be read (") + std::strerror(errno) + "). Check its name and permissions.");
    file_.reset(opened, std::fclose);
    struct stat facts {};
    fstat(fileno(opened), &facts);
    if (S_ISDIR(facts.st_mode))
        throw Error({name_}, "this is a folder. Choose a file in it.");
    if (!S_ISREG(facts.st_mode))
        held_ = std::make_shared<const std::string>(drained(opened, limit));
    size_ = held_ ? held_->size() : static_cast<std::uint64_t>(facts.st_size);
    if (size_ == 0)
        throw Error({name_}, "the file is empty. Check that it was saved or copied whole.");
    if (size_ > limit)
        throw Error({name_}, "the file is larger than the limit of " +
                                 roundedText(static_cast<double>(limit) / 0x1p30) + " GiB. Use a part of it.");
}

InputFile InputFile::holding(std::string bytes, std::string name) {
    InputFile file;
    file.name_ = std::move(name);
    file.size_ = bytes.size();
    file.held_ = std::make_shared<const std::string>(std::move(bytes));
    return file;
}

std::size_t InputFile::read(std::uint64_t offset, std::span<char> buffer) const {
    if (held_)
        return held_->copy(buffer.data(), buffer.size(), std::min(offset, size_));
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count =
            pread(fileno(file_.get()), &buffer[filled], buffer.size() - filled, static_cast<off_t>(offset + filled));
        if (count < 0)
            throw Error({name_}, std::string("cannot be read (") + std::strerror(errno) + ").");
        if (count == 0)
            break;
        filled += static_cast<std::size_t>(count);
    }
    return filled;
}

std::string InputFile::read(std::uint64_t offset, std::size_t mostBytes) const {
    std::string bytes(std::min<std::uint64_t>(mostBytes, size_), '\0');
    bytes.resize(read(offset, std::span(bytes)));
    return bytes;
}

std::string readFile(const std::string& path, std::uint64_t limit) {
    const InputFile file(path, limit);
    return file.read(0, file.size());
}

} // namespace indt
