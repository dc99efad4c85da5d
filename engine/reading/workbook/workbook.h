#pragma once

#include "reading/workbook/cell_formats.h"
#include "reading/workbook/text_pool.h"

#include <optional>

// A workbook is unpacked by libzip and parsed by Expat. Debian's liborcus 0.17 would do both, but it reads no cell
// of some workbooks that openpyxl writes.
namespace indt {

struct SheetEntry {
    std::string name;
    std::string entry; ///< in the archive
    bool hidden = false;
};

/// What the sheets of an .xlsx file share.
struct Workbook {
    /// Throws if the archive is of another kind.
    Workbook(ByteSource& bytes, const JobControl& control);

    ZipArchive archive;
    std::vector<SheetEntry> sheets; ///< those with cells, in their order
    TextPool texts;
    std::size_t sharedTexts = 0;     ///< how many of the texts cells may refer to
    std::vector<CellFormat> formats; ///< by a cell's style
    DateSystem dates = DateSystem::From1900;
    bool awaitsCalculation = false; ///< it asks whoever opens it to work out the formulas
};

/// The whole number that the text spells, if it does.
std::optional<std::size_t> wholeNumberIn(std::string_view text);

} // namespace indt
