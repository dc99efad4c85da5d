#include "window/export_dialog.h"

#include "base/text.h"
#include "diagram/report_pages.h"
#include "look/file_dialogs.h"

#include <QFileInfo>
#include <QFormLayout>

namespace indt::ui {
namespace {

bool needsNetworks(Format format) {
    return holdsNetworks(format) || format == Format::History;
}

} // namespace

ExportDialog::ExportDialog(QWidget* parent, Document& document, ExportSubject subject)
    : QDialog(parent), document_(document), subject_(std::move(subject)) {
    setObjectName("exportDialog");
    setWindowTitle("Export");
    setAttribute(Qt::WA_DeleteOnClose);
    for (const FormatInfo& info : formats) {
        const Run& run = subject_.models.front().run;
        const bool possible =
            info.format == Format::Report ? isSmallTree(run.forest->origin) : run.fit || !needsNetworks(info.format);
        if (possible && info.format != Format::Networks) // which is another name for weights
            format_->addItem(info.description, static_cast<int>(info.format));
    }
    format_->setCurrentIndex(format_->findData(static_cast<int>(subject_.format)));
    format_->setMaxVisibleItems(formats.size());
    for (const ExportSubject::Model& model : subject_.models)
        model_->addItem(model.title);
    model_->setCurrentIndex(static_cast<int>(subject_.chosen));

    QDialogButtonBox* buttons = makeFileButtons(this, "Export…");
    auto* form = new QFormLayout(this);
    form->addRow("&Format", format_);
    form->addRow("&Model", model_);
    form->addRow("&Extent", extent_);
    form->addRow("Width", holding(inRow({forPaper_, width_, nullptr})));
    form->addRow("S&QL table", table_);
    form->addRow(buttons);
    width_->setEnabled(false);
    connect(forPaper_, &QCheckBox::toggled, width_, &QWidget::setEnabled);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    refresh();
}

Format ExportDialog::format() const {
    return static_cast<Format>(format_->currentData().toInt());
}

void ExportDialog::refresh() {
    const bool picture = isPicture(format());
    model_->setEnabled(!picture && !needsNetworks(format()));
    forPaper_->setEnabled(picture);
    forPaper_->setChecked(usualWidthOf(format()) > 0);
    const bool oneTree = subject_.models.front().run.forest->trees.size() == 1;
    const char* whole = oneTree ? "The tree on screen" : "The whole forest";
    const bool sql = format() == Format::Sql;
    table_->setEnabled(sql);
    extent_->setEnabled(picture || (!oneTree && !sql && format() != Format::Model));
    if (!extent_->isEnabled())
        extent_->setCurrentIndex(oneTree || format() == Format::Model ? 0 : 1);
    extent_->setItemText(0, picture ? "The diagram, with all the branches that fit" : whole);
    extent_->setItemText(1, picture ? "The diagram, with the branches that are open"
                                    : "Only tree " + QString::number(subject_.tree + 1));
}

void ExportDialog::chooseFile() {
    const bool part = extent_->currentIndex() == 1;
    const ExportSubject::Model& model = subject_.models[model_->currentIndex()];
    const ExportOptions options{format(), model.side, part ? std::optional(subject_.tree) : std::nullopt,
                                forPaper_->isChecked() ? width_->value() : 0,
                                table_->text().trimmed().isEmpty() ? ExportOptions().table
                                                                   : table_->text().trimmed().toStdString()};
    Picture picture = subject_.picture();
    for (Picture::Part& shownPart : picture.parts)
        if (!part)
            shownPart.open.reset();
    const QString name = QFileInfo(document_.path()).completeBaseName() +
                         (isPicture(options.format) ? "-trees" : QString("-") + infoOf(options.format).name);
    accept();
    askToSave(
        parentWidget(), "Export", name, {infoOf(options.format).extension},
        [&document = document_, run = model.run, options, picture](const QString& path, std::size_t) {
            const auto notes = std::make_shared<std::vector<std::string>>();
            const auto write = [=](const std::string& file) {
                if (isPicture(options.format)) // whose pair may not have reached the screen yet
                    *notes = savePicture(picture.parts.front().pair ? picture : pictureOf(run, options), options, file);
                else if (options.format == Format::Report)
                    *notes = saveReport(treeReportOf(run, options), file);
                else
                    *notes = saveExport(run, options, file);
            };
            document.write(path, write, [notes, &document] { emit document.remarked(shown(joined(*notes, " "))); });
        });
}

} // namespace indt::ui
