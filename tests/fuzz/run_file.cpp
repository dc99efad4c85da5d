#include "formats/run_file.h"
#include "formats/export.h"
#include "workflow/overview.h"

// The checksum is skipped: it would turn away nearly every input before the checks that matter here.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace indt;
    try {
        const Run run = runOf(readSafetensors({bytes, size}), 1);
        overviewOf(lastMoment(run), RowScope::All);
        detailsOf(std::make_shared<const TreePair>(measured(reconstructionPair(lastMoment(run), 0), RowScope::All)), 1);
        for (const Format format : {Format::Rules, Format::Python, Format::Networks, Format::History})
            exportBytes(run, {format});
    } catch (const Error&) { // a refusal is a right answer
    }
    return 0;
}
