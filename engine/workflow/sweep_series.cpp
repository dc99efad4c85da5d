#include "workflow/sweep_series.h"

#include "base/text.h"
#include "workflow/sweep_report.h"

#include <algorithm>

namespace indt {
namespace {

Figures meanSample(std::span<const FileSweep> files, std::size_t cell, std::size_t seed) {
    const bool oneTask = std::ranges::count(files, files.front().task, &FileSweep::task) == std::ssize(files);
    Figures mean;
    for (const FigureInfo& info : allFigures()) {
        if (info.style == FigureInfo::Style::Score && !oneTask)
            continue;
        std::vector<double> values;
        for (const FileSweep& file : files)
            values.push_back(file.sweep.cells[cell].samples[seed][info.figure]);
        mean[info.figure] = statisticsOf(values).mean;
    }
    return mean;
}

/// One remark where the files agree, and otherwise each file's own.
std::string remarkOnFiles(std::span<const FileSweep> files) {
    std::vector<std::string> remarks;
    for (const FileSweep& file : files)
        remarks.push_back(reportOf(file.sweep).remark);
    if (std::ranges::count(remarks, remarks.front()) == std::ssize(remarks))
        return remarks.front();
    for (std::size_t at = 0; at < files.size(); ++at)
        remarks[at] = files[at].data + ": " + remarks[at];
    return joined(remarks, " ");
}

} // namespace

void appendRows(TextTable& all, const std::string& data, TextTable table) {
    for (std::size_t row = all.empty() ? 0 : 1; row < table.size(); ++row) {
        table[row].insert(table[row].begin(), row == 0 ? "data" : data);
        all.push_back(std::move(table[row]));
    }
}

Sweep meanOf(std::span<const FileSweep> files) {
    Sweep mean = files.front().sweep;
    for (const FileSweep& file : files)
        mean.cells.resize(std::min(mean.cells.size(), file.sweep.cells.size()));
    for (std::size_t cell = 0; cell < mean.cells.size(); ++cell)
        for (std::size_t seed = 0; seed < mean.cells[cell].samples.size(); ++seed)
            mean.cells[cell].samples[seed] = meanSample(files, cell, seed);
    return mean;
}

Report reportOf(std::span<const FileSweep> files, Deviations deviations, std::span<const Figure> figures) {
    if (files.size() == 1)
        return reportOf(files.front().sweep, deviations, figures);
    const std::vector<Figure> usual = usualFiguresOf(files.front().sweep);
    if (figures.empty())
        figures = usual;
    TextTable table;
    for (const FileSweep& file : files)
        if (!file.sweep.cells.empty())
            appendRows(table, file.data, reportOf(file.sweep, deviations, figures).table);
    appendRows(table, "mean", reportOf(meanOf(files), deviations, figures).table);
    return {table, remarkOnFiles(files)};
}

} // namespace indt
