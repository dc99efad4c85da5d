#include "panels/class_controls.h"

#include "base/text.h"
#include "run/class_choices.h"

#include <QFormLayout>

namespace indt::ui {

ClassControls::ClassControls(Document& document) : document_(document) {
    cost_->setRange(0.01, 1e6);
    cost_->setKeyboardTracking(false);
    cost_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    form->setVerticalSpacing(4);
    for (QWidget* editor : std::array<QWidget*, 2>{positive_, cost_})
        form->addRow(makeLabel(editor->accessibleName()), editor);

    connect(positive_, &QComboBox::activated, this, [this] { document_.set("positive", shownClass()); });
    connect(cost_, &QDoubleSpinBox::valueChanged, this, &ClassControls::changeCost);
    connect(&document, &Document::settingsChanged, this, &ClassControls::refresh);
    connect(&document, &Document::tableChanged, this, &ClassControls::refresh);
}

std::string ClassControls::shownClass() const {
    return positive_->currentData().toString().toStdString();
}

void ClassControls::changeCost(double cost) {
    Settings settings = document_.settings();
    std::vector<ClassCost>& costs = settings.induction.costs;
    std::erase_if(costs, [&](const ClassCost& given) { return given.name == shownClass(); });
    if (cost != 1)
        costs.push_back({shownClass(), cost});
    document_.changeSettings(std::move(settings));
}

void ClassControls::refresh() {
    const auto& table = document_.table();
    if (!table || table->task != Task::Classification)
        return;
    const Column& target = table->columns[table->target];
    const InductionOptions& options = document_.settings().induction;
    const QSignalBlocker quietChoice(positive_);
    const QSignalBlocker quietCost(cost_);
    positive_->clear();
    if (target.categories.size() != 2)
        positive_->addItem("None", "");
    for (const std::string& name : target.categories)
        positive_->addItem(shown(shortened(name, 60)), QString::fromStdString(name));
    const auto data = document_.data();
    if (options.positive.empty() && target.categories.size() == 2 && data)
        positive_->setCurrentIndex(static_cast<int>(rarerOfTwo(*data)));
    else
        positive_->setCurrentIndex(std::max(0, positive_->findData(QString::fromStdString(options.positive))));
    const auto given = std::ranges::find(options.costs, shownClass(), &ClassCost::name);
    cost_->setValue(given != options.costs.end() ? given->cost : 1);
    cost_->setEnabled(!shownClass().empty());
}

} // namespace indt::ui
