#pragma once

#include "state/job_choice.h"

#include <QWidget>

class QListWidget;

namespace indt::ui {

/// The latest first. Samples are not among them.
QStringList recentFiles();
void rememberFile(const QString& path);

/// What the window shows while no file is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(JobChoice& choice);

signals:
    void openRequested();
    void fileChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSamples();

    QListWidget* recent_;
    QWidget* recentHeading_;
};

} // namespace indt::ui
