#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

// A path is the bytes that the system knows the file by, which need not be UTF-8.
namespace indt {

/// Bytes that can be read in any order: a file's, or some that are held in memory. Copies share them.
class InputFile {
public:
    /// Opens a file that is not empty and holds at most `limit` bytes. A pipe is read into memory.
    InputFile(std::string path, std::uint64_t limit);
    /// Messages call the bytes by that name.
    static InputFile holding(std::string bytes, std::string name = {});

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return size_; }
    /// Returns how much of the buffer it filled, which is less than all only at the end.
    std::size_t read(std::uint64_t offset, std::span<char> buffer) const;
    std::string read(std::uint64_t offset, std::size_t mostBytes) const;

private:
    InputFile() = default;

    std::string name_;
    std::uint64_t size_ = 0;
    std::shared_ptr<std::FILE> file_;
    std::shared_ptr<const std::string> held_;
};

std::string readFile(const std::string& path, std::uint64_t limit);

} // namespace indt
