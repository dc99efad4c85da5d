#include "window/export_dialog.h"

#include "look/file_dialogs.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>

namespace indt::ui {
namespace {

bool needsNetworks(Format format) {
    return format == Format::Weights || format == Format::History;
}

} // namespace

ExportDialog::ExportDialog(QWidget* parent, Document& document, std::size_t tree, std::function<Picture()> shownPicture)
    : QDialog(parent), document_(document), run_(document.run()), tree_(tree), shownPicture_(std::move(shownPicture)) {
    setObjectName("exportDialog");
    setWindowTitle("Export");
    setAttribute(Qt::WA_DeleteOnClose);
    for (const FormatInfo& info : formats)
        if (run_.fit || !needsNetworks(info.format))
            format_->addItem(info.description, static_cast<int>(info.format));
    format_->setMaxVisibleItems(formats.size());
    if (run_.fit)
        side_->addItem("Reconstructed");
    side_->setCurrentIndex(static_cast<int>(run_.defaultSide()));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makeButton({"chooseFile", "Export…", "Choose the file to write."}, Emphasis::Primary),
                       QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow("&Format", format_);
    form->addRow("&Model", side_);
    form->addRow("&Extent", extent_);
    form->addRow(buttons);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

Format ExportDialog::format() const {
    return static_cast<Format>(format_->currentData().toInt());
}

void ExportDialog::refresh() {
    const bool picture = isPicture(format());
    side_->setEnabled(!picture && !needsNetworks(format()));
    extent_->setItemText(0, picture ? "The pair on screen, with all its branches" : "The whole forest");
    extent_->setItemText(1, picture ? "The pair on screen, with the branches that are open"
                                    : "Only tree " + QString::number(tree_ + 1));
}

void ExportDialog::chooseFile() {
    const bool part = extent_->currentIndex() == 1;
    const ExportOptions options{format(), static_cast<Side>(side_->currentIndex()),
                                part ? std::optional(tree_) : std::nullopt};
    Picture picture = shownPicture_();
    if (!part)
        picture.open.reset();
    const QString name = QFileInfo(document_.path()).completeBaseName() +
                         (isPicture(options.format) ? "-trees" : QString("-") + infoOf(options.format).name);
    accept();
    askToSave(parentWidget(), "Export", name, {options.format},
              [&document = document_, run = run_, options, picture](const QString& path, Format) {
                  document.write(path, [=](const std::string& file) {
                      if (isPicture(options.format) && picture.pair)
                          savePicture(picture, options.format, file);
                      else
                          exportToFile(run, options, file);
                  });
              });
}

} // namespace indt::ui
