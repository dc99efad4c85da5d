#include "panels/steps.h"

#include "base/text.h"
#include "panels/class_controls.h"
#include "panels/notice.h"
#include "panels/settings_form.h"
#include "panels/target_choice.h"

#include <QFileInfo>

namespace indt::ui {
namespace {

SettingsForm::Choices groupChoices(const Document& document) {
    const auto& table = document.table();
    if (!table) // so that a choice which is refused can be taken back
        return SettingsForm::choicesAmong({}, {});
    const std::string found = table->groups.empty() ? "none" : table->columns[table->groups.front()].name;
    return SettingsForm::choicesAmong(table->layout.names, table->options.group.empty() ? found : "");
}

SettingsForm::Choices weightChoices(const Document& document) {
    std::vector<std::string> names;
    if (const auto& table = document.table())
        for (const Column& column : table->columns)
            if (column.kind == ColumnKind::Numeric && !column.style.isTime())
                names.push_back(column.name);
    SettingsForm::Choices choices = SettingsForm::choicesAmong(names, {});
    choices.front().first = "None";
    return choices;
}

QString dataSummary(const Document& document) {
    QString name = QFileInfo(document.path()).fileName();
    const auto& table = document.table();
    if (!table)
        return name;
    const std::size_t classes = table->columns[table->target].categories.size();
    return name + shown(": " + counted(table->usableRows(), "row") + ", " +
                        (table->task == Task::Regression ? "regression" : counted(classes, "class", "classes")) + ".");
}

/// Which rows are held out, and how much each counts. They hold for every model that is made from the data.
QWidget* makeRowOptions(Document& document) {
    auto* form = new SettingsForm(document, {"seed", "test-fraction", "split"});
    QComboBox* group = form->addChoice("group");
    QComboBox* weights = form->addChoice("weights");
    form->add("class-weight");
    QObject::connect(&document, &Document::tableChanged, form, [=, &document] {
        form->list(*group, groupChoices(document));
        form->list(*weights, weightChoices(document));
        for (QComboBox* choice : {group, weights})
            form->form().setRowVisible(choice, document.hasDataFile());
    });
    document.onAnyChange(form, [=, &document] {
        for (QComboBox* choice : {group, weights})
            choice->setEnabled(document.canReadAgain());
    });
    return form;
}

} // namespace

QWidget* makeDataStep(Document& document, const JobChoice& choice, const StepActions& actions) {
    QLabel* status = makeParagraph("dataStatus", Role::Hint);
    QLabel* caption = makeLabel("Target");
    caption->setMinimumWidth(caption->fontMetrics().averageCharWidth() * 8);
    QWidget* target = holding(inRow({caption, makeTargetChoice("target", document)}));
    QPushButton* confirm = makeButton({"confirmTarget", "Yes", "This is the column to predict."}, Emphasis::Link);
    auto* guess = new Notice("guessedTarget", Role::Warning, confirm);
    QWidget* classes = holding(inColumn({new ClassControls(document)}));
    QWidget* more = makeRowOptions(document);
    QWidget* corner = holding(
        inRow({buttonFor("openOther", "Open…", actions.open, Emphasis::Link), disclosureFor("moreData", more)}));
    QWidget* card = cardOf(makeLabel("1  Data", Role::Heading), corner, {status, target, guess, classes, more});

    QObject::connect(confirm, &QPushButton::clicked, &document, &Document::confirmTarget);
    const auto refresh = [=, &document, &choice] {
        const auto& table = document.table();
        status->setText(dataSummary(document));
        guess->setText(document.targetIsGuessed() ? "A guess. Is it the target?" : "");
        classes->setVisible(choice.is(WindowJob::FindTree) && table && table->task == Task::Classification);
    };
    document.onAnyChange(card, refresh);
    choice.follow(card, refresh);
    return card;
}

} // namespace indt::ui
