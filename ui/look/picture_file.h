#pragma once

#include "formats/export.h"

#include <QPaintDevice>
#include <QSizeF>

namespace indt::ui {

/// How many of a picture's units make this length.
constexpr double unitsIn(double centimetres) {
    return centimetres / 2.54 * 96;
}

/// A PNG for paper has 300 dots per inch.
enum class Medium { Screen, Paper };

/// The bytes of a PNG, SVG or PDF file. `paint` draws on the device in units of `size`.
std::string pictureBytes(Format format, QSizeF size, Medium medium, const std::function<void(QPaintDevice&)>& paint);

} // namespace indt::ui
