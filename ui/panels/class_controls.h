#pragma once

#include "look/widgets.h"
#include "state/document.h"

#include <QDoubleSpinBox>

namespace indt::ui {

/// The search's settings that only classes have: the class of interest, what missing a row of it costs, and the aim.
/// Each class keeps its cost while another is shown. It hides for regression.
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
        makeCombo({"positive", "Class of interest", "The class by whose rate the segments are ordered."}, {});
    QDoubleSpinBox* cost_ =
        named(new QDoubleSpinBox,
              {"cost", "Missing one costs",
               "What it costs to miss a row of this class. Missing any other costs 1, unless you set that too."});
};

} // namespace indt::ui
