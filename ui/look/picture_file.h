#pragma once

#include "formats/export.h"

#include <QPaintDevice>
#include <QSizeF>

namespace indt::ui {

/// The bytes of a PNG, SVG or PDF file. `paint` draws on the device in units of `size`.
std::string pictureBytes(Format format, QSizeF size, const std::function<void(QPaintDevice&)>& paint);

} // namespace indt::ui
