#pragma once

#include "diagram/picture.h"
#include "look/widgets.h"
#include "state/document.h"

#include <QDialog>

namespace indt::ui {

/// Every format in one place. It exports the run as it was when the dialog opened, and the pair that is on screen.
class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, Document& document, std::size_t tree, std::function<Picture()> shownPicture);

private:
    Format format() const;
    void refresh();
    void chooseFile();

    Document& document_;
    Run run_;
    std::size_t tree_;
    std::function<Picture()> shownPicture_;
    QComboBox* format_ = makeCombo({"format", "Format", "What to write."}, {});
    QComboBox* side_ =
        makeCombo({"model", "Model", "The trees that were grown, or those decoded from the networks."}, {"Original"});
    QComboBox* extent_ = makeCombo({"extent", "Extent", "How much to write."}, {"", ""});
};

} // namespace indt::ui
