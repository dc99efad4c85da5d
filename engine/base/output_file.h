#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace indt {

/// A file that is written in pieces, and replaces an earlier one whole or not at all. A stream ("-" for standard
/// output, /dev/stdout and its like, a pipe or a device) cannot be replaced, and is written to as it stands.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    /// Without `commit`, nothing is left behind.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    int openDraft();

    std::string path_;
    std::filesystem::path replaced_; ///< empty for a stream
    std::filesystem::path draft_;
    bool draftIsNamed_ = false;
    std::FILE* file_ = nullptr;
};

void writeFile(const std::string& path, std::string_view bytes);
/// Throws if the file could not be created, so that a long job does not end in a mistyped path.
void requireWritable(const std::string& path);
bool isStandardOutput(const std::string& path);
/// Whether writing to the one name would replace the other, even if neither file exists yet.
bool isSameOutput(const std::string& first, const std::string& second);

} // namespace indt
