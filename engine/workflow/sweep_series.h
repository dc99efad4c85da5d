#pragma once

#include "base/report.h"
#include "run/notebook.h"

namespace indt {

/// What one of several data files gave under the same plan. A file that was not reached has no cells.
struct FileSweep {
    std::string data;
    Task task = Task::Classification;
    Sweep sweep;
};

/// Adds one file's table below the others, under a first column "data". Only the first table keeps its headings.
void appendRows(TextTable& all, const std::string& data, TextTable table);

/// The cells that every file has finished. Each seed's figure is its mean over the files, so every file counts the
/// same. Accuracy and R² have no mean together.
Sweep meanOf(std::span<const FileSweep> files);

/// A row per file and cell, and then the mean's. One file gets the report of its own sweep.
Report reportOf(std::span<const FileSweep> files, Deviations deviations, std::span<const Figure> figures);

} // namespace indt
