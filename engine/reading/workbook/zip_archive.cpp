#include "reading/workbook/zip_archive.h"

#include "base/error.h"
#include "base/memory.h"
#include "data/limits.h"

#include <zip.h>

namespace indt {

ZipArchive::ZipArchive(ByteSource& bytes) : name_(bytes.name()), archive_(nullptr, zip_discard) {
    requireMemory(static_cast<double>(bytes.size()), "Reading " + name_, "Save the sheet as CSV.");
    packed_.resize(bytes.size());
    bytes.rewind();
    bytes.read(packed_);
    zip_source_t* source = zip_source_buffer_create(packed_.data(), packed_.size(), 0, nullptr);
    archive_.reset(source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        refuseAsDamaged();
    }
    std::uint64_t room = limits::fileBytes;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        zip_stat_t facts{};
        zip_stat_index(archive_.get(), static_cast<zip_uint64_t>(index), 0, &facts);
        if (facts.size > room)
            throw Error({name_}, "unpacked, the file is larger than the limit of 2 GiB. Use a part of it.");
        room -= facts.size;
    }
}

bool ZipArchive::has(const std::string& entry) const {
    return zip_name_locate(archive_.get(), entry.c_str(), ZIP_FL_NOCASE) >= 0;
}

void ZipArchive::read(const std::string& entry, const std::function<bool(std::string_view)>& sink,
                      const JobControl& control) const {
    zip_stat_t facts{};
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen(archive_.get(), entry.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file || zip_stat(archive_.get(), entry.c_str(), ZIP_FL_NOCASE, &facts) != 0)
        refuseAsDamaged();
    std::vector<char> chunk(std::size_t{1} << 16U);
    std::uint64_t done = 0;
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
        control.throwIfStopped();
        // The limit was checked against the stated sizes, so an entry must keep to its own.
        if (count < 0 || done + static_cast<std::uint64_t>(count) > facts.size)
            refuseAsDamaged();
        done += static_cast<std::uint64_t>(count);
        control.report("Unpacking", static_cast<double>(done) / static_cast<double>(facts.size));
        if (!sink({chunk.data(), static_cast<std::size_t>(count)}))
            return;
    }
}

void ZipArchive::refuseAsDamaged() const {
    throw Error({name_}, "this workbook or zip archive is damaged or cut short. Save or download it again.");
}

} // namespace indt
