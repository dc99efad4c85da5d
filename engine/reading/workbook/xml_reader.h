#pragma once

#include "reading/workbook/zip_archive.h"

namespace indt {

/// An element as it opens. Names are without their prefixes, which differ between the programs that write workbooks.
struct XmlElement {
    std::string_view name;
    const char* const* attributes = nullptr; ///< names and values in turn, up to a null

    /// Empty if the element has no such attribute.
    std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
    std::function<void(const XmlElement&)> onOpen;
    /// Gets the text that stands right before the closing tag.
    std::function<void(std::string_view name, std::string_view text)> onClose;
    /// Asked now and then, so that the reading may end early.
    std::function<bool()> hasEnough;
};

/// Streams an entry of the archive through Expat, in constant memory.
void readXml(const ZipArchive& archive, const std::string& entry, const XmlHandlers& handlers,
             const JobControl& control);

} // namespace indt
