#include "window/import_dialog.h"

#include "look/widgets.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "panels/steps.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace indt::ui {

ImportDialog::ImportDialog(QWidget* parent, Document& document) : QDialog(parent) {
    setObjectName("importDialog");
    auto* refusal = new Notice("importRefusal", Role::Failure);
    QLabel* hint = makeParagraph("importHint", Role::Hint);
    hint->setText(
        "A model's file does not say all about the data that it saw. Fill in what was otherwise in training.");
    auto* form = new SettingsForm(document);
    form->add("model-missing");
    form->add("model-classes");
    form->add("model-columns");
    form->add("model-rounds");
    form->add("trust-model");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    named(buttons->button(QDialogButtonBox::Cancel), {"cancelImport", "Cancel", "Close this without importing."});
    QPushButton* again =
        makeButton({"importAgain", "Import", "Import the model with these options."}, Emphasis::Primary);
    buttons->addButton(again, QDialogButtonBox::AcceptRole);
    again->setDefault(true);

    QVBoxLayout* column = inColumn({refusal, hint, form, nullptr, buttons});
    column->setContentsMargins(12, 12, 12, 12);
    column->setSpacing(8);
    setLayout(column);
    setMinimumWidth(fontMetrics().averageCharWidth() * 80);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(this, &QDialog::accepted, &document, &Document::importAgain);
    connect(this, &QDialog::finished, refusal, &QWidget::hide);
    connect(&document, &Document::opened, this, &QDialog::reject);
    connect(&document, &Document::importRefused, this, [this, refusal](const QString& reason) {
        refusal->setText(reason);
        resize(width(), layout()->heightForWidth(std::max(width(), minimumWidth())));
        show();
    });
    const auto refresh = [this, again, &document] {
        setWindowTitle("Import " + QFileInfo(QString::fromStdString(document.modelPath())).fileName());
        again->setEnabled(obstacleToTraining(document).isEmpty() && !document.modelPath().empty());
    };
    document.onAnyChange(this, refresh);
}

} // namespace indt::ui
