#include "reading/source/data_file.h"

#include "data/limits.h"

#include <QFile>

namespace indt {

InputFile openDataFile(const std::string& path) {
    if (path.starts_with(builtInFolder))
        if (QFile sample(QString::fromStdString(path)); sample.open(QIODevice::ReadOnly))
            return InputFile::holding(sample.readAll().toStdString(), path);
    return {path, limits::fileBytes};
}

} // namespace indt
