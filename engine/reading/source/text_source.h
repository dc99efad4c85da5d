#pragma once

#include "base/byte_source.h"
#include "base/message.h"

#include <iconv.h>

#include <vector>

namespace indt {

/// A data file's bytes, and the encoding that the user named, if any.
struct DataSource {
    ByteSource& bytes;
    std::string encoding;

    const std::string& name() const { return bytes.name(); }
};

/// A file's text as chunks of UTF-8, from the start.
class TextSource {
public:
    /// Refuses an unknown encoding.
    explicit TextSource(const DataSource& source);
    ~TextSource() { iconv_close(converter_); }
    TextSource(const TextSource&) = delete;
    TextSource& operator=(const TextSource&) = delete;

    /// The next chunk, which lasts until the next call. Empty at the end, and at bytes that are not text.
    std::span<char> next(const JobControl& control = {});
    /// Throws if the text ended at such bytes, which are then on the given line.
    void requireWhole(std::size_t line) const;

private:
    std::span<char> convert();

    ByteSource& bytes_;
    std::string encoding_;
    iconv_t converter_;
    std::vector<char> input_;
    std::vector<char> output_;
    std::size_t waiting_ = 0; ///< bytes at the start of `input_`
    bool atStart_ = true;
    bool ended_ = false;
    Message fault_;
};

} // namespace indt
