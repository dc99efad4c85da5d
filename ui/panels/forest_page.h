#pragma once

#include "look/legend.h"
#include "look/widgets.h"
#include "plots/bar_list.h"
#include "plots/confusion_view.h"
#include "plots/thumbnails.h"

#include <QTimer>

namespace indt::ui {

/// Every tree at a glance, beside both models' figures.
class ForestPage : public QWidget {
public:
    ForestPage(const Document& document, Viewer& viewer);
    const Thumbnails& thumbnails() const { return *thumbnails_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    /// A large forest takes seconds to compare, and until then the page shows the run before it.
    void admitDelay();

    const Document& document_;
    const Viewer& viewer_;
    Thumbnails* thumbnails_;
    QTimer patience_;
    Legend* legend_ = new Legend;
    QLabel* scores_ = makeParagraph("scores");
    QLabel* facts_ = makeParagraph("facts", Role::Hint);
    PerSide<ConfusionView*> confusion_{new ConfusionView("originalConfusion", ""),
                                       new ConfusionView("reconstructedConfusion", "")};
    BarList* importance_ = new BarList("importance", "Column importance");
};

} // namespace indt::ui
