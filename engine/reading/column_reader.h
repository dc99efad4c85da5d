#pragma once

#include "reading/column_builder.h"

namespace indt {

/// Turns a file into typed columns, for training and for prediction alike.
class ColumnReader {
public:
    /// Works out the layout. Throws if the text is no table.
    ColumnReader(QIODevice& device, const std::string& name, const ReadingOptions& options,
                 const LayoutHints& hints = {});

    /// The table so far, without columns.
    const Table& outline() const { return outline_; }
    /// Takes a rule for each of the outline's columns. The columns have no roles yet.
    Table read(std::vector<ColumnRule> rules, const JobControl& control);

private:
    DataSource source_;
    Table outline_;
};

} // namespace indt
