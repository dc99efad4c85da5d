#pragma once

#include <QApplication>
#include <QLoggingCategory>

#include <array>
#include <optional>
#include <string>

namespace indt::cli {

/// Pictures need fonts, and so an application, but no display.
class OffScreen {
public:
    OffScreen() {
        QLoggingCategory::setFilterRules("default.warning=false"); // Qt's remarks on a missing desktop session
        application_.emplace(count_, arguments_.data());
    }

private:
    std::array<std::string, 3> words_{"indt", "-platform", "offscreen"};
    std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
    int count_ = 3;
    std::optional<QApplication> application_;
};

} // namespace indt::cli
