#include "diagram/report_pages.h"

#include "base/output_file.h"
#include "base/text.h"
#include "diagram/picture.h"
#include "look/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFontMetricsF>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace indt::ui {
namespace {

constexpr double pageMargin = 48;
constexpr double textWidth = 698; // of an A4 page, at 96 units to the inch
constexpr double spaceBelow = 8;

QString textMarkup(std::string_view text, std::size_t bytes = 1'200) {
    return shown(singleLine(shortened(text, bytes))).toHtmlEscaped();
}

QString headingMarkup(const char* text) {
    return QString("<p style='margin-top:14px; margin-bottom:3px; font-size:13px; font-weight:bold'>%1</p>").arg(text);
}

QString paragraphMarkup(std::string_view text) {
    return "<p style='margin-top:4px; margin-bottom:4px'>" + textMarkup(text) + "</p>";
}

QFont reportFont(QFont::Weight weight = QFont::Normal) {
    QFont font = diagramFont(10, weight);
    font.setStyleStrategy(QFont::PreferNoShaping); // ligatures would spoil a search for a word, and a copied command
    return font;
}

/// A heading has a line for each word.
QStringList linesOfCell(const std::string& cell, bool isHeading, bool isWordy) {
    const QString text = shown(singleLine(shortened(cell, isWordy ? 600 : 26)));
    return isHeading ? text.split(' ') : QStringList(text);
}

/// The columns up to `wordy` are set left, and that one takes the spare width. The others are figures.
QString ruledTable(std::span<const std::vector<std::string>> rows, std::size_t wordy) {
    constexpr double padding = 12;
    const std::array metrics{QFontMetricsF(reportFont(QFont::Bold)), QFontMetricsF(reportFont())};
    std::vector<double> widths(rows.front().size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < widths.size(); ++column)
            for (const QString& line :
                 column == wordy ? QStringList() : linesOfCell(rows[row][column], row == 0, false))
                widths[column] =
                    std::max(widths[column], std::ceil(metrics[row == 0 ? 0 : 1].horizontalAdvance(line) + padding));
    widths[wordy] = textWidth - std::accumulate(widths.begin(), widths.end(), 0.0);

    QString markup = "<table cellspacing='0' cellpadding='3'>";
    for (std::size_t row = 0; row < rows.size(); ++row) {
        markup += row == 0       ? "<tr bgcolor='#dde3ea' style='font-weight:bold'>"
                  : row % 2 == 0 ? "<tr bgcolor='#f3f5f8'>"
                                 : "<tr>";
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const QString text = linesOfCell(rows[row][column], row == 0, column == wordy)
                                     .join('\n')
                                     .toHtmlEscaped()
                                     .replace('\n', "<br>");
            markup +=
                QString("<td align='%1' width='%2'>").arg(column <= wordy ? "left" : "right").arg(widths[column]) +
                text + "</td>";
        }
        markup += "</tr>";
    }
    return markup + "</table>";
}

QString titleMarkup(const TreeReport& report) {
    return "<p style='margin:0; font-size:20px; font-weight:bold'>" + textMarkup(report.title, 100) + "</p>" +
           paragraphMarkup(report.summary);
}

QString scoresMarkup(const TreeReport& report) {
    return headingMarkup("Scores") + ruledTable(report.scores.table, 0) + paragraphMarkup(report.scores.remark);
}

/// The first so many segments, and how the tree was made.
QString detailsMarkup(const TreeReport& report, std::size_t segments) {
    QString markup = headingMarkup("Segments") + paragraphMarkup(report.segmentsCaption) +
                     ruledTable(std::span(report.segments).first(1 + segments), 1);
    if (const std::size_t unlisted = report.segments.size() - 1 - segments; unlisted > 0)
        markup += paragraphMarkup(counted(unlisted, "more segment has", "more segments have") +
                                  " no room here. The rules list all.");
    markup += headingMarkup("How it was made");
    for (const std::string& sentences : report.making)
        markup += paragraphMarkup(sentences);
    if (!report.command.empty())
        markup += paragraphMarkup("To repeat it: " + report.command);
    return markup;
}

Drawing drawingOfText(const QString& markup, QPaintDevice& device) {
    const auto text = std::make_shared<QTextDocument>();
    text->documentLayout()->setPaintDevice(&device);
    text->setDefaultFont(reportFont());
    text->setUseDesignMetrics(true);
    text->setDocumentMargin(0);
    text->setTextWidth(textWidth);
    text->setHtml(markup);
    return {.height = text->size().height() + spaceBelow, .paint = [text](QPainter& painter) {
                QAbstractTextDocumentLayout::PaintContext context;
                context.palette.setColor(QPalette::Text, Qt::black);
                text->documentLayout()->draw(&painter, context);
            }};
}

/// One below the other, from the top of the page.
void paintPage(QPainter& painter, std::span<const Drawing> drawings) {
    double top = pageMargin;
    for (const Drawing& drawing : drawings) {
        painter.save();
        painter.translate(pageMargin, top);
        drawing.paint(painter);
        painter.restore();
        top += drawing.height;
    }
}

} // namespace

std::vector<std::string> saveReport(const TreeReport& report, const std::string& path) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("indt");
    pdf.setTitle(shown(singleLine(shortened(report.title, 100))));
    pdf.setResolution(96);
    pdf.setPageSize(QPageSize(QPageSize::A4));
    pdf.setPageMargins({});
    const QSizeF room(textWidth, pdf.height() - 2 * pageMargin);
    const auto textOf = [&](const QString& markup) { return drawingOfText(markup, pdf); };

    // The title, the tree and the scores fill the first page at most, and the details the second.
    const Drawing title = textOf(titleMarkup(report));
    const Drawing scores = textOf(scoresMarkup(report));
    const double treeRoom = room.height() - title.height - scores.height;
    const Drawing tree = drawingOf({{{report.picture}}, {ColourBy::LeafAnswer}}, {room.width(), treeRoom});
    constexpr std::size_t mostSegments = 50; // more never fit
    std::size_t segments = std::min(report.segments.size() - 1, mostSegments);
    Drawing details = textOf(detailsMarkup(report, segments));
    while (details.height > room.height() && segments > 0)
        details = textOf(detailsMarkup(report, --segments));

    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::Antialiasing);
    if (tree.height + details.height <= treeRoom) {
        paintPage(painter, std::array{title, tree, scores, details});
    } else {
        paintPage(painter, std::array{title, tree, scores});
        pdf.newPage();
        paintPage(painter, std::array{details});
    }
    painter.end();
    writeFile(path, buffer.data().toStdString());
    if (segments + 1 == report.segments.size() && !tree.closedBranches)
        return {};
    return {"The tree is too large for two pages, so the report shows only a part of it. The rules have it all."};
}

} // namespace indt::ui
