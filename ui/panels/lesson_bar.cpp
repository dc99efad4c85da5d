#include "panels/detail_panels.h"

#include "look/widgets.h"

namespace indt::ui {

QWidget* makeLessonBar(Lesson& lesson) {
    QLabel* line = makeParagraph("lesson");
    line->setMinimumHeight(2 *
                           line->fontMetrics().lineSpacing()); // so that the diagram keeps its size as the text changes
    QPushButton* next = makeButton({"tryNext", "Try the next thing", "Go on with this (Alt+N)."}, Emphasis::Primary);
    QPushButton* dismiss =
        makeButton({"dismissLesson", "Hide", "Hide these explanations for this sample."}, Emphasis::Link);
    auto* bar = new QFrame;
    setRole(*bar, Role::Lesson);
    QHBoxLayout* row = inRow({line, next, dismiss});
    row->setStretch(0, 1);
    row->setSpacing(10);
    bar->setLayout(row);
    bar->hide();

    QObject::connect(next, &QPushButton::clicked, &lesson, &Lesson::takeSuggestion);
    QObject::connect(dismiss, &QPushButton::clicked, &lesson, &Lesson::dismiss);
    QObject::connect(&lesson, &Lesson::changed, bar, [=, &lesson] {
        line->setText(lesson.line());
        if (const auto& suggestion = lesson.suggestion()) {
            next->setText(shown(suggestion->title));
            next->setAccessibleName(next->text());
            next->setShortcut(Qt::ALT | Qt::Key_N); // which a new text removes
        }
        next->setVisible(lesson.suggestion().has_value());
        bar->setVisible(!lesson.line().isEmpty());
    });
    return bar;
}

} // namespace indt::ui
