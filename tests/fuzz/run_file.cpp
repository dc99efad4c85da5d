#include "formats/run_file.h"
#include "formats/export.h"
#include "formats/notebook_tensors.h"
#include "views/overview.h"
#include "workflow/sweep_report.h"

// The checksum is skipped: it would turn away nearly every input before the checks that matter here.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace indt;
    try {
        const Tensors file = readSafetensors(std::string_view(bytes, size));
        const Run run = runOf(file, 1);
        const Notebook notebook = getNotebook(file, run);
        tableOf(notebook.experiments, usualFiguresOf({}), Deviations::Beside);
        if (notebook.sweep)
            reportOf(*notebook.sweep);
        overviewOf(lastMoment(run), RowScope::All);
        detailsOf(std::make_shared<const TreePair>(measured(reconstructionPair(lastMoment(run), 0), RowScope::All)), 1);
        for (const Format format : {Format::Rules, Format::Python, Format::Networks, Format::History})
            exportBytes(run, {format});
    } catch (const Error&) { // a refusal is a right answer
    }
    return 0;
}
