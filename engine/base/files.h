#pragma once

#include <cstdint>
#include <memory>
#include <string>

class QIODevice;

// A path is the bytes that the system knows the file by, which need not be UTF-8.
namespace indt {

/// Paths that begin so name the samples that are built into the program.
inline constexpr std::string_view builtInFolder = ":/samples/";

/// Opens a file that is not empty and holds at most `limit` bytes. The device can seek, even if the file is a pipe.
std::unique_ptr<QIODevice> openInput(const std::string& path, std::uint64_t limit);
std::string readFile(const std::string& path, std::uint64_t limit);

} // namespace indt
