#include "panels/sweep_form.h"

#include "data/limits.h"
#include "look/setting_words.h"
#include "panels/steps.h"
#include "state/experiments.h"

#include <map>

namespace indt::ui {
namespace {

/// Something to begin from.
QString suggestedValues(const Setting& setting) {
    static const std::map<std::string_view, const char*> suggestions{{"epochs", "10, 100, 1000"},
                                                                     {"width", "16, 32, 64"},
                                                                     {"steps", "1, 3, 5"},
                                                                     {"loss-weights", "1:1:1, 10:1:1, 1:10:1, 1:1:10"},
                                                                     {"omega", "3, 10, 30, 100"},
                                                                     {"learning-rate", "0.0001, 0.001, 0.01"},
                                                                     {"fit-seed", "0, 100, 200"},
                                                                     {"extra-trees", "0, 100, 400"},
                                                                     {"trees", "10, 30, 100"},
                                                                     {"depth", "5, 8, 12"},
                                                                     {"test-fraction", "0.1, 0.2, 0.4"},
                                                                     {"seed", "0, 100, 200"},
                                                                     {"min-leaf", "1, 5, 20"},
                                                                     {"max-features", "sqrt, all"},
                                                                     {"sample-fraction", "0.25, 0.5, 1"}};
    if (suggestions.contains(setting.name))
        return suggestions.at(setting.name);
    return setting.valueName.empty() ? "no, yes" : shown(setting.valueName).replace("|", ", ");
}

} // namespace

SweepForm::SweepForm(Document& document)
    : document_(document),
      seeds_(makeSpin(
          {"seeds", "Seeds", "How often to fit each combination, with seeds counted up from that at the side."}, 1,
          limits::sweepFits, SweepRequest().seeds)) {
    keep_->setChecked(true);
    variationRows_->setSpacing(4);
    QWidget* rows = holding(variationRows_);
    addVariation(); // first, for the order of the Tab key
    setLayout(inColumn({rows, holding(inRow({makeLabel("Seeds"), seeds_, seeded_, keep_, nullptr, paper_, start_}))}));
    layout()->setSpacing(4);
    variations_.front().setting->setCurrentIndex(variations_.front().setting->findData("coordinates"));

    connect(start_, &QPushButton::clicked, this, [this] { start(false); });
    connect(paper_, &QPushButton::clicked, this, [this] { start(true); });
    document.onAnyChange(this, [this] { refresh(); });
}

/// There is always one row left to fill.
void SweepForm::addVariation() {
    const bool first = variations_.empty();
    QComboBox* setting =
        makeCombo({"varied", "Setting to vary", "Any setting of the networks or of the forest."}, {"nothing"});
    for (const Setting::Group group : {Setting::Group::Fitting, Setting::Group::Forest}) {
        setting->insertSeparator(setting->count());
        for (const Setting& option : allSettings())
            if (option.group == group)
                setting->addItem(labelOf(option.name), shown(option.name));
    }
    setting->setMaxVisibleItems(setting->count());
    auto* values = named(new QLineEdit,
                         {"variedValues", "Its values",
                          "Values with commas between. “auto” is the automatic one, and loss weights come in threes."});
    values->setEnabled(false);
    QLabel* caption = makeLabel(first ? "Vary" : "and");
    caption->setMinimumWidth(fontMetrics().horizontalAdvance("Seeds"));
    QWidget* row = holding(inRow({caption, setting, makeLabel("over"), values}));
    variationRows_->addWidget(row);
    if (!first)
        setTabOrder(variations_.back().values, setting);
    setTabOrder(setting, values);
    variations_.push_back({row, setting, values});

    connect(values, &QLineEdit::returnPressed, start_, &QPushButton::click);
    connect(setting, &QComboBox::currentIndexChanged, this, [this, setting, values] {
        const std::string name = setting->currentData().toString().toStdString();
        values->setEnabled(!name.empty());
        values->setText(name.empty() ? "" : suggestedValues(settingNamed(name)));
        const auto isFree = [](const VariationRow& variation) { return variation.setting->currentIndex() == 0; };
        while (variations_.size() > 1 && isFree(variations_.back()) && isFree(variations_.end()[-2])) {
            variations_.back().row->deleteLater();
            variations_.pop_back();
        }
        if (!isFree(variations_.back()))
            addVariation();
    });
}

void SweepForm::start(bool paperTable) {
    SweepRequest request{.seeds = seeds_->value(),
                         .oneForest = !paperTable && seeded_->currentIndex() == 1,
                         .paperTable = paperTable,
                         .keepFits = keep_->isChecked()};
    for (const VariationRow& variation : variations_)
        if (variation.values->isEnabled() && !paperTable)
            request.variations.emplace_back(variation.setting->currentData().toString().toStdString(),
                                            variation.values->text().toStdString());
    document_.experiments().sweep(request);
}

void SweepForm::refresh() {
    const auto& forest = document_.run().forest;
    const bool canGrow = forest && forest->origin == Origin::Grown && document_.problem().isEmpty();
    const bool ready = obstacleToFitting(document_).isEmpty();
    if (forest && !canGrow && seeded_->isEnabled())
        seeded_->setCurrentIndex(1);
    seeded_->setEnabled(!forest || canGrow);
    start_->setEnabled(ready);
    paper_->setEnabled(ready && canGrow);
}

} // namespace indt::ui
