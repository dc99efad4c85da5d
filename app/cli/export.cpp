#include "cli/reports.h"
#include "diagram/picture.h"
#include "formats/run_file.h"

#include <QGuiApplication>
#include <QLoggingCategory>

namespace indt::cli {

void exportRun(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const Run run = openRun(arguments.run, arguments.settings.threads, console.control());
    // Pictures need fonts, and so a GUI application, but no display.
    std::array<std::string, 3> words{"indt", "-platform", "offscreen"};
    std::array<char*, 4> argv{words[0].data(), words[1].data(), words[2].data(), nullptr};
    int argc = words.size();
    std::optional<QGuiApplication> application;
    if (isPicture(arguments.exporting.format)) {
        QLoggingCategory::setFilterRules("default.warning=false"); // Qt's remarks on a missing desktop session
        application.emplace(argc, argv.data());
    }
    ExportOptions options = arguments.exporting;
    options.threads = arguments.settings.threads;
    console.note(ui::exportToFile(run, options, arguments.output, console.control()));
}

} // namespace indt::cli
