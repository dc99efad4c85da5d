#pragma once

#include "reading/layout/header_detection.h"
#include "reading/layout/row_source.h"

namespace indt {

/// What the head of a file shows of its table, by which other rows are judged.
struct TableShape {
    std::string file;
    Delimiter delimiter = Delimiter::Comma;
    CellReader cells;
    std::size_t width = 0;
    std::size_t firstDataLine = 1;
    std::size_t usualLength = 0; ///< of a row, with any trailing separators
    bool emptyRowsAreData = false;
    std::vector<HeadRow> top;              ///< the header and the units
    std::vector<std::size_t> valueColumns; ///< those that mostly hold numbers or dates
    bool marksAreData = false;             ///< the first column has values such as "# 1"
    bool sentencesAreData = false;         ///< the first column has values that read as a footer does

    void learnFrom(std::span<const HeadRow> dataRows);
};

/// Parts the rows of data from comments, repeated headers and footers. A row that might be data is treated as data,
/// and so is either used or refused, but never dropped.
class RowScreen {
public:
    RowScreen(const TableShape& shape, const RowHandler& handler, PassedRows& passed)
        : shape_(shape), handler_(handler), passed_(passed) {}

    void take(const Record& row);
    /// Call it at the end of the file.
    void passFooter();

private:
    /// What a row has in the columns of numbers or dates.
    struct Fit {
        std::size_t values = 0;
        std::size_t words = 0;
    };

    void takeEmptyRows(std::size_t firstLine, std::size_t lastLine);
    std::size_t lengthOf(const Record& row) const;
    Fit fitOf(const Record& row) const;
    bool startsWithValues() const { return !shape_.valueColumns.empty() && shape_.valueColumns.front() == 0; }
    bool repeatsTop(const Record& row) const;
    bool isComment(const Record& row) const;
    bool mayBeFooter(const Record& row, bool setApart) const;
    void handOver(const Record& row) const;
    void handOverWaiting();

    const TableShape& shape_;
    const RowHandler& handler_;
    PassedRows& passed_;
    std::vector<HeadRow> waiting_; ///< a footer, unless data follows
    std::size_t nextLine_ = 0;
    bool afterEmptyRow_ = false;
};

} // namespace indt
