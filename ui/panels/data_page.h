#pragma once

#include "state/table_models.h"

#include <QWidget>

namespace indt::ui {

/// The reading options, the columns and a live preview.
class DataPage : public QWidget {
public:
    explicit DataPage(Document& document);

private:
    ColumnsModel columns_;
    PreviewModel preview_;
};

} // namespace indt::ui
