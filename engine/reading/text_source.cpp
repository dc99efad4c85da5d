#include "reading/text_source.h"

#include "base/error.h"
#include "base/text.h"

#include <QIODevice>

#include <array>

namespace indt {
namespace {

constexpr qint64 chunkBytes = 1 << 17;

void refuseKnownBinary(const QByteArray& head, const std::string& file) {
    constexpr std::array<std::pair<const char*, const char*>, 8> signatures{{
        {"PK\x03\x04", "a workbook (xlsx, ods) or a zip archive"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook (xls)"},
        {"\x1f\x8b", "a gzip archive"},
        {"%PDF-", "a PDF document"},
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"PAR1\x15", "a Parquet file"},
        {"SQLite format 3", "an SQLite database"},
    }};
    for (const auto& [signature, kind] : signatures)
        if (head.startsWith(signature))
            throw Error({file}, std::string("this is ") + kind + ", not text. Save or unpack the table as CSV.");
}

} // namespace

TextSource::TextSource(QIODevice& device, const std::string& file, const std::string& encoding)
    : device_(device), file_(file) {
    device.seek(0);
    const QByteArray head = device.peek(4096);
    refuseKnownBinary(head, file);
    const auto marked = QStringConverter::encodingForData(head);
    if (!marked && encoding.empty() && head.contains('\0'))
        throw Error({file}, "this is a binary file, not text. Save the table as CSV or, if it is UTF-16 without a "
                            "byte-order mark, give --encoding UTF-16LE.");
    decoder_ = marked ? QStringDecoder(*marked) : QStringDecoder(encoding.empty() ? "UTF-8" : encoding.c_str());
    if (!decoder_.isValid())
        throw UsageError("--encoding " + inQuotes(encoding) + " is not known. Try UTF-8, windows-1252 or UTF-16LE.");
}

bool TextSource::next(QByteArray& chunk) {
    if (ended_)
        return false;
    QByteArray bytes = device_.read(chunkBytes);
    ended_ = device_.atEnd();
    if (bytes.isEmpty() && !ended_)
        throw Error({file_}, "cannot be read (" + device_.errorString().toStdString() + ").");
    if (ended_) // a line end flushes out a last character that was cut short
        bytes += QByteArray(QStringEncoder(decoder_.name()).encode(u"\n"));
    QString text = decoder_.decode(bytes);
    if (decoder_.hasError()) {
        text.truncate(text.indexOf(QChar::ReplacementCharacter));
        ended_ = undecodable_ = true;
    }
    chunk = encoder_.encode(text);
    return true;
}

double TextSource::fractionRead() const {
    return static_cast<double>(device_.pos()) / static_cast<double>(std::max<qint64>(device_.size(), 1));
}

} // namespace indt
