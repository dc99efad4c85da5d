#pragma once

#include "reading/columns/layout.h"
#include "reading/columns/passed_rows.h"
#include "reading/source/records.h"

namespace indt {

using RowHandler = std::function<void(const Record&)>;

/// A file of any format as rows of text.
class RowSource {
public:
    virtual ~RowSource() = default;

    virtual const Layout& layout() const = 0;
    /// Hands over the data rows, each with exactly one cell per column, and adds the others to `passed`.
    virtual void read(const RowHandler& handler, PassedRows& passed, const JobControl& control) const = 0;
};

/// Works out what the options leave open, and throws where the file is ambiguous.
std::unique_ptr<RowSource> openDelimited(const DataSource& source, const ReadingOptions& options,
                                         const LayoutHints& hints);

/// Null unless the text begins as ARFF does.
std::unique_ptr<RowSource> openArff(const DataSource& source);

} // namespace indt
