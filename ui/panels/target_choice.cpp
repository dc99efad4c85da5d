#include "panels/target_choice.h"

#include "base/text.h"
#include "look/widgets.h"

namespace indt::ui {

QComboBox* makeTargetChoice(const char* id, Document& document) {
    QComboBox* target = makeNarrowCombo({id, "Target", shown(settingNamed("target").help)});
    QObject::connect(target, &QComboBox::activated, target, [&document](int column) {
        document.editSettings([&](Settings& settings) {
            settings.reading.target = document.table()->columns[column].name;
            settings.reading.task.reset();
            std::erase(settings.reading.ignore, settings.reading.target);
        });
    });
    QObject::connect(&document, &Document::tableChanged, target, [target, &document] {
        target->clear();
        if (!document.table())
            return;
        for (const Column& column : document.table()->columns)
            target->addItem(shown(shortened(column.name, 100)));
        target->setCurrentIndex(static_cast<int>(document.table()->target));
    });
    document.onAnyChange(target, [target, &document] { target->setEnabled(document.canReadAgain()); });
    return target;
}

} // namespace indt::ui
