#include "reading/source/text_source.h"

#include "base/error.h"
#include "base/text.h"

#include <QMimeDatabase>
#include <QStringDecoder>

#include <algorithm>
#include <utility>

namespace indt {
namespace {

constexpr std::size_t chunkBytes = std::size_t{1} << 16U;

QByteArray firstBytes(ByteSource& bytes, qsizetype count) {
    QByteArray first(count, '\0');
    bytes.rewind();
    first.truncate(static_cast<qsizetype>(bytes.read({first.data(), static_cast<std::size_t>(count)})));
    bytes.rewind();
    return first;
}

std::string markedEncoding(ByteSource& bytes) {
    return QStringConverter::nameForEncoding(
        QStringConverter::encodingForData(firstBytes(bytes, 4)).value_or(QStringConverter::Utf8));
}

/// Qt knows more spellings of a name than iconv does, such as latin-1.
iconv_t openConverter(const std::string& encoding) {
    const QStringDecoder named(encoding.c_str());
    for (const char* name : {encoding.c_str(), named.name()}) {
        if (name == nullptr)
            continue;
        if (iconv_t converter = iconv_open("UTF-8", name); reinterpret_cast<std::intptr_t>(converter) != -1)
            return converter;
    }
    throw UsageError("{encoding} "_message + inQuotes(encoding) +
                     " is not known. Try UTF-8, windows-1252 or UTF-16LE.");
}

} // namespace

TextSource::TextSource(const DataSource& source)
    : bytes_(source.bytes), encoding_(source.encoding.empty() ? markedEncoding(bytes_) : source.encoding),
      converter_(openConverter(encoding_)), input_(std::min<std::uint64_t>(chunkBytes, bytes_.size() + 16)),
      output_(4 * input_.size()) {
    bytes_.rewind();
}

std::span<char> TextSource::next(const JobControl& control) {
    std::span<char> text;
    while (text.empty() && !ended_) {
        control.throwIfStopped();
        control.report("Reading", bytes_.fractionRead());
        text = convert();
        if (std::exchange(atStart_, false) && std::string_view(text.data(), text.size()).starts_with(byteOrderMark))
            text = text.subspan(byteOrderMark.size());
    }
    return text;
}

std::span<char> TextSource::convert() {
    waiting_ += bytes_.read(std::span(input_).subspan(waiting_));
    const bool last = waiting_ < input_.size();
    char* in = input_.data();
    char* out = output_.data();
    std::size_t room = output_.size();
    ended_ = waiting_ == 0; // one more call, without input, gives what the converter has held back
    const bool stopped =
        iconv(converter_, ended_ ? nullptr : &in, &waiting_, &out, &room) == static_cast<std::size_t>(-1);
    if (stopped && (errno == EILSEQ || (errno == EINVAL && last)))
        fault_ = "these bytes are not valid " + encoding_ +
                 ". Name the file's encoding with {encoding}, for example windows-1252."_message;
    std::copy_n(in, in == input_.data() ? 0 : waiting_, input_.data());

    const std::string_view text(output_.data(), output_.size() - room);
    const std::size_t nul = text.find('\0');
    if (nul != std::string_view::npos)
        fault_ = "there is a NUL character, which text does not have. Remove it or, if the file is UTF-16 without a "
                 "byte-order mark, give {encoding UTF-16LE}."_message;
    ended_ |= !fault_.empty();
    return {output_.data(), std::min(nul, text.size())};
}

void TextSource::requireWhole(std::size_t line) const {
    if (fault_.empty())
        return;
    const QMimeType type = QMimeDatabase().mimeTypeForData(firstBytes(bytes_, 4096));
    if (type.isDefault() || type.inherits("text/plain"))
        throw Error({bytes_.name(), line}, fault_);
    throw Error({bytes_.name()}, "this is not text, but of the type " + inQuotes(type.comment().toStdString()) +
                                     ". Unpack an archive, and save a workbook or a database's table as CSV. If it is "
                                     "text after all, give its {encoding}."_message);
}

} // namespace indt
