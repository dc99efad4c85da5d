#include "panels/study_panel.h"

namespace indt::ui {

StudyPanel::StudyPanel(const Document& document, const QString& purpose, QSpinBox* count, const Naming& action,
                       const std::function<void(int, std::uint64_t)>& start) {
    QLabel* explanation = makeParagraph("purpose", Role::Hint);
    explanation->setText(purpose);
    QSpinBox* seed = makeSpin({"studySeed", "Seed", "One seed gives one result."}, 0, 999'999, 1);
    QPushButton* button = makeButton(action, Emphasis::Primary);
    table_->setTextFormat(Qt::RichText);
    followUps_->hide();

    QWidget* controls =
        holding(inRow({makeLabel(count->accessibleName()), count, makeLabel("Seed"), seed, button, nullptr}));
    QHBoxLayout* halves = inRow({holding(inColumn({explanation, controls, nullptr})),
                                 holding(inColumn({table_, remark_, followUps_, nullptr}))});
    halves->setContentsMargins(10, 8, 10, 4);
    halves->setSpacing(20);
    halves->setStretch(0, 2);
    halves->setStretch(1, 3);
    setLayout(inColumn({scrolling(holding(halves))}));

    connect(button, &QPushButton::clicked, this,
            [=] { start(count->value(), static_cast<std::uint64_t>(seed->value())); });
    connect(&document, &Document::activityChanged, this, [this, button, &document] {
        button->setEnabled(document.isFree());
        followUps_->setEnabled(document.isFree());
    });
}

void StudyPanel::setFollowUps(std::initializer_list<QWidget*> widgets) {
    followUps_->setLayout(inRow(widgets));
}

void StudyPanel::showFindings(const Report& report) {
    say(*table_, report.table.empty() ? "" : tableMarkup(report.table));
    say(*remark_, shown(report.remark));
    followUps_->setVisible(!report.table.empty());
}

} // namespace indt::ui
