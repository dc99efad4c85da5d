#include "reading/workbook/text_pool.h"

#include "base/text.h"

#include <QRegularExpression>

namespace indt {
namespace {

/// A character that XML cannot hold is written as _x000D_.
std::string unescaped(std::string_view text) {
    if (text.find("_x") == std::string_view::npos)
        return std::string(text);
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    const QString written = QString::fromUtf8(text.data(), std::ssize(text));
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(written)) {
        plain += written.sliced(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return plain.append(written.sliced(done)).remove(QChar(0)).toStdString();
}

} // namespace

std::size_t TextPool::add(std::string_view text) {
    characters_ += trimmed(unescaped(text));
    borders_.push_back(characters_.size());
    return size() - 1;
}

void TextPool::open(const XmlElement& element) {
    inPhoneticHint_ |= element.name == "rPh";
}

bool TextPool::close(std::string_view name, std::string_view text) {
    if (name == "rPh")
        inPhoneticHint_ = false;
    else if (name == "t" && !inPhoneticHint_)
        runs_ += text;
    if (name != "si" && name != "is")
        return false;
    add(runs_);
    runs_.clear();
    return true;
}

} // namespace indt
