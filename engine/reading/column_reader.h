#pragma once

#include "reading/columns/table.h"
#include "reading/layout/row_source.h"

namespace indt {

/// Turns a file into typed columns, for training and for prediction alike.
/// The file goes through a `ByteSource`, a `TextSource` and a `RowSource` on its way here. Prediction only adds a
/// `ColumnRule` for each column. What shows only at the end of a file, such as a total, costs a second pass.
class ColumnReader {
public:
    /// Works out the layout. Throws if the text is no table.
    ColumnReader(const InputFile& file, const ReadingOptions& options, const LayoutHints& hints,
                 const JobControl& control);

    /// The table so far, without columns.
    const Table& outline() const { return outline_; }
    /// From now on a table has its cells' texts too.
    void keepTexts() { outline_.texts.emplace(outline_.layout.names); }
    /// Takes a rule for each of the outline's columns. The columns have no roles yet.
    Table read(std::span<const ColumnRule> rules, const JobControl& control) const;

private:
    struct Attempt;

    bool mayHoldTotals() const { return outline_.layout.format != FileFormat::Arff; }
    void readColumns(Attempt& attempt, std::span<const ColumnRule> rules, const JobControl& control) const;

    ByteSource bytes_;
    std::unique_ptr<RowSource> rows_;
    LayoutHints hints_;
    Table outline_;
};

} // namespace indt
