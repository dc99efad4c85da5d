#include "formats/table_text.h"

#include "base/text.h"

#include <QString>

namespace indt {
namespace {

std::size_t displayWidth(const std::string& text) {
    std::size_t width = 0;
    for (const char32_t c : QString::fromStdString(text).toStdU32String())
        width += c >= 0x2e80 ? 2 : 1; // East Asian scripts and emoji
    return width;
}

} // namespace

std::string tabulate(const TextTable& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += singleLine(row[column]);
            if (column + 1 < row.size())
                line.append(widths[column] + 2 - displayWidth(row[column]), ' ');
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

} // namespace indt
