#include "reading/source/records.h"

#include <algorithm>

namespace indt {

void readRecords(const DataSource& source, Delimiter delimiter, const RecordHandler& handler,
                 const JobControl& control) {
    TextSource text(source);
    const TextPieces next = [&](std::size_t line) {
        const std::span<char> chunk = text.next(control);
        if (chunk.empty())
            text.requireWhole(line);
        if (delimiter == Delimiter::Blanks)
            std::ranges::replace(chunk, '\t', ' ');
        return std::string_view(chunk.data(), chunk.size());
    };
    splitRecords(source.name(), next, delimiter, handler);
}

} // namespace indt
