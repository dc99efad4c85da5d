#include "cli/off_screen.h"
#include "cli/reports.h"
#include "diagram/picture.h"
#include "formats/run_file.h"

namespace indt::cli {

void exportRun(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const Run run = openRun(arguments.run, arguments.settings.threads, console.control());
    std::optional<OffScreen> application;
    if (isPicture(arguments.exporting.format))
        application.emplace();
    ExportOptions options = arguments.exporting;
    options.threads = arguments.settings.threads;
    console.note(ui::exportToFile(run, options, arguments.output, console.control()));
}

} // namespace indt::cli
