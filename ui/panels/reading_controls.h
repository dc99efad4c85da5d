#pragma once

#include "panels/settings_form.h"

namespace indt::ui {

/// How a file is read, for the data and for new rows alike.
class ReadingControls : public QWidget {
public:
    /// `others` are the options that only this kind of file has.
    ReadingControls(SettingsHolder& holder, std::initializer_list<const char*> others);

    /// A workbook has its sheets in place of a separator and an encoding. `found` is the one that was taken by itself.
    void showSheets(const std::vector<std::string>& sheets, const std::string& found = {});
    /// Lets "Automatic" say what it has found.
    void showFindings(const std::optional<ReadingOptions>& found);

private:
    const SettingsHolder& holder_;
    std::array<SettingsForm*, 3> forms_;
    QComboBox* sheet_ = nullptr;
};

} // namespace indt::ui
