#pragma once

#include "base/message.h"

#include <QString>

namespace indt::ui {

/// What the window calls a setting.
QString labelOf(std::string_view setting);
/// What it calls one of a setting's choices, or a number that has a meaning of its own. Empty text stands for "not
/// set". Empty if the value has no word.
QString wordFor(std::string_view setting, const std::string& value);
/// The message, pointing to the window's own controls.
QString worded(const Message& message);

} // namespace indt::ui
