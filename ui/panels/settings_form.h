#pragma once

#include "state/settings_holder.h"

#include <QComboBox>
#include <QFormLayout>

namespace indt::ui {

/// Editors that follow some settings. Each takes its kind, its range and its tooltip from the option's declaration.
class SettingsForm : public QWidget {
public:
    /// What is shown, and the option's text for it.
    using Choices = std::vector<std::pair<QString, QString>>;

    /// With an editor for each of these options.
    explicit SettingsForm(SettingsHolder& holder, std::initializer_list<const char*> names = {});

    /// "Automatic", with what that found, and then the names.
    static Choices choicesAmong(const std::vector<std::string>& names, const std::string& found);

    QWidget* add(const char* name);
    /// A whole number that other settings hold, in the same columns.
    QWidget* add(const char* name, SettingsHolder& holder) { return addNumber(settingNamed(name), holder); }
    /// For choices that depend on a file, which `list` fills in.
    QComboBox* addChoice(const char* name);
    void list(QComboBox& combo, const Choices& choices) const;
    /// Shows an editor and its label only while the settings give it a meaning.
    void showWhen(QWidget* editor, const std::function<bool(const Settings&)>& applies);
    QFormLayout& form() { return *form_; }

private:
    QWidget* addNumber(const Setting& setting, SettingsHolder& holder);
    QWidget* addText(const Setting& setting);
    QWidget* addSwitch(const Setting& setting);
    void bind(const Setting& setting, const SettingsHolder& holder, QWidget* editor,
              const std::function<void(const QString&)>& show);

    SettingsHolder& holder_;
    QFormLayout* form_;
};

} // namespace indt::ui
