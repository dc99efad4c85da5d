#pragma once

#include "base/files.h"
#include "base/job_control.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace indt {

/// A file's bytes, unpacked on the way if it is gzip. They can be read any number of times.
class ByteSource {
public:
    /// Refuses a gzip file that is damaged, or that unpacks to more than the limit for files.
    explicit ByteSource(InputFile file, const JobControl& control = {});
    ~ByteSource();

    const std::string& name() const { return file_.name(); }
    std::uint64_t size() const { return size_; }
    double fractionRead() const;

    void rewind();
    /// Returns how much of the buffer it filled, which is less than all only at the end.
    std::size_t read(std::span<char> buffer);

private:
    struct Gzip;

    std::size_t readPacked(std::span<char> buffer);
    std::size_t unpack(std::span<char> buffer);

    InputFile file_;
    std::uint64_t position_ = 0; ///< in the file
    std::uint64_t size_ = 0;
    std::unique_ptr<Gzip> gzip_;
};

} // namespace indt
