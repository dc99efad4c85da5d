#include "panels/data_page.h"

#include "look/setting_words.h"
#include "panels/notice.h"
#include "panels/reading_controls.h"
#include "panels/target_choice.h"
#include "reading/columns/table_notes.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {
namespace {

/// Folded away, unless the file has a problem or sheets to choose from.
QWidget* makeReadingOptions(Document& document) {
    auto* controls = new ReadingControls(document, {"task"});
    QPushButton* unfold = disclosureFor("readingOptions", controls, "Change how the file is read");
    QWidget* both = holding(inColumn({holding(inRow({unfold, nullptr})), controls}));
    document.onAnyChange(both, [controls, &document] { controls->setEnabled(document.canReadAgain()); });
    const auto unfoldIfNeeded = [unfold, &document] {
        unfold->setChecked(!document.problem().isEmpty() || document.sheets().size() > 1);
    };
    QObject::connect(&document, &Document::opened, both, unfoldIfNeeded);
    QObject::connect(&document, &Document::tableChanged, both, [=, &document] {
        const auto& table = document.table();
        both->setVisible(document.hasDataFile());
        if (!unfold->isChecked())
            unfoldIfNeeded();
        controls->showSheets(document.sheets(),
                             table && table->options.sheet.empty() ? table->layout.sheets.chosen : "");
        controls->showFindings(table ? std::optional(findingsOf(*table)) : std::nullopt);
    });
    return both;
}

/// The last column is often not the one that a person means.
QWidget* makeTargetQuestion(Document& document) {
    QComboBox* target = makeTargetChoice("guessedTargetChoice", document);
    target->setMinimumContentsLength(16);
    target->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QPushButton* confirm = makeButton({"keepTarget", "That is right", "This is the column to predict."});
    QLabel* reason = makeParagraph("targetGuess");
    reason->setText("This is a guess: the last column that can be used.");
    auto* banner = new QFrame;
    setRole(*banner, Role::Warning);
    QHBoxLayout* row =
        inRow({makeLabel("Which column do you want to predict?", Role::Heading), target, confirm, reason});
    row->setStretchFactor(reason, 1);
    row->setContentsMargins(6, 6, 6, 6);
    banner->setLayout(row);
    QObject::connect(confirm, &QPushButton::clicked, &document, &Document::confirmTarget);
    document.onAnyChange(banner, [banner, &document] { banner->setVisible(document.targetIsGuessed()); });
    return banner;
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

    QVBoxLayout* column =
        inColumn({makeTargetQuestion(document), makeReadingOptions(document), problem, notesArea, splitter});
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
