#pragma once

#include <QWidget>

#include <functional>

namespace indt::ui {

inline constexpr const char* dataFilter = "Data (*.csv *.xlsx *.tsv *.txt *.data *.dat *.arff *.gz)";

// These return at once, and call `then` if a file is chosen. They start in the folder that was last used.

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const std::function<void(const QString&)>& then);
void askToSaveRun(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(const QString&)>& then);
/// `name` has no extension. `then` is told which of those on offer the file has.
void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& extensions,
               const std::function<void(const QString&, std::size_t)>& then);

} // namespace indt::ui
