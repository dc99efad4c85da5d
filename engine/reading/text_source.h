#pragma once

#include <QStringConverter>

#include <string>

class QIODevice;

namespace indt {

/// A device's bytes as chunks of UTF-8, from the start.
class TextSource {
public:
    /// Refuses an unknown encoding, and a file that is not text.
    TextSource(QIODevice& device, const std::string& file, const std::string& encoding);

    /// The next chunk, which ends early at bytes that do not decode. False at the end.
    bool next(QByteArray& chunk);
    /// Whether the text ended at bytes that do not decode.
    bool undecodable() const { return undecodable_; }
    double fractionRead() const;

private:
    QIODevice& device_;
    std::string file_;
    QStringDecoder decoder_;
    QStringEncoder encoder_{QStringConverter::Utf8};
    bool ended_ = false;
    bool undecodable_ = false;
};

} // namespace indt
