#pragma once

#include "look/widgets.h"
#include "state/document.h"

#include <QCheckBox>
#include <QLineEdit>

namespace indt::ui {

/// What to vary and over how many seeds, and the buttons that start the sweep.
class SweepForm : public QWidget {
public:
    explicit SweepForm(Document& document);

private:
    struct VariationRow {
        QWidget* row;
        QComboBox* setting;
        QLineEdit* values;
    };

    void addVariation();
    void start(bool paperTable);
    void refresh();

    Document& document_;
    std::vector<VariationRow> variations_;
    QVBoxLayout* variationRows_ = inColumn({});
    QSpinBox* seeds_;
    QComboBox* seeded_ = makeCombo(
        {"seeded", "What the seeds change",
         "Each seed can grow a forest of its own, by the settings at the side, or fit the forest that is shown."},
        {"of forest and networks", "of the networks alone"});
    QCheckBox* keep_ = named(new QCheckBox("Keep the fits"),
                             {"keepFits", "Keep the fits",
                              "Add each fit to the rows above. Without that, a large sweep needs far less memory."});
    QPushButton* start_ =
        makeButton({"sweep", "Sweep", "Fit every combination. All else is as in the side panel."}, Emphasis::Primary);
    QPushButton* paper_ = makeButton(
        {"paperTable", "The paper's table",
         "Forests of 10 trees at depth 5, by separate networks and a meta-model under both recipes, beside the "
         "published figures. The other fitting options are those at the side."});
};

} // namespace indt::ui
