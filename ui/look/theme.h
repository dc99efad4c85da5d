#pragma once

#include <QPen>
#include <QPixmap>

#include <array>

namespace indt::ui {

enum class Palette { Light, Dark };

/// The steps of the error scale: 0 is exact.
constexpr int errorLevels = 6;

struct Theme {
    QColor window;
    QColor canvas;
    QColor card;
    QColor text;
    QColor faint; ///< secondary text
    QColor line;
    QColor edge;
    QColor accent;
    QColor warning; ///< the ground of a notice
    QColor failure;
    /// Neutral for exact, then reds in order of lightness, which colour blindness leaves intact.
    std::array<QColor, errorLevels> errors;
    /// For losses and for the networks that they belong to. No error, and none of the first seven classes, has these
    /// hues.
    std::array<QColor, 4> curves;
};

const Theme& themeOf(Palette palette);
/// The light one with darker axes, for print.
Theme paperTheme();
/// The window's current theme.
const Theme& theme();
void applyPalette(Palette palette);

/// The first seven are safe for colour blindness; each later one lies as far as it can from all before it.
QColor classColour(std::size_t label);
/// Of a fit, by its number from 1. Once the colours are used up, the dashes change.
QPen experimentPen(int number, const Theme& colours);
/// A piece of a line, to stand for it in a table.
QPixmap lineSample(QPen pen);
/// For the map: from pale to deep blue as `share` goes from 0 to 1.
QColor rampColour(double share);
/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);
/// Near-black or white, whichever reads better.
QColor inkOn(const QColor& ground);

} // namespace indt::ui
