#pragma once

#include "look/widgets.h"
#include "state/document.h"

#include <QListWidget>
#include <QMenu>

namespace indt::ui {

class SizePlot;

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
    SizePlot* plot_;
    QComboBox* rows_ = makeCombo(
        {"plottedRows", "Rows plotted",
         "The search never sees the held-out rows. If you pick a size by them, expect a little less on new rows."},
        {"Held-out rows", "Training rows"});
    QListWidget* trees_ = named(new QListWidget, {"alternatives", "Trees that do about as well", ""});
    QLabel* noOthers_ = makeParagraph("noAlternatives", Role::Hint);
    QPushButton* forbid_ =
        makeButton({"forbid", "Forbid a column", "Search again without one of the columns that these trees test."});
    QMenu* columns_ = new QMenu(this);
    QLabel* forbidden_ = makeParagraph("forbidden", Role::Hint);
};

} // namespace indt::ui
