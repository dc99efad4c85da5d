#pragma once

#include "base/byte_source.h"

#include <functional>
#include <string_view>
#include <vector>

struct zip;

namespace indt {

/// The files in a zip archive, which libzip unpacks as they are read.
class ZipArchive {
public:
    /// Refuses an archive that is damaged, or that unpacks to more than the limit for files.
    explicit ZipArchive(ByteSource& bytes);

    const std::string& name() const { return name_; }
    bool has(const std::string& entry) const;

    /// Hands over an entry in chunks, until the sink returns false.
    void read(const std::string& entry, const std::function<bool(std::string_view)>& sink,
              const JobControl& control) const;

    [[noreturn]] void refuseAsDamaged() const;

private:
    std::string name_;
    std::vector<char> packed_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace indt
