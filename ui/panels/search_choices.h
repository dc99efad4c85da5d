#pragma once

#include "look/widgets.h"
#include "state/document.h"

#include <QListWidget>
#include <QMenu>

namespace indt::ui {

class ChartView;

/// The column beside the small trees, from which to choose another size, another tree, or other columns.
class SearchChoices : public QWidget {
public:
    explicit SearchChoices(Document& document);

private:
    void refresh();
    void listTrees(const Induction& found);
    void listColumns();
    void searchWith(const std::function<void(InductionOptions&)>& edit);

    Document& document_;
    ChartView* plot_;
    QListWidget* trees_ = named(new QListWidget, {"alternatives", "Trees that do about as well", ""});
    QLabel* noOthers_ = makeParagraph("noAlternatives", Role::Hint);
    QPushButton* forbid_ =
        makeButton({"forbid", "Forbid a column", "Search again without one of the columns that these trees test."});
    QMenu* columns_ = new QMenu(this);
    QLabel* forbidden_ = makeParagraph("forbidden", Role::Hint);
};

} // namespace indt::ui
