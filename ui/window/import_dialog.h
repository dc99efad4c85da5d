#pragma once

#include "state/document.h"

#include <QDialog>

namespace indt::ui {

/// What a model's file does not say of its data. It opens when an import is refused, and leaves the window usable, so
/// that the target can be changed beside it.
class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Document& document);
};

} // namespace indt::ui
