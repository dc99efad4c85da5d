#include "reading/source/text_source.h"

#include "base/error.h"
#include "base/text.h"

#include <QMimeDatabase>
#include <QStringDecoder>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <utility>

namespace indt {
namespace {

constexpr std::size_t chunkBytes = std::size_t{1} << 16U;

using namespace std::string_view_literals;

/// Tables in formats that are not read, by how they begin, each with a way on.
constexpr auto otherTables = std::to_array<std::pair<std::string_view, const char*>>({
    {"$FL2", "an SPSS file. Save it as CSV, with File > Export in SPSS"},
    {"$FL3", "an SPSS file. Save it as CSV, with File > Export in SPSS"},
    {"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60"sv, "a SAS data set. Save it as CSV, with PROC EXPORT"},
    {"X\n\0"sv, "a file of R's saveRDS. Load it in R, and save it with write.csv"},
    {"RDX", "a file of R's save. Load it in R, and save its table with write.csv"},
    {"\x93NUMPY", "a NumPy array. Load it in Python, and save it with numpy.savetxt"},
    {"\xd0\xcf\x11\xe0",
     "an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV"},
});

/// A table that pandas reads, and so indt's Python package takes.
struct PandasTable {
    std::string_view start;
    const char* kind;
    const char* reader;
};

constexpr auto pandasTables = std::to_array<PandasTable>({
    {"PAR1", "a Parquet file", "read_parquet"},
    {"ARROW1", "a Feather file", "read_feather"},
    {"<stata_dta>", "a Stata file", "read_stata"},
    {"\x71\x01\x01\0"sv, "a Stata file", "read_stata"}, // Stata 8 to 12, in either order of bytes
    {"\x71\x02\x01\0"sv, "a Stata file", "read_stata"},
    {"\x72\x01\x01\0"sv, "a Stata file", "read_stata"},
    {"\x72\x02\x01\0"sv, "a Stata file", "read_stata"},
    {"\x73\x01\x01\0"sv, "a Stata file", "read_stata"},
    {"\x73\x02\x01\0"sv, "a Stata file", "read_stata"},
    {"\x80\x02", "a Python pickle", "read_pickle"},
    {"\x80\x03", "a Python pickle", "read_pickle"},
    {"\x80\x04\x95", "a Python pickle", "read_pickle"},
    {"\x80\x05\x95", "a Python pickle", "read_pickle"},
});

/// In quotes, as Python reads it.
std::string pythonText(const std::string& text) {
    std::ostringstream literal;
    literal << std::quoted(singleLine(text));
    return literal.str();
}

Error refusalOf(const PandasTable& table, const std::string& path) {
    return {{path},
            std::string("this is ") + table.kind +
                ". Save it as CSV, or use it in Python, with your target in place of \"y\":\n"
                "    import indt, pandas; X = pandas." +
                table.reader + "(" + pythonText(path) +
                "); y = X.pop(\"y\")\n"
                "    indt.show(indt.ForestClassifier().fit(X, y))  # or ForestRegressor, for a number"};
}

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
    const QByteArray first = firstBytes(bytes_, 4096);
    for (const PandasTable& table : pandasTables)
        if (first.startsWith(QByteArrayView(table.start.data(), std::ssize(table.start))))
            throw refusalOf(table, bytes_.name());
    for (const auto& [start, kind] : otherTables)
        if (first.startsWith(QByteArrayView(start.data(), std::ssize(start))))
            throw Error({bytes_.name()}, std::string("this is ") + kind + ".");
    const QMimeType type = QMimeDatabase().mimeTypeForData(first);
    if (type.isDefault() || type.inherits("text/plain"))
        throw Error({bytes_.name(), line}, fault_);
    throw Error({bytes_.name()}, "this is not text, but of the type " + inQuotes(type.comment().toStdString()) +
                                     ". Unpack an archive, and save any other table as CSV. If it is "
                                     "text after all, give its {encoding}."_message);
}

} // namespace indt
