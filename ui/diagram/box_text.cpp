#include "diagram/box_text.h"

#include <QFontMetricsF>
#include <QRegularExpression>

namespace indt::ui {
namespace {

enum class Breaking { AtWords, Anywhere };

/// Of a text that is too long, in whole letters.
qsizetype lengthThatFits(const QString& text, const QFontMetricsF& metrics, double width) {
    const QString padded = text + "WW"; // so that it is too long even with room for the ellipsis
    return metrics.elidedText(padded, Qt::ElideRight, width + metrics.horizontalAdvance("…")).size() - 1;
}

/// Up to `most` lines, of which only the last may be too long. A word of a name may end in a blank or a mark.
QStringList wrapped(QString text, const QFontMetricsF& metrics, double width, qsizetype most, Breaking breaking) {
    static const QRegularExpression wordEnd(R"([ _/]|[-.](?=\p{L})|\p{Ll}(?=\p{Lu})|\p{Han})");
    QStringList lines;
    while (lines.size() + 1 < most && metrics.horizontalAdvance(text) > width) {
        const qsizetype fitting = lengthThatFits(text, metrics, width);
        qsizetype end = 0;
        for (const QRegularExpressionMatch& match : wordEnd.globalMatch(text.left(fitting + 1)))
            if (match.capturedEnd() <= fitting || match.captured() == " ")
                end = match.capturedEnd();
        if (end <= 2 && breaking == Breaking::Anywhere) // which also keeps "≤" and "is" from standing alone
            end = fitting;
        if (end <= 2)
            break;
        lines << text.left(end).trimmed();
        text = text.mid(end);
    }
    return text.isEmpty() ? lines : lines << text;
}

/// The rarer classes go first. Of the last one, the name is cut but never the figure.
QString targetsThatFit(const NodeText& text, const QFontMetricsF& metrics, double width) {
    constexpr qsizetype mostThatCouldFit = 16;
    QStringList targets = text.targets.mid(0, mostThatCouldFit);
    const auto fits = [&] { return metrics.horizontalAdvance(targets.join(", ")) <= width; };
    while (targets.size() > 1 && !fits())
        targets.pop_back();
    if (fits())
        return targets.join(", ");
    const QString& last = targets.front();
    if (last.section(' ', 0, 0).endsWith('%')) // "45% churn"
        return metrics.elidedText(last, Qt::ElideRight, width);
    const qsizetype colon = last.lastIndexOf(": ");
    if (colon < 0) { // "mean 4.2 ± 0.3", where no digit may go
        const QString figures = last.section(' ', 1);
        return metrics.horizontalAdvance(figures) <= width ? figures : last.mid(last.indexOf(u'±'));
    }
    const QString figure = last.mid(colon);
    if (last.left(colon) == text.statement) // which stands just above it
        return figure.mid(2);
    return metrics.elidedText(last.left(colon), Qt::ElideRight, width - metrics.horizontalAdvance(figure)) + figure;
}

QString withNa(const QString& test) {
    return test.endsWith(" or missing") ? test.chopped(7) + "NA" : test;
}

/// Long names often differ only at their ends, and a test's end says where missing values go.
QString cutToFit(const QString& line, const QFontMetricsF& metrics, double width) {
    const qsizetype setEnd = line.lastIndexOf('}');
    if (setEnd < 0)
        return metrics.elidedText(line, Qt::ElideMiddle, width);
    const QString tail = line.mid(setEnd);
    return metrics.elidedText(line.left(setEnd), Qt::ElideRight, width - metrics.horizontalAdvance(tail)) + tail;
}

} // namespace

const QFont& NodeFonts::of(NodeLine::Kind kind) const {
    return *std::array{&subject, &statement, &small, &small, &tiny}[static_cast<std::size_t>(kind)];
}

QSizeF TextRoom::box() const {
    return {width + 8, static_cast<double>(lines) * nodeLineHeight + 10};
}

TextRoom roomFor(std::span<const NodeText> texts, const NodeFonts& fonts, BoxSize size) {
    constexpr double leastWidth = 84;
    constexpr double widestUnwrapped = 116; // a little more width costs less than a line more in every box
    const bool whole = size == BoxSize::Whole;
    const QFontMetricsF plain(fonts.subject);
    const QFontMetricsF bold(fonts.statement);
    const QFontMetricsF small(fonts.small);
    TextRoom room{.width = leastWidth, .abridges = size != BoxSize::Plain};
    const auto widenFor = [&](const QString& text, const QFontMetricsF& metrics, qsizetype lines) {
        const auto fits = [&](const QString& line) { return metrics.horizontalAdvance(line) <= room.width; };
        while (room.width < (whole ? 450 : 150) &&
               !std::ranges::all_of(wrapped(text, metrics, room.width, lines, Breaking::AtWords), fits))
            room.width += 3;
    };
    const auto isShort = [](const QString& text, const QFontMetricsF& metrics) {
        return metrics.horizontalAdvance(text) <= widestUnwrapped;
    };
    const bool namesWrap =
        !std::ranges::all_of(texts, [&](const NodeText& text) { return isShort(text.subject, plain); });
    for (const NodeText& text : texts) {
        const QString statement = size == BoxSize::Tight ? withNa(text.statement) : text.statement;
        const QString targets = text.targets.mid(0, whole ? 2 : 1).join(", ");
        widenFor(text.subject, plain, namesWrap ? 2 : 1);
        widenFor(statement, bold, whole || isShort(statement, bold) ? 1 : 2);
        if (whole || isShort(targets, small))
            widenFor(targets, small, 1);
        if (whole)
            widenFor(text.earlier, small, 1);
    }
    for (const NodeText& text : texts) {
        const auto linesOf = [&](const QString& words, const QFontMetricsF& metrics, qsizetype most = 2) {
            return wrapped(words, metrics, room.width, most, Breaking::Anywhere).size();
        };
        const qsizetype above = text.subject.isEmpty() ? 1 : linesOf(text.subject, plain); // a leaf has its targets
        const qsizetype below = whole && !text.earlier.isEmpty() ? 2 : 1;
        room.lines = std::max(
            room.lines,
            above + (room.abridges ? linesOf(withNa(text.statement), bold) : linesOf(text.statement, bold, 3)) + below);
    }
    return room;
}

FittedText fitInto(TextRoom room, const NodeText& text, const NodeFonts& fonts) {
    using enum NodeLine::Kind;
    FittedText fitted{.detail = cutToFit(text.detail, QFontMetricsF(fonts.tiny), room.width), .badge = text.badge};
    const auto fits = [&](NodeLine::Kind kind, const QString& words) {
        return QFontMetricsF(fonts.of(kind)).horizontalAdvance(words) <= room.width;
    };
    const auto add = [&](NodeLine::Kind kind, const QString& words, qsizetype most) {
        const QFontMetricsF metrics(fonts.of(kind));
        const bool abridge = room.abridges && kind != Subject && !fits(kind, words);
        for (const QString& line :
             wrapped(abridge ? withNa(words) : words, metrics, room.width, most, Breaking::Anywhere))
            fitted.lines.push_back({kind, cutToFit(line, metrics, room.width)});
    };
    const auto linesLeft = [&] { return room.lines - std::ssize(fitted.lines); };
    const bool earlierFits = fits(Remark, withNa(text.earlier));
    const bool rounds = !text.briefStatement.isEmpty() && !(earlierFits && fits(Statement, withNa(text.statement)));
    const bool brief = rounds || (!earlierFits && !text.briefEarlier.isEmpty());
    const QString targets = targetsThatFit(text, QFontMetricsF(fonts.small), room.width);
    QString earlier = brief ? text.briefEarlier : text.earlier;
    if (!fits(Remark, withNa(earlier)) &&
        !text.badge.isEmpty()) // which then says enough, where a stump of a name would not
        earlier.clear();
    const qsizetype remarks = earlier.isEmpty() ? 0 : 1;
    add(Subject, text.subject, linesLeft() - 1 - remarks); // a name that needs it takes the line of rows
    add(Statement, rounds ? text.briefStatement : text.statement, linesLeft() - remarks - (targets.isEmpty() ? 0 : 1));
    add(Remark, earlier, 1);
    add(Remark, targets, 1);
    if (linesLeft() > 0)
        add(Rows, text.rows, 1);
    return fitted;
}

} // namespace indt::ui
