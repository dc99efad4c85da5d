#include "formats/export.h"
#include "reading/columns/table_notes.h"
#include "reading/table_reader.h"
#include "workflow/file_query.h"
#include "workflow/scoring.h"
#include "workflow/training.h"

#include <sys/mman.h>
#include <unistd.h>

// The bytes are read to train on, and then as rows to predict.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace indt;
    static const int file = memfd_create("fuzz", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, bytes, size, 0) != static_cast<ssize_t>(size))
        std::abort();
    const std::string path = "/proc/self/fd/" + std::to_string(file);
    try {
        const Table table = readTable(path, {.encoding = size % 16 == 1 ? "gb18030" : ""});
        notesOn(table);
        const auto data = std::make_shared<const Dataset>(makeDataset(table));
        const Run run = trainForest(data, {.trees = 1, .depth = 3, .pca = size % 4 == 0}, 1);
        for (const Format format : {Format::Rules, Format::Python})
            exportBytes(run, {format});
        const Query query = readQuery(run, path, {}, {.target = true, .texts = true});
        const Answers answers = answer(query, run.forest->trees, Probabilities::With, 1);
        answersCsv(query, answers);
        scoreAnswers(query, answers);
    } catch (const Error&) { // a refusal is a right answer
    }
    return 0;
}
