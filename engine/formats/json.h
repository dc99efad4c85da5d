#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <span>
#include <string>

// Qt's JSON writes a double in its shortest exact form, in any locale, and NaN as null.
namespace indt {

inline QJsonValue toJson(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QJsonValue toJson(std::size_t count) {
    return static_cast<qint64>(count);
}

inline QJsonValue toJson(double number) {
    return number;
}

template <class T>
QJsonArray toJson(const std::vector<T>& items) {
    QJsonArray array;
    for (const T& item : items)
        array.append(toJson(item));
    return array;
}

inline std::string jsonText(const QJsonObject& object, QJsonDocument::JsonFormat format = QJsonDocument::Indented) {
    return QJsonDocument(object).toJson(format).toStdString();
}

inline QJsonDocument parsedJson(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text));
}

inline std::string textOf(const QJsonValue& value) {
    return value.toString().toStdString();
}

inline std::vector<std::string> textsOf(const QJsonValue& value) {
    std::vector<std::string> texts;
    for (const auto& item : value.toArray())
        texts.push_back(textOf(item));
    return texts;
}

} // namespace indt
