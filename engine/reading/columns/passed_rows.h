#pragma once

#include "data/reading_options.h"

namespace indt {

struct Record;

/// The rows of a file that are not data.
class PassedRows {
public:
    enum class Reason { Title, Comment, Units, Repeat, Total, Footer, Empty };

    void add(Reason reason, const Record& row, Delimiter delimiter);
    /// A sentence for each run of lines, in the file's order, and one for those that are too many to list.
    std::vector<std::string> notes(std::string_view consequence = {}) const;

private:
    struct Run {
        Reason reason;
        std::size_t firstLine;
        std::size_t lastLine;
        std::string text; ///< of its first line
    };

    std::vector<Run> runs_;
    std::size_t unlisted_ = 0;
};

} // namespace indt
