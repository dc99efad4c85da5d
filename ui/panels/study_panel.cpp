#include "panels/study_panel.h"

namespace indt::ui {

StudyPanel::StudyPanel(const Document& document, const QString& purpose, QSpinBox* count, const Naming& action,
                       const std::function<void(int, std::uint64_t)>& start)
    : document_(document), count_(count) {
    QLabel* explanation = makeParagraph("purpose", Role::Hint);
    explanation->setText(purpose);
    QPushButton* button = makeButton(action, Emphasis::Primary);
    table_->setTextFormat(Qt::RichText);
    followUps_->hide();

    QWidget* row =
        holding(inRow({makeLabel(count->accessibleName()), count, makeLabel("Seed"), seed_, button, nullptr}));
    controls_ = inColumn({explanation, row, nullptr});
    halves_ = inRow({holding(controls_), holding(inColumn({table_, remark_, followUps_, nullptr}))});
    halves_->setContentsMargins(10, 8, 10, 4);
    halves_->setSpacing(20);
    halves_->setStretch(0, 2);
    halves_->setStretch(1, 3);
    setLayout(inColumn({scrolling(holding(halves_))}));

    bind(button, start);
    connect(&document, &Document::activityChanged, this, [this] { followUps_->setEnabled(document_.isFree()); });
}

void StudyPanel::bind(QPushButton* button, const std::function<void(int, std::uint64_t)>& start) {
    connect(button, &QPushButton::clicked, this,
            [this, start] { start(count_->value(), static_cast<std::uint64_t>(seed_->value())); });
    connect(&document_, &Document::activityChanged, button, [this, button] { button->setEnabled(document_.isFree()); });
}

void StudyPanel::addAlternative(QPushButton* button, const std::function<void(int, std::uint64_t)>& start) {
    controls_->insertWidget(controls_->count() - 1, button, 0, Qt::AlignLeft);
    bind(button, start);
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
