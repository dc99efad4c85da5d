#include "base/byte_source.h"

#include "base/error.h"
#include "data/limits.h"

#include <zlib.h>

#include <vector>

namespace indt {

struct ByteSource::Gzip {
    z_stream stream{};
    std::vector<char> packed = std::vector<char>(std::size_t{1} << 16U);
    bool inMember = false;

    Gzip() {
        constexpr int gzipWrapper = 16;
        if (inflateInit2(&stream, gzipWrapper + MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    ~Gzip() { inflateEnd(&stream); }
};

ByteSource::ByteSource(InputFile file, const JobControl& control) : file_(std::move(file)) {
    if (file_.read(0, 2) != "\x1f\x8b") {
        size_ = file_.size();
        return;
    }
    // The size that a gzip file states cannot be trusted, and damage shows only at its end.
    gzip_ = std::make_unique<Gzip>();
    std::vector<char> buffer(std::size_t{1} << 20U);
    while (const std::size_t count = unpack(buffer)) {
        control.throwIfStopped();
        control.report("Unpacking", fractionRead());
        size_ += count;
        if (size_ > limits::fileBytes)
            throw Error({name()}, "unpacked, the file is larger than the limit of 2 GiB. Use a part of it.");
    }
}

ByteSource::~ByteSource() = default;

double ByteSource::fractionRead() const {
    return static_cast<double>(position_) / static_cast<double>(std::max<std::uint64_t>(file_.size(), 1));
}

void ByteSource::rewind() {
    position_ = 0;
    if (gzip_)
        gzip_ = std::make_unique<Gzip>();
}

std::size_t ByteSource::read(std::span<char> buffer) {
    return gzip_ ? unpack(buffer) : readPacked(buffer);
}

std::size_t ByteSource::readPacked(std::span<char> buffer) {
    const std::size_t count = file_.read(position_, buffer);
    position_ += count;
    return count;
}

std::size_t ByteSource::unpack(std::span<char> buffer) {
    z_stream& stream = gzip_->stream;
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = static_cast<uInt>(buffer.size());
    while (stream.avail_out > 0) {
        if (stream.avail_in == 0) {
            stream.next_in = reinterpret_cast<Bytef*>(gzip_->packed.data());
            stream.avail_in = static_cast<uInt>(readPacked(gzip_->packed));
        }
        if (stream.avail_in == 0 && !gzip_->inMember)
            break;
        if (!gzip_->inMember && *stream.next_in == 0) { // tapes and some packers fill their last block with zeros
            ++stream.next_in;
            --stream.avail_in;
            continue;
        }
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw Error({name()}, "this gzip file is damaged or cut short. Download or pack it again.");
        gzip_->inMember = status == Z_OK;
        if (!gzip_->inMember) // files that were packed apart and then joined are one file
            inflateReset(&stream);
    }
    return buffer.size() - stream.avail_out;
}

} // namespace indt
