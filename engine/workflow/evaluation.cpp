#include "workflow/evaluation.h"

#include "base/text.h"

#include <map>

#include <algorithm>

namespace indt {

Exactness exactnessOf(const Forest& original, const Forest& reconstruction) {
    Exactness exact;
    for (std::size_t tree = 0; tree < original.size(); ++tree)
        exact.add(countExactNodes(original[tree], reconstruction[tree]), original[tree]);
    return exact;
}

Evaluation evaluate(const TrainedForest& forest, const Forest* reconstruction, const JobControl& control) {
    const LabelledRows heldOut = forest.labelled(forest.split.heldOut);
    Evaluation evaluation{score(forest.trees, heldOut, control)};
    if (reconstruction != nullptr) {
        evaluation.reconstructed = score(*reconstruction, heldOut, control);
        evaluation.agreement =
            agreement(forest.schema, evaluation.original.predictions, evaluation.reconstructed->predictions);
        evaluation.exact = exactnessOf(forest.trees, *reconstruction);
    }
    return evaluation;
}

Evaluation evaluate(const Run& run, const JobControl& control) {
    return evaluate(*run.forest, run.fit ? &run.reconstruction->trees : nullptr, control);
}

std::string describe(const Exactness& exactness, const Forest& forest) {
    return countText(exactness.trees) + " of " + counted(forest.size(), "tree") + " and " + countText(exactness.nodes) +
           " of " + counted(nodeCount(forest), "node");
}

std::string scoreName(Task task) {
    return task == Task::Regression ? "R²" : "accuracy";
}

std::string scoreText(Task task, double score) {
    if (std::isnan(score))
        return "–";
    return task == Task::Regression ? fixedText(score, 3) : percentText(score);
}

std::vector<std::string> caveatsOf(const Run& run) {
    std::vector<std::string> caveats;
    if (run.forest->origin == Origin::Imported) {
        caveats.emplace_back(
            "The forest was imported and may have trained on the held-out rows, so its scores may be too high.");
        caveats.emplace_back("An imported forest's grids are its own thresholds and leaf values, not the data's.");
    }
    if (run.forest->split.heldOut.empty())
        caveats.emplace_back("No rows are held out, so there are no scores.");
    if (run.fit && run.fit->stopReason == StopReason::Stopped)
        caveats.emplace_back("The fit was stopped before its end.");
    if (run.fit && run.reconstruction->overBudget > 0)
        caveats.push_back("Decoding hit its budget of " + countText(nodeBudget(run.fit->model->width())) +
                          " nodes in " + counted(run.reconstruction->overBudget, "tree") +
                          ", and cut the rest to leaves.");
    return caveats;
}

namespace {

/// Two spellings of what is probably one category. They are never merged, since "a" and "A" may well differ.
std::optional<std::string> noteOnLookalikes(const Column& column) {
    constexpr std::size_t mostCompared = 5'000;
    if (column.ignored || column.categories.size() > mostCompared)
        return std::nullopt;
    std::map<std::string, const std::string*> spellings;
    for (const std::string& name : column.categories)
        if (const auto [first, isNew] =
                spellings.emplace(looseKey(name.ends_with('.') ? name.substr(0, name.size() - 1) : name), &name);
            !isNew)
            return "In " + inQuotes(column.name) + ", " + inQuotes(*first->second) + " and " + inQuotes(name) +
                   " look alike but count as two categories. If they are one, spell them alike.";
    return std::nullopt;
}

} // namespace

std::vector<std::string> notesOn(const Table& table) {
    constexpr std::size_t mostListed = 10;
    std::vector<std::string> notes;
    if (table.layout.titleRows > 0)
        notes.push_back("Skipped " + counted(table.layout.titleRows, "title line") + " above the table.");
    if (const std::size_t lacking = table.rows - table.usableRows(); lacking > 0)
        notes.push_back("Left out " + counted(lacking, "row") + " without a target.");
    std::size_t ignored = 0;
    for (const Column& column : table.columns)
        if (column.ignored && column.ignored != IgnoreReason::Asked && ++ignored <= mostListed)
            notes.push_back("Ignoring " + inQuotes(column.name) + ": " + std::string(explanation(*column.ignored)) +
                            ".");
    if (ignored > mostListed)
        notes.push_back("Ignoring " + counted(ignored - mostListed, "more column") + ".");
    std::size_t lookalikes = 0;
    for (auto column = table.columns.begin(); column != table.columns.end() && lookalikes < mostListed; ++column)
        if (const auto note = noteOnLookalikes(*column)) {
            notes.push_back(*note);
            ++lookalikes;
        }
    return notes;
}

} // namespace indt
