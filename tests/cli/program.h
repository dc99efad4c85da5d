#pragma once

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

// The real program, run in the scratch folder without a display.
namespace indt::test {

struct Outcome {
    int status;
    QString output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
};

void start(QProcess& process, const QString& line);
Outcome run(const QString& line);
/// A bash script that ends at its first failure, with `indt` on its path.
Outcome shell(const QString& script);

/// What the script prints, or why it failed.
QString printed(const QString& script);

} // namespace indt::test
