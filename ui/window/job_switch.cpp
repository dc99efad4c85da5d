#include "window/job_switch.h"

#include "look/widgets.h"

#include <QToolButton>

namespace indt::ui {
namespace {

QHBoxLayout* rowOfJobs(JobChoice& choice, const std::function<QAbstractButton*(const WindowJobInfo&)>& makeJobButton) {
    QHBoxLayout* row = inRow({});
    for (const WindowJobInfo& info : windowJobs) {
        QAbstractButton* button = makeJobButton(info);
        button->setCheckable(true);
        const auto refresh = [button, &choice, &info] { button->setChecked(choice.is(info.job)); };
        choice.follow(button, refresh);
        QObject::connect(button, &QAbstractButton::clicked, &choice, [refresh, &choice, &info] {
            choice.choose(info.job);
            refresh(); // a click on the chosen one has just unchecked it
        });
        row->addWidget(button);
    }
    return row;
}

} // namespace

QWidget* makeJobSwitch(JobChoice& choice) {
    QHBoxLayout* row = rowOfJobs(choice, [](const WindowJobInfo& info) {
        auto* button = named(new QToolButton, {info.id, info.title, info.about});
        button->setText(info.title);
        button->setProperty("step", true);
        return button;
    });
    row->addStretch();
    row->setContentsMargins(6, 2, 6, 0);
    row->setSpacing(4);
    return holding(row);
}

QWidget* makeJobCards(JobChoice& choice) {
    return holding(rowOfJobs(choice, [](const WindowJobInfo& info) {
        auto* card = named(new QPushButton, {info.id, info.title, info.about});
        card->setObjectName(card->objectName() + "Card");
        card->setProperty("choice", true);
        QLabel* about = makeParagraph("aboutJob", Role::Hint);
        about->setText(info.about);
        card->setLayout(inColumn({makeLabel(info.title, Role::Heading), about, nullptr}));
        card->layout()->setContentsMargins(12, 9, 12, 6);
        card->layout()->setSpacing(3);
        for (QLabel* label : card->findChildren<QLabel*>())
            label->setAttribute(Qt::WA_TransparentForMouseEvents);
        card->setMinimumSize(card->fontMetrics().averageCharWidth() * 34, card->fontMetrics().lineSpacing() * 4 + 22);
        return card;
    }));
}

} // namespace indt::ui
