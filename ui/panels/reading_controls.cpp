#include "panels/reading_controls.h"

#include "look/widgets.h"

namespace indt::ui {

ReadingControls::ReadingControls(SettingsHolder& holder, std::initializer_list<const char*> others)
    : holder_(holder), forms_{new SettingsForm(holder, {"delimiter", "decimal", "header"}),
                              new SettingsForm(holder, {"date-order", "encoding", "missing"}),
                              new SettingsForm(holder, others)} {
    sheet_ = forms_[2]->addChoice("sheet");
    setLayout(inRow({forms_[0], forms_[1], forms_[2]}));
    layout()->setSpacing(14);
    showSheets({});
}

void ReadingControls::showSheets(const std::vector<std::string>& sheets, const std::string& found) {
    forms_[0]->form().setRowVisible(findChild<QWidget*>("delimiter"), sheets.empty());
    forms_[1]->form().setRowVisible(findChild<QWidget*>("encoding"), sheets.empty());
    forms_[2]->form().setRowVisible(sheet_, !sheets.empty());
    forms_[2]->list(*sheet_, SettingsForm::choicesAmong(sheets, found));
}

void ReadingControls::showFindings(const std::optional<ReadingOptions>& found) {
    for (const char* name : {"delimiter", "decimal", "header", "task"}) {
        const Setting& setting = settingNamed(name);
        const bool isOwn = found && setting.get(holder_.settings()).empty();
        if (auto* combo = findChild<QComboBox*>(name))
            combo->setItemText(0, isOwn ? shown("Automatic: " + setting.get({*found})) : "Automatic");
    }
}

} // namespace indt::ui
