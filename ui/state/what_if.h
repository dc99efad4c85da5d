#pragma once

#include "explaining/flips.h"
#include "state/explained_run.h"
#include "state/typed_row.h"
#include "views/row_story.h"

namespace indt::ui {

/// One row, with the cells that have been changed in it, and why the model answers it as it does.
class WhatIf : public QObject {
    Q_OBJECT

public:
    /// The run owns it.
    explicit WhatIf(ExplainedRun& run);

    /// Of the run's own data.
    void showRow(Row row);
    void showNewRow(const NewRows& rows, Row row);
    /// None for a new row.
    std::optional<Row> row() const { return row_; }

    const TypedRow& cells() const { return cells_; }
    const TypedRow& ownCells() const { return ownCells_; }
    void setCells(TypedRow cells);
    /// Makes the change that one of the flips names.
    void tryFlip(std::size_t number);

    /// While a row is edited, its last story and flips stay until the next. They are null after a problem.
    const std::shared_ptr<const RowStory>& story() const { return story_; }
    /// Also null where the target is a number.
    const std::shared_ptr<const RowFlips>& flips() const { return flips_; }
    /// Why the cells cannot be read, if they cannot.
    const QString& problem() const { return problem_; }

signals:
    void cellsChanged();
    void storyChanged();
    void flipsChanged();

private:
    void take(const NewRows& rows, Row row);
    void forget(const QString& problem);
    void find();

    ExplainedRun& run_;
    std::optional<Row> row_;
    Matrix ownValues_; ///< of the row as it came
    TypedRow ownCells_;
    TypedRow cells_;
    bool behind_ = false; ///< the flips, and perhaps the story, are not yet those of the cells
    std::shared_ptr<const RowStory> story_;
    std::shared_ptr<const RowFlips> flips_;
    QString problem_;
    JobRunner jobs_;
};

} // namespace indt::ui
