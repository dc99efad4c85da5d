#include "base/output_file.h"

#include "base/error.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <optional>
#include <random>
#include <utility>

namespace indt {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failWriting(const std::string& path, int cause = errno) {
    const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    throw Error({path}, std::string("cannot be written (") + std::strerror(cause) + "). " +
                            (full ? "Make room, or write it elsewhere" : "Check the name and the folder") +
                            "; any earlier file is unchanged.");
}

fs::path folderOf(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// Where a path leads, through any links.
struct Destination {
    fs::path file;
    std::optional<int> descriptor; ///< one that the program has open, and whose position and mode must be kept
    bool isStream = false;
};

Destination destinationOf(const std::string& path) {
    constexpr int mostLinks = 40;
    if (path == "-")
        return {.descriptor = STDOUT_FILENO, .isStream = true};
    fs::path file = path;
    std::error_code absent;
    for (int links = 0; fs::is_symlink(file, absent); ++links) {
        if (fs::equivalent(folderOf(file), "/proc/self/fd", absent))
            return {.descriptor = std::stoi(file.filename()), .isStream = true};
        if (links == mostLinks)
            failWriting(path, ELOOP);
        file = folderOf(file) / fs::read_symlink(file, absent);
    }
    const fs::file_status status = fs::status(file, absent);
    if (fs::is_directory(status))
        throw Error({path}, "this is a folder. Give the name of a file to write.");
    if (access(file.c_str(), W_OK) != 0 && errno != ENOENT)
        failWriting(path);
    return {.file = file, .isStream = fs::is_other(status)};
}

} // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    const Destination destination = destinationOf(path_);
    int descriptor = -1;
    if (destination.descriptor) {
        descriptor = dup(*destination.descriptor);
    } else if (destination.isStream) {
        descriptor = open(destination.file.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        replaced_ = destination.file;
        descriptor = openDraft();
    }
    if (descriptor < 0)
        failWriting(path_);
    file_ = fdopen(descriptor, "w");
    if (file_ == nullptr) {
        close(descriptor);
        failWriting(path_, EBADF);
    }
}

/// Where the file system allows it, the draft has no name until it is whole, so that even a kill leaves no litter.
int OutputFile::openDraft() {
    constexpr mode_t usualMode = 0666;
    const fs::path folder = folderOf(replaced_);
    draft_ = folder / (".indt-" + std::to_string(std::random_device()()));
    int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, usualMode);
    if (descriptor < 0) {
        descriptor = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, usualMode);
        draftIsNamed_ = descriptor >= 0;
    }
    if (struct stat earlier{}; descriptor >= 0 && stat(replaced_.c_str(), &earlier) == 0)
        fchmod(descriptor, earlier.st_mode & ACCESSPERMS);
    return descriptor;
}

OutputFile::~OutputFile() {
    std::fclose(file_);
    if (draftIsNamed_)
        unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
        failWriting(path_);
}

void OutputFile::commit() {
    if (std::fflush(file_) != 0)
        failWriting(path_);
    if (replaced_.empty())
        return;
    const std::string unnamed = "/proc/self/fd/" + std::to_string(fileno(file_));
    if (fdatasync(fileno(file_)) != 0 && errno != EINVAL)
        failWriting(path_);
    if (!draftIsNamed_ && linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0)
        failWriting(path_);
    draftIsNamed_ = true;
    if (std::rename(draft_.c_str(), replaced_.c_str()) != 0)
        failWriting(path_);
    draftIsNamed_ = false;
}

void writeFile(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void requireWritable(const std::string& path) {
    if (!destinationOf(path).isStream) // closing a pipe would end its reader
        const OutputFile trial(path);
}

bool isSameOutput(const std::string& first, const std::string& second) {
    const fs::path one = destinationOf(first).file;
    const fs::path other = destinationOf(second).file;
    std::error_code absent;
    return !one.empty() && one.filename() == other.filename() && fs::equivalent(folderOf(one), folderOf(other), absent);
}

bool isStandardOutput(const std::string& path) {
    return destinationOf(path).descriptor == STDOUT_FILENO;
}

} // namespace indt
