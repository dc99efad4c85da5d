#pragma once

#include "base/message.h"

#include <QString>

namespace indt::ui {

/// What the window calls a setting.
QString labelOf(std::string_view setting);
/// The message, pointing to the window's own controls.
QString worded(const Message& message);

} // namespace indt::ui
