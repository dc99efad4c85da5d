#include "look/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <vector>

namespace indt::ui {
namespace {

Palette currentPalette = Palette::Light;

constexpr const char* styleSheet = R"(
QPushButton[primary="true"] { background: @accent; color: @onAccent; border: 2px solid @accent; border-radius: 5px; padding: 4px 14px; font-weight: bold; }
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus { border-color: @text; }
QPushButton[primary="true"]:disabled { background: @line; border-color: @line; color: @faint; }
QPushButton[flat="true"] { border: 1px solid transparent; color: @accent; text-align: left; padding: 2px 0; }
QPushButton[flat="true"]:focus { border-color: @accent; }
QPushButton[flat="true"]:disabled { color: @faint; }
QToolButton[step="true"] { background: @card; border: 1px solid @line; border-radius: 4px; padding: 2px 4px; }
QToolButton[step="true"]:checked { background: @accent; border-color: @accent; color: @onAccent; }
QToolButton[step="true"]:hover, QToolButton[step="true"]:focus { border-color: @text; }
QPushButton[choice="true"] { background: @card; border: 1px solid @line; border-radius: 7px; }
QPushButton[choice="true"]:checked { border: 3px solid @accent; }
QPushButton[choice="true"]:hover, QPushButton[choice="true"]:focus:!checked { border-color: @text; }
QListView::indicator:unchecked, QTableView::indicator:unchecked, QCheckBox::indicator:unchecked:enabled:!focus { border: 1px solid @edge; background: @card; }
QTableView#segments::item { padding: 3px 4px; }
QFrame[role="lesson"] { background: @card; border: 1px solid @accent; border-radius: 4px; padding: 2px 6px; }
QFrame[role="card"] { background: @card; border: 1px solid @line; border-radius: 7px; }
QLabel[role="heading"] { font-weight: bold; }
QLabel[role="title"] { font-size: 24pt; font-weight: bold; }
QLabel[role="hint"] { color: @faint; }
QFrame[role="warning"] { background: @warning; border-radius: 4px; padding: 4px; }
QFrame[role="failure"] { background: @failure; border-radius: 4px; padding: 4px; }
)";

/// A weighted distance that follows the eye better than plain RGB does.
double colourDistance(const QColor& a, const QColor& b) {
    return std::hypot(1.6 * (a.red() - b.red()), 2.0 * (a.green() - b.green()), 1.3 * (a.blue() - b.blue()));
}

std::vector<QColor> makeClassColours() {
    constexpr std::size_t count = 40;
    std::vector<QColor> colours{0x2472c8, 0xe69f00, 0x009e73, 0x8fd0f5, 0xf0e442, 0xb34a00, 0x0b5d4a};
    std::vector<QColor> candidates;
    for (int code = 0; code < 6 * 6 * 6; ++code) // none so light or dark that it vanishes in either palette
        if (const QColor colour(20 + code % 6 * 44, 20 + code / 6 % 6 * 44, 20 + code / 36 * 44);
            qGray(colour.rgb()) > 60 && qGray(colour.rgb()) < 215)
            candidates.push_back(colour);
    const auto clearance = [&](const QColor& candidate) {
        double least = 1e9;
        for (const QColor& taken : colours)
            least = std::min(least, colourDistance(candidate, taken));
        return least;
    };
    while (colours.size() < count)
        colours.push_back(
            *std::max_element(candidates.begin(), candidates.end(),
                              [&](const QColor& a, const QColor& b) { return clearance(a) < clearance(b); }));
    return colours;
}

} // namespace

const Theme& themeOf(Palette palette) {
    static const Theme light{0xf1f3f6,
                             0xffffff,
                             0xfbfcfd,
                             0x1c2330,
                             0x5c6675,
                             0xd3d8e0,
                             0xa9b3c1,
                             0x1f66c1,
                             0xfdf1cc,
                             0xfbdcd8,
                             {0xf0f3f6, 0xfbcfcf, 0xf6a0a8, 0xe8677e, 0xbb2850, 0x6d0c30},
                             {0x5d24e0, 0x7a6a2c, 0xd257d8, 0x4d3b52}};
    static const Theme dark{0x22262e,
                            0x171a20,
                            0x2a2f39,
                            0xe7eaf0,
                            0xa3acba,
                            0x414957,
                            0x5b6677,
                            0x6fb1ff,
                            0x54461b,
                            0x622b2b,
                            {0x2e3540, 0x6b3c45, 0x9c4758, 0xd05a72, 0xf794a3, 0xffd6dc},
                            {0x9466ff, 0xb9ad74, 0xf0a6f5, 0x8d8296}};
    return palette == Palette::Dark ? dark : light;
}

Theme paperTheme() {
    Theme colours = themeOf(Palette::Light);
    colours.edge = colours.faint;
    colours.faint = colours.text;
    return colours;
}

const Theme& theme() {
    return themeOf(currentPalette);
}

void applyPalette(Palette palette) {
    currentPalette = palette;
    const Theme& colours = theme();
    QPalette roles(colours.card, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        roles.setColor(role, colours.text);
        roles.setColor(QPalette::Disabled, role, mixed(colours.faint, colours.window, 0.3));
    }
    roles.setColor(QPalette::Base, colours.canvas);
    roles.setColor(QPalette::AlternateBase, mixed(colours.canvas, colours.window, 0.6));
    roles.setColor(QPalette::ToolTipBase, colours.card);
    roles.setColor(QPalette::PlaceholderText, colours.faint);
    roles.setColor(QPalette::Highlight, colours.accent);
    roles.setColor(QPalette::HighlightedText, inkOn(colours.accent));
    roles.setColor(QPalette::Link, colours.accent);
    QApplication::setPalette(roles);
    QToolTip::setPalette(roles);

    QString sheet = styleSheet;
    for (const auto& [name, colour] : {std::pair{"@accent", colours.accent},
                                       {"@onAccent", inkOn(colours.accent)},
                                       {"@text", colours.text},
                                       {"@faint", colours.faint},
                                       {"@line", colours.line},
                                       {"@edge", colours.edge},
                                       {"@card", colours.card},
                                       {"@warning", colours.warning},
                                       {"@failure", colours.failure}})
        sheet.replace(name, colour.name());
    qApp->setStyleSheet(sheet);
}

QColor classColour(std::size_t label) {
    static const std::vector<QColor> colours = makeClassColours();
    return colours[label % colours.size()];
}

QPen experimentPen(int number, const Theme& colours) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const auto place = static_cast<std::size_t>(number - 1);
    return {colours.curves[place % colours.curves.size()], 1, dashes[place / colours.curves.size() % dashes.size()]};
}

QPixmap lineSample(QPen pen) {
    QPixmap sample(22, 8);
    sample.fill(Qt::transparent);
    pen.setWidth(pen.style() == Qt::SolidLine ? 4 : 2);
    QPainter painter(&sample);
    painter.setPen(pen);
    painter.drawLine(0, 4, sample.width(), 4);
    return sample;
}

QColor rampColour(double share) {
    return mixed(0xd5ecf4, 0x174a94, share > 0 ? std::min(share, 1.0) : 0);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = static_cast<float>(share);
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

QColor inkOn(const QColor& ground) {
    return qGray(ground.rgb()) > 128 ? 0x151a23 : 0xffffff;
}

} // namespace indt::ui
