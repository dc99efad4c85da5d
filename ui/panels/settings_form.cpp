#include "panels/settings_form.h"

#include "look/setting_words.h"
#include "look/widgets.h"

#include <QCheckBox>
#include <QLineEdit>

namespace indt::ui {

SettingsForm::SettingsForm(Document& document) : document_(document), form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setVerticalSpacing(4);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void SettingsForm::bind(const char* name, QWidget* editor, const std::function<void(const QString&)>& show) {
    const Setting& setting = settingNamed(name);
    const QString label = labelOf(name);
    named(editor, {name, label, shown(setting.help)});
    const auto refresh = [this, &setting, editor, show] {
        const QSignalBlocker quiet(editor);
        show(QString::fromStdString(setting.get(document_.settings())));
    };
    refresh();
    connect(&document_, &Document::settingsChanged, editor, refresh);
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

QWidget* SettingsForm::addChoice(const char* name, const Choices& choices) {
    auto* combo = new QComboBox;
    for (const auto& [text, value] : choices)
        combo->addItem(text, value);
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, name, combo] { document_.set(name, combo->currentData().toString().toStdString()); });
    bind(name, combo, [combo](const QString& value) { combo->setCurrentIndex(combo->findData(value)); });
    return combo;
}

QWidget* SettingsForm::addFileChoice(const char* name, const std::function<Choices()>& choicesNow) {
    auto* combo = static_cast<QComboBox*>(addChoice(name, {}));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(&document_, &Document::tableChanged, combo, [this, name, combo, choicesNow] {
        const QSignalBlocker quiet(combo);
        combo->clear();
        for (const auto& [text, value] : choicesNow())
            combo->addItem(text, value);
        combo->setCurrentIndex(combo->findData(QString::fromStdString(settingNamed(name).get(document_.settings()))));
    });
    return combo;
}

QWidget* SettingsForm::addNumber(const char* name, int least, int most, const QString& leastMeans) {
    auto* spin = new QSpinBox;
    spin->setRange(least, most);
    spin->setSpecialValueText(leastMeans);
    const bool leastUnsets = settingNamed(name).get({}).empty();
    connect(spin, &QSpinBox::valueChanged, this, [this, name, least, leastUnsets](int value) {
        document_.set(name, leastUnsets && value == least ? "" : std::to_string(value));
    });
    bind(name, spin, [spin, least](const QString& text) {
        if (const int value = text.isEmpty() ? least : text.toInt(); value != spin->value())
            spin->setValue(value);
    });
    return spin;
}

QWidget* SettingsForm::addText(const char* name, const QString& placeholder) {
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(placeholder);
    connect(edit, &QLineEdit::editingFinished, this, [this, name, edit] {
        edit->setModified(false);
        document_.set(name, edit->text().trimmed().toStdString());
    });
    bind(name, edit, [edit](const QString& value) {
        if (!edit->isModified())
            edit->setText(value);
    });
    return edit;
}

QWidget* SettingsForm::addSwitch(const char* name) {
    auto* box = new QCheckBox(labelOf(name));
    connect(box, &QCheckBox::toggled, this, [this, name](bool on) { document_.set(name, on ? "yes" : ""); });
    bind(name, box, [box](const QString& value) { box->setChecked(!value.isEmpty()); });
    return box;
}

void SettingsForm::showWhen(QWidget* editor, const std::function<bool(const Settings&)>& applies) {
    const auto refresh = [this, editor, applies] { form_->setRowVisible(editor, applies(document_.settings())); };
    refresh();
    connect(&document_, &Document::settingsChanged, editor, refresh);
}

} // namespace indt::ui
