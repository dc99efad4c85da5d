#pragma once

#include "diagram/picture.h"
#include "panels/saving_links.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>

namespace indt::ui {

/// What is on screen, to be exported.
struct ExportSubject {
    struct Model {
        QString title;
        Run run;
        Side side = Original;
    };

    std::vector<Model> models;
    std::size_t chosen = 0;
    std::size_t tree = 0;
    std::function<Picture()> picture;
    Format format = Format::Json; ///< that is offered first
};

/// Every format in one place. It exports the runs as they were when the dialog opened, and the pair that is on screen.
class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, Document& document, ExportSubject subject);

private:
    Format format() const;
    void refresh();
    void chooseFile();

    Document& document_;
    ExportSubject subject_;
    QComboBox* format_ = makeCombo({"format", "Format", "What to write."}, {});
    QComboBox* model_ = makeCombo({"model", "Model", "Whose trees to write."}, {});
    QComboBox* extent_ = makeCombo({"extent", "Extent", "How much to write."}, {"", ""});
    QCheckBox* forPaper_ =
        named(new QCheckBox("For print, at"),
              {"forPaper", "For print",
               "Arrange the trees to be read at this width. Otherwise the picture is as large as they are on screen."});
    QDoubleSpinBox* width_ = makeWidthSpin();
    QLineEdit* table_ = named(new QLineEdit("data"), {"table-name", "Table", "The table that the SQL selects from."});
};

} // namespace indt::ui
