#include "cli/off_screen.h"
#include "cli/reports.h"
#include "diagram/picture.h"
#include "diagram/report_pages.h"
#include "formats/run_file.h"

namespace indt::cli {

void exportRun(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const Run run = openModel(arguments.run, arguments.settings.threads, console.control());
    const ExportOptions& options = arguments.exporting;
    if (run.forest->summary && (options.format == Format::Report || isPicture(options.format)))
        throw DataLacking(arguments.run);
    if (options.format == Format::Report) {
        const TreeReport report = treeReportOf(run, options, arguments.settings.threads, console.control());
        const OffScreen application;
        console.note(ui::saveReport(report, arguments.output));
        return;
    }
    if (!isPicture(options.format)) {
        console.note(saveExport(run, options, arguments.output));
        return;
    }
    const OffScreen application;
    console.note(ui::savePicture(ui::pictureOf(run, options), options, arguments.output));
}

} // namespace indt::cli
