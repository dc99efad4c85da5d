#include "panels/settings_form.h"

#include "base/text.h"
#include "look/setting_words.h"
#include "look/widgets.h"

#include <QCheckBox>
#include <QLineEdit>

namespace indt::ui {

SettingsForm::SettingsForm(SettingsHolder& holder, std::initializer_list<const char*> names)
    : holder_(holder), form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setVerticalSpacing(4);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (const char* name : names)
        add(name);
}

SettingsForm::Choices SettingsForm::choicesAmong(const std::vector<std::string>& names, const std::string& found) {
    Choices choices{{shown(found.empty() ? "Automatic" : "Automatic: " + shortened(found, 60)), ""}};
    for (const std::string& name : names)
        choices.emplace_back(shown(shortened(name, 100)), QString::fromStdString(name));
    return choices;
}

void SettingsForm::bind(const Setting& setting, const SettingsHolder& holder, QWidget* editor,
                        const std::function<void(const QString&)>& show) {
    const QString label = labelOf(setting.name);
    named(editor, {setting.name.c_str(), label, shown(setting.help)});
    const auto refresh = [&holder, &setting, editor, show] {
        const QSignalBlocker quiet(editor);
        show(QString::fromStdString(setting.get(holder.settings())));
    };
    refresh();
    connect(&holder, &SettingsHolder::settingsChanged, editor, refresh);
    if (qobject_cast<QCheckBox*>(editor) != nullptr) {
        form_->addRow(editor);
        return;
    }
    QLabel* caption = makeLabel(label);
    caption->setMinimumWidth(fontMetrics().averageCharWidth() * 8);
    caption->setToolTip(editor->toolTip());
    editor->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    editor->setMinimumWidth(fontMetrics().averageCharWidth() * 10);
    form_->addRow(caption, editor);
}

QWidget* SettingsForm::add(const char* name) {
    const Setting& setting = settingNamed(name);
    if (setting.valueName.empty())
        return addSwitch(setting);
    if (setting.choices.empty())
        return setting.range ? addNumber(setting, holder_) : addText(setting);
    Choices choices;
    if (setting.get({}).empty())
        choices.emplace_back(wordFor(name, ""), "");
    for (const std::string& choice : setting.choices)
        choices.emplace_back(wordFor(name, choice), shown(choice));
    QComboBox* combo = addChoice(name);
    list(*combo, choices);
    return combo;
}

QComboBox* SettingsForm::addChoice(const char* name) {
    auto* combo = new QComboBox;
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, name, combo] { holder_.set(name, combo->currentData().toString().toStdString()); });
    bind(settingNamed(name), holder_, combo,
         [combo](const QString& value) { combo->setCurrentIndex(combo->findData(value)); });
    return combo;
}

void SettingsForm::list(QComboBox& combo, const Choices& choices) const {
    const QSignalBlocker quiet(combo);
    combo.clear();
    for (const auto& [text, value] : choices)
        combo.addItem(text, value);
    const Setting& setting = settingNamed(combo.objectName().toStdString());
    combo.setCurrentIndex(combo.findData(QString::fromStdString(setting.get(holder_.settings()))));
}

/// Where the option can be unset, 0 unsets it.
QWidget* SettingsForm::addNumber(const Setting& setting, SettingsHolder& holder) {
    const bool zeroUnsets = setting.get({}).empty();
    auto* spin = new QSpinBox;
    spin->setRange(zeroUnsets ? 0 : setting.range->first, setting.range->second);
    spin->setSpecialValueText(wordFor(setting.name, zeroUnsets ? "" : std::to_string(spin->minimum())));
    connect(spin, &QSpinBox::valueChanged, this, [&holder, &setting, zeroUnsets](int value) {
        holder.set(setting.name, zeroUnsets && value == 0 ? "" : std::to_string(value));
    });
    bind(setting, holder, spin, [spin](const QString& text) {
        if (text.toInt() != spin->value())
            spin->setValue(text.toInt());
    });
    return spin;
}

QWidget* SettingsForm::addText(const Setting& setting) {
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(wordFor(setting.name, ""));
    connect(edit, &QLineEdit::editingFinished, this, [this, &setting, edit] {
        edit->setModified(false);
        holder_.set(setting.name, edit->text().trimmed().toStdString());
    });
    bind(setting, holder_, edit, [edit](const QString& value) {
        if (!edit->isModified())
            edit->setText(value);
    });
    return edit;
}

QWidget* SettingsForm::addSwitch(const Setting& setting) {
    auto* box = new QCheckBox(labelOf(setting.name));
    connect(box, &QCheckBox::toggled, this, [this, &setting](bool on) { holder_.set(setting.name, on ? "yes" : ""); });
    bind(setting, holder_, box, [box](const QString& value) { box->setChecked(!value.isEmpty()); });
    return box;
}

void SettingsForm::showWhen(QWidget* editor, const std::function<bool(const Settings&)>& applies) {
    const auto refresh = [this, editor, applies] { form_->setRowVisible(editor, applies(holder_.settings())); };
    refresh();
    connect(&holder_, &SettingsHolder::settingsChanged, editor, refresh);
}

} // namespace indt::ui
