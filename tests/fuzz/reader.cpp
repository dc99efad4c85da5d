#include "reading/table_reader.h"
#include "workflow/training.h"

#include <QBuffer>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace indt;
    QBuffer buffer;
    buffer.setData(bytes, static_cast<int>(size));
    buffer.open(QIODevice::ReadOnly);
    try {
        const auto data = std::make_shared<const Dataset>(makeDataset(readTable(buffer, "fuzz", {})));
        trainForest(data, {.trees = 1, .depth = 3, .pca = size % 4 == 0}, 1);
    } catch (const Error&) { // a refusal is a right answer
    }
    return 0;
}
