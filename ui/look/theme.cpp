#include "look/theme.h"

#include <QApplication>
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
    std::vector<QColor> colours{0x2f7fc1, 0xe69f00, 0x009e73, 0xcc79a7, 0x7cc7ee, 0xd55e00, 0xe5d83b};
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
                             {0xd9ebf7, 0xfdf3bd, 0xfdcb6e, 0xf4904a, 0xc93f3f, 0x6e1a52}};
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
                            {0x21425c, 0x5c5432, 0x96652a, 0xd9793a, 0xff9a7a, 0xffd9ea}};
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

QColor experimentColour(int number) {
    const auto place = static_cast<std::size_t>(number - 1);
    constexpr std::size_t yellow = 6; // too pale for a thin line
    return classColour(place < yellow ? place : place + 1);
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
