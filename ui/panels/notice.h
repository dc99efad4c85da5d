#pragma once

#include "look/widgets.h"

namespace indt::ui {

/// A coloured strip with a message, hidden while it has none.
class Notice : public QFrame {
public:
    /// `button` may be null.
    Notice(const char* id, Role role, QPushButton* button = nullptr);
    void setText(const QString& text);

private:
    QLabel* label_;
};

} // namespace indt::ui
