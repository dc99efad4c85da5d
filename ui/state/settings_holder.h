#pragma once

#include "run/settings.h"

#include <QObject>

namespace indt::ui {

/// Settings that controls can show and change.
class SettingsHolder : public QObject {
    Q_OBJECT

public:
    const Settings& settings() const { return settings_; }
    virtual void changeSettings(Settings settings);
    /// An edit that is refused is reported, and changes nothing.
    void editSettings(const std::function<void(Settings&)>& edit);
    /// By an option's name, in its notation.
    void set(std::string_view name, const std::string& text);

signals:
    void settingsChanged();
    void failed(const QString& message);

protected:
    Settings settings_;
};

} // namespace indt::ui
