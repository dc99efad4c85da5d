#pragma once

#include "look/widgets.h"
#include "state/document.h"

namespace indt::ui {

/// The frame that adapting and generating share: a count, a seed and a button, then the findings.
class StudyPanel : public QWidget {
public:
    StudyPanel(const Document& document, const QString& purpose, QSpinBox* count, const Naming& action,
               const std::function<void(int count, std::uint64_t seed)>& start);

    /// Puts the findings below the controls, for a narrow place.
    void stack() {
        halves_->setDirection(QBoxLayout::TopToBottom);
        halves_->setSpacing(4);
    }
    /// A second way to start, below the first.
    void addAlternative(QPushButton* button, const std::function<void(int count, std::uint64_t seed)>& start);
    /// Controls that appear with the findings.
    void setFollowUps(std::initializer_list<QWidget*> widgets);
    /// Without rows there are no findings.
    void showFindings(const Report& report);

private:
    void bind(QPushButton* button, const std::function<void(int, std::uint64_t)>& start);

    const Document& document_;
    QSpinBox* count_;
    QSpinBox* seed_ = makeSpin({"studySeed", "Seed", "One seed gives one result."}, 0, 999'999, 1);
    QVBoxLayout* controls_;
    QBoxLayout* halves_;
    QLabel* table_ = makeParagraph("findings");
    QLabel* remark_ = makeParagraph("remark");
    QWidget* followUps_ = new QWidget;
};

} // namespace indt::ui
