#include "state/settings_holder.h"

#include "look/setting_words.h"

namespace indt::ui {

void SettingsHolder::changeSettings(Settings settings) {
    settings_ = std::move(settings);
    emit settingsChanged();
}

void SettingsHolder::editSettings(const std::function<void(Settings&)>& edit) {
    Settings settings = settings_;
    try {
        edit(settings);
    } catch (const Error& error) {
        emit failed(worded(error.message()));
    }
    changeSettings(std::move(settings));
}

void SettingsHolder::set(std::string_view name, const std::string& text) {
    editSettings([&](Settings& settings) { settingNamed(name).set(settings, text); });
}

} // namespace indt::ui
