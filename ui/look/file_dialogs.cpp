#include "look/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace indt::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QStringList& filters,
                        const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [then](const QString& path) {
        QSettings().setValue("folder", QFileInfo(path).absolutePath());
        then(path);
    });
    return dialog;
}

void openForSaving(QFileDialog& dialog, const QString& name, const QString& extension) {
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(name + "." + extension);
    dialog.open();
}

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const std::function<void(const QString&)>& then) {
    QFileDialog* dialog = makeDialog(parent, title, filters + QStringList{"All files (*)"}, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToSaveRun(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(const QString&)>& then) {
    openForSaving(*makeDialog(parent, title, {"Runs (*.indt)"}, then), name, "indt");
}

void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& extensions,
               const std::function<void(const QString&, std::size_t)>& then) {
    QStringList filters;
    for (const QString& extension : extensions)
        filters << extension.toUpper() + " files (*." + extension + ")";
    QFileDialog* dialog = makeDialog(parent, title, filters, [=](const QString& path) {
        then(path, std::max<qsizetype>(extensions.indexOf(QFileInfo(path).suffix().toLower()), 0));
    });
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& filter) {
        dialog->setDefaultSuffix(extensions.value(filters.indexOf(filter)));
    });
    openForSaving(*dialog, name, extensions.front());
}

} // namespace indt::ui
