#pragma once

#include "panels/saving_links.h"
#include "plots/loss_charts.h"

#include <QCheckBox>

namespace indt::ui {

/// The ticked fits' curves, and that of a running fit, on the same axes.
class OverlayPanel : public QWidget {
public:
    explicit OverlayPanel(Document& document);

private:
    void plot();
    void showValuesAt(double epoch);

    const Document& document_;
    OverlayChart chart_;
    ChartView* plot_ = named(new ChartView(ChartView::Legend::None), {"overlay", "The ticked fits' curves", ""});
    QComboBox* loss_ = makeCombo({"overlaidLoss", "Loss", "Which loss to plot, as a mean over the trees."},
                                 {"Total loss", "Feature loss", "Threshold loss", "Leaf loss"});
    QCheckBox* logarithmic_ = named(new QCheckBox("Logarithmic epochs"),
                                    {"logEpochs", "Logarithmic epochs", "For fits of very different lengths."});
    QLabel* hint_ = makeLabel({}, Role::Hint);
    QPushButton* save_;
};

} // namespace indt::ui
