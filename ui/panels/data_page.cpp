#include "panels/data_page.h"

#include "base/text.h"
#include "look/setting_words.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "reading/table_notes.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {
namespace {

/// "Automatic", with what that found, and then the names.
SettingsForm::Choices choicesAmong(const std::vector<std::string>& names, const std::string& found) {
    SettingsForm::Choices choices{{shown(found.empty() ? "Automatic" : "Automatic: " + shortened(found, 60)), ""}};
    for (const std::string& name : names)
        choices.emplace_back(shown(shortened(name, 100)), QString::fromStdString(name));
    return choices;
}

SettingsForm::Choices sheetChoices(const Document& document) {
    const bool found = document.table() && document.table()->options.sheet.empty();
    return choicesAmong(document.sheets(), found ? document.table()->layout.sheets.chosen : "");
}

SettingsForm::Choices groupChoices(const Document& document) {
    const auto& table = document.table();
    if (!table) // so that a choice which is refused can be taken back
        return choicesAmong({}, {});
    const std::string found = table->groups.empty() ? "none" : table->columns[table->groups.front()].name;
    return choicesAmong(table->layout.names, table->options.group.empty() ? found : "");
}

SettingsForm::Choices weightChoices(const Document& document) {
    std::vector<std::string> names;
    if (const auto& table = document.table())
        for (const Column& column : table->columns)
            if (column.kind == ColumnKind::Numeric && !column.style.isTime())
                names.push_back(column.name);
    SettingsForm::Choices choices = choicesAmong(names, {});
    choices.front().first = "None";
    return choices;
}

/// The options in three columns. "Automatic" also says what was found.
QWidget* makeReadingOptions(Document& document) {
    const std::array forms{new SettingsForm(document), new SettingsForm(document), new SettingsForm(document)};
    const std::array detected{forms[0]->add("delimiter"), forms[0]->add("decimal"), forms[1]->add("header"),
                              forms[1]->add("task")};
    forms[0]->add("date-order");
    QComboBox* group = forms[1]->addChoice("group");
    QComboBox* sheet = forms[2]->addChoice("sheet");
    QWidget* encoding = forms[2]->add("encoding");
    forms[2]->add("missing");
    QComboBox* weights = forms[2]->addChoice("weights");

    QWidget* options = holding(inRow({forms[0], forms[1], forms[2]}));
    options->layout()->setSpacing(18);
    QObject::connect(&document, &Document::activityChanged, options, [&document, options] {
        options->setEnabled(document.isFree() || document.activity() == Activity::Reading);
    });
    QObject::connect(&document, &Document::tableChanged, options, [=, &document] {
        options->setVisible(document.hasDataFile());
        forms[1]->list(*group, groupChoices(document));
        forms[2]->list(*sheet, sheetChoices(document));
        forms[2]->list(*weights, weightChoices(document));
        const bool isWorkbook = !document.sheets().empty();
        forms[2]->form().setRowVisible(sheet, isWorkbook);
        forms[2]->form().setRowVisible(encoding, !isWorkbook);
        forms[0]->form().setRowVisible(detected[0], !isWorkbook);
        for (QWidget* editor : detected) {
            const Setting& setting = settingNamed(editor->objectName().toStdString());
            const bool found = document.table() && setting.get({document.table()->options}).empty();
            static_cast<QComboBox*>(editor)->setItemText(
                0, found ? shown("Automatic: " + setting.get({findingsOf(*document.table())})) : "Automatic");
        }
    });
    return options;
}

} // namespace

DataPage::DataPage(Document& document) : columns_(document), preview_(document) {
    auto* problem = new Notice("problem", Role::Failure);
    QLabel* notes = makeParagraph("dataNotes", Role::Hint);
    notes->setAlignment(Qt::AlignTop);
    QScrollArea* notesArea = scrolling(notes);
    QTableView* columns = makeTable({"columns", "Columns", ""}, &columns_);
    QTableView* cells = makeTable({"cells", "The file's rows", ""}, &preview_);
    columns->horizontalHeader()->setStretchLastSection(true);
    columns->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    columns->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(columns);
    splitter->addWidget(cells);
    splitter->setSizes({200, 400});

    QVBoxLayout* column = inColumn({makeReadingOptions(document), problem, notesArea, splitter});
    column->setContentsMargins(8, 8, 8, 8);
    column->setStretchFactor(splitter, 1);
    setLayout(column);

    connect(&document, &Document::tableChanged, this, [=, &document] {
        problem->setText(document.problem());
        std::vector<Message> lines = document.table() ? notesOn(*document.table()) : std::vector<Message>();
        if (!document.hasDataFile())
            lines.emplace_back(
                "These are the rows and columns that the run holds. To read them differently, open the data file.");
        QStringList bulleted;
        for (const Message& line : lines)
            bulleted << "•  " + worded(line);
        notes->setText(bulleted.join('\n'));
        constexpr qsizetype mostLinesInView = 6;
        notesArea->setFixedHeight(static_cast<int>(std::min(bulleted.size() + 1, mostLinesInView)) *
                                  notes->fontMetrics().lineSpacing()); // one more, for a note that wraps
        notesArea->setVisible(!lines.empty());
        fitColumns(*columns);
        fitColumns(*cells);
    });
}

} // namespace indt::ui
