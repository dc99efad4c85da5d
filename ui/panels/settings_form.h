#pragma once

#include "state/document.h"

#include <QFormLayout>
#include <QWidget>

namespace indt::ui {

/// Editors that follow the document's settings. Each takes its name and tooltip from the option's declaration.
class SettingsForm : public QWidget {
public:
    /// What is shown, and the option's text for it.
    using Choices = std::vector<std::pair<QString, QString>>;

    explicit SettingsForm(Document& document);

    QWidget* addChoice(const char* name, const Choices& choices);
    /// For choices that depend on the file. They are listed anew whenever it is read.
    QWidget* addFileChoice(const char* name, const std::function<Choices()>& choicesNow);
    /// `leastMeans` replaces the lowest number. If the option can be unset, that number unsets it.
    QWidget* addNumber(const char* name, int least, int most, const QString& leastMeans = {});
    QWidget* addText(const char* name, const QString& placeholder = {});
    QWidget* addSwitch(const char* name);
    /// Shows an editor and its label only while the settings give it a meaning.
    void showWhen(QWidget* editor, const std::function<bool(const Settings&)>& applies);
    QFormLayout& form() { return *form_; }

private:
    void bind(const char* name, QWidget* editor, const std::function<void(const QString&)>& show);

    Document& document_;
    QFormLayout* form_;
};

} // namespace indt::ui
