#include "formats/table_text.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/export.h"

#include <map>

namespace indt {
namespace {

std::size_t displayWidth(const std::string& text) {
    std::size_t width = 0;
    for (const char32_t c : codePointsOf(text))
        width += c >= 0x2e80 ? 2 : 1; // East Asian scripts and emoji
    return width;
}

std::string alignedText(const TextTable& rows) {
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

std::string markdownCell(std::string_view cell) {
    std::string text;
    for (const char c : singleLine(cell)) {
        if (std::string_view("\\|*_`[]<>&~$").find(c) != std::string_view::npos)
            text += '\\';
        text += c;
    }
    return text;
}

std::string latexCell(std::string_view cell) {
    static const std::map<char32_t, const char*> commands{{U'\\', "\\textbackslash{}"},
                                                          {U'~', "\\textasciitilde{}"},
                                                          {U'^', "\\textasciicircum{}"},
                                                          {U'<', "\\textless{}"},
                                                          {U'>', "\\textgreater{}"},
                                                          {U'|', "\\textbar{}"},
                                                          {U'[', "{[}"},
                                                          {U'*', "{*}"},
                                                          {U'±', "$\\pm$"},
                                                          {U'−', "$-$"},
                                                          {U'–', "--"},
                                                          {U'α', "$\\alpha$"},
                                                          {U'²', "$^2$"}};
    constexpr std::u32string_view special = U"&%$#_{}";
    std::string text;
    for (const char32_t c : codePointsOf(singleLine(cell)))
        if (commands.contains(c))
            text += commands.at(c);
        else
            text += (special.find(c) != std::u32string_view::npos ? "\\" : "") + utf8Of(std::u32string(1, c));
    return text;
}

std::string linesOf(std::span<const std::vector<std::string>> rows, std::string (*cellOf)(std::string_view),
                    const std::string& start, std::string_view separator, const std::string& end) {
    std::string text;
    for (std::vector<std::string> cells : rows) {
        std::transform(cells.begin(), cells.end(), cells.begin(), cellOf);
        text += start;
        text += joined(cells, separator) + end;
    }
    return text;
}

} // namespace

std::string tabulate(const TextTable& rows, TableFormat format) {
    if (format == TableFormat::Text)
        return alignedText(rows);
    if (format == TableFormat::Csv)
        return linesOf(rows, spreadsheetCell, "", ",", "\n");
    const auto head = std::span(rows).first(1);
    const auto body = std::span(rows).subspan(1);
    const std::size_t figures = rows.front().size() - 1;
    if (format == TableFormat::Markdown)
        return linesOf(head, markdownCell, "| ", " | ", " |\n") + "|---|" +
               joined(std::vector<std::string>(figures, "--:|"), "") + "\n" +
               linesOf(body, markdownCell, "| ", " | ", " |\n");
    return "\\begin{tabular}{l" + std::string(figures, 'r') + "}\n" + linesOf(head, latexCell, "", " & ", " \\\\\n") +
           "\\hline\n" + linesOf(body, latexCell, "", " & ", " \\\\\n") + "\\end{tabular}\n";
}

} // namespace indt
