#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

class QIODevice;

namespace indt {

/// Opens a file that is not empty and holds at most `limit` bytes. The device can seek, even if the file is a pipe.
std::unique_ptr<QIODevice> openInput(const std::string& path, std::uint64_t limit);
std::string readFile(const std::string& path, std::uint64_t limit);

/// Replaces the file whole or not at all.
void writeFile(const std::string& path, std::string_view bytes);
/// Throws if `writeFile` could not create the file, so that a long job does not end in a mistyped path.
void requireWritable(const std::string& path);

} // namespace indt
