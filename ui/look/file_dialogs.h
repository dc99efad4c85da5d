#pragma once

#include "formats/export.h"

#include <QWidget>

namespace indt::ui {

// These return at once, and call `then` if a file is chosen. They start in the folder that was last used.

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const std::function<void(const QString&)>& then);
void askToSaveRun(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(const QString&)>& then);
/// `name` has no extension: it gets the format's.
void askToSave(QWidget* parent, const QString& title, const QString& name, const std::vector<Format>& offered,
               const std::function<void(const QString&, Format)>& then);

} // namespace indt::ui
