#pragma once

#include "look/widgets.h"
#include "state/document.h"

#include <QDoubleSpinBox>

namespace indt::ui {

/// The class of interest, and what missing a row of it costs. Each class keeps its cost while another is shown.
class ClassControls : public QWidget {
public:
    explicit ClassControls(Document& document);

private:
    void refresh();
    void changeCost(double cost);
    /// The class that the cost is of. Empty if there is none.
    std::string shownClass() const;

    Document& document_;
    QComboBox* positive_ =
        makeNarrowCombo({"positive", "Class of interest", "The class whose rate the leaves and the segments give."});
    QDoubleSpinBox* cost_ =
        named(new QDoubleSpinBox,
              {"cost", "Cost of a miss",
               "What it costs to miss a row of this class. Missing any other costs 1, unless you set that too."});
};

} // namespace indt::ui
