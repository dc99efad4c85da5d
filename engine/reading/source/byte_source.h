#pragma once

#include "base/job_control.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>

class QIODevice;

namespace indt {

/// A data file's bytes, unpacked on the way if it is gzip. They can be read any number of times.
class ByteSource {
public:
    /// Refuses a gzip file that is damaged, or that unpacks to more than the limit for files.
    ByteSource(QIODevice& device, std::string name, const JobControl& control = {});
    ~ByteSource();

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return size_; }
    double fractionRead() const;

    void rewind();
    /// Returns how much of the buffer it filled, which is less than all only at the end.
    std::size_t read(std::span<char> buffer);

private:
    struct Gzip;

    std::size_t readDevice(std::span<char> buffer);
    std::size_t unpack(std::span<char> buffer);

    QIODevice& device_;
    std::string name_;
    std::uint64_t size_ = 0;
    std::unique_ptr<Gzip> gzip_;
};

} // namespace indt
