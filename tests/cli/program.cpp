#include "cli/program.h"

#include "support/fixtures.h"

#include <QFileInfo>

namespace indt::test {
namespace {

void launch(QProcess& process, const QStringList& words) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("PATH", QFileInfo(INDT_PROGRAM).path() + ":" + environment.value("PATH"));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratchFile("").c_str());
    process.start(words[0] == "indt" ? INDT_PROGRAM : words[0], words.mid(1));
}

Outcome outcomeOf(const QStringList& words) {
    QProcess process;
    launch(process, words);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

void start(QProcess& process, const QString& line) {
    launch(process, QProcess::splitCommand(line));
}

Outcome run(const QString& line) {
    return outcomeOf(QProcess::splitCommand(line));
}

Outcome shell(const QString& script) {
    return outcomeOf({"bash", "-e", "-o", "pipefail", "-c", script});
}

QString printed(const QString& script) {
    const Outcome outcome = shell(script);
    return outcome.status == 0 ? outcome.output : "status " + QString::number(outcome.status) + ": " + outcome.errors;
}

} // namespace indt::test
