#include "window/application.h"

#include "window/main_window.h"
#include "workflow/importing.h"

#include <QApplication>

namespace indt::ui {

int runWindow(char* programName, const std::string& file) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw isModelFile(file)
            ? modelWithoutData(file)
            : Error("There is no display to open the window on. The commands need none: see indt --help.");
    int count = 1;
    std::array<char*, 2> arguments{programName, nullptr};
    const QApplication application(count, arguments.data());
    QApplication::setOrganizationName("indt");
    QApplication::setApplicationName("indt");
    QApplication::setDesktopFileName("indt");
    QApplication::setStyle("Fusion");
    MainWindow window;
    window.show();
    if (!file.empty())
        window.openFile(file);
    return QApplication::exec();
}

} // namespace indt::ui
