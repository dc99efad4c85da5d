#include "state/what_if.h"

#include "look/setting_words.h"

namespace indt::ui {
namespace {

/// Only a cell that was changed is read from its text. The others keep their values to the last bit.
Matrix withChanges(Matrix values, const TypedRow& own, TypedRow cells, const Dataset& data) {
    std::erase_if(cells,
                  [&](const auto& cell) { return own.contains(cell.first) && own.at(cell.first) == cell.second; });
    const NewRows read = readTypedRow(cells, data);
    for (std::size_t column = 0; column < data.inputs.size(); ++column)
        if (cells.contains(data.inputs[column].name))
            values.columns[column] = read.values.columns[column];
    return values;
}

} // namespace

WhatIf::WhatIf(ExplainedRun& run) : QObject(&run), run_(run) {
    setObjectName("whatIf");
    run.follow(jobs_);
    connect(&run, &ExplainedRun::forestChanged, this, [this] { showRow(0); });
    connect(&run, &ExplainedRun::outdated, this, [this] {
        behind_ = true;
        forget({});
    });
    connect(&run, &ExplainedRun::workWanted, this, [this] {
        if (behind_)
            find();
    });
}

void WhatIf::showRow(Row row) {
    if (!run_.forest())
        return;
    row_ = row;
    take({run_.forest()->data->values}, row);
}

void WhatIf::showNewRow(const NewRows& rows, Row row) {
    row_.reset();
    take(rows, row);
}

void WhatIf::take(const NewRows& rows, Row row) {
    ownValues_ = rows.values.gathered({row});
    ownCells_ = typedRowOf(rows, row, *run_.forest()->data);
    forget({});
    setCells(ownCells_);
}

void WhatIf::setCells(TypedRow cells) {
    cells_ = std::move(cells);
    behind_ = true;
    emit cellsChanged();
    if (run_.mayWork())
        find();
}

void WhatIf::tryFlip(std::size_t number) {
    if (behind_ || !flips_ || number >= flips_->flips.size())
        return;
    const Flip& flip = flips_->flips[number];
    const Dataset& data = *run_.forest()->data;
    const std::string& name = data.inputs[flip.column].name;
    NewRows changed{ownValues_};
    changed.values.columns[flip.column] = std::make_shared<const std::vector<double>>(1, flip.to);
    TypedRow cells = cells_;
    cells[name] = typedRowOf(changed, 0, data)[name];
    setCells(std::move(cells));
}

void WhatIf::forget(const QString& problem) {
    story_ = nullptr;
    flips_ = nullptr;
    problem_ = problem;
    emit storyChanged();
    emit flipsChanged();
}

void WhatIf::find() {
    Matrix row;
    try {
        row = withChanges(ownValues_, ownCells_, cells_, *run_.forest()->data);
    } catch (const Error& error) {
        jobs_.cancel();
        forget(worded(error.message()));
        return;
    }
    jobs_.start([this, row, model = run_.model(), scales = run_.scales(), label = run_.label(),
                 threads = run_.threads()](const JobContext& job) -> Delivery {
        job.post([this, story = std::make_shared<const RowStory>(storyOf(model, row, label, threads, job))] {
            story_ = story;
            problem_.clear();
            emit storyChanged();
        });
        std::shared_ptr<const RowFlips> flips;
        if (model->schema().task == Task::Classification)
            flips = std::make_shared<const RowFlips>(
                FlipFinder(model->explainer(Original).ensemble(), *scales).flipsOf(row, job));
        return [this, flips] {
            flips_ = flips;
            behind_ = false;
            emit flipsChanged();
        };
    });
}

} // namespace indt::ui
