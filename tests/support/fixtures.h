#pragma once

#include "reading/table_reader.h"
#include "workflow/evaluation.h"
#include "workflow/training.h"

#include <QString>

namespace indt::test {

inline constexpr std::array paperSets{"bank", "breast", "cars", "glass", "pima", "wine"};

/// Sets up an application without a display, whose settings are thrown away, and runs `body` in it.
/// The arguments `-platform xcb` give it a display.
int runWithoutDisplay(int argc, char** argv, const std::function<int(int, char**)>& body);

std::string projectFile(const std::string& name);
/// Of the public data sets, which may be absent.
std::string publicFile(const std::string& name);
/// A path in a folder that is removed when the program ends.
std::string scratchFile(const std::string& name);
std::string writeScratch(const std::string& name, std::string_view content);
QString contentOf(const std::string& path);

Table tableFrom(const std::string& text, const ReadingOptions& options = {});
std::shared_ptr<const Dataset> dataFrom(const std::string& text, const ReadingOptions& options = {});
std::shared_ptr<const Dataset> dataIn(const std::string& path, const ReadingOptions& options = {});
std::shared_ptr<const Dataset> sample(const std::string& name);
std::shared_ptr<const Dataset> paperSet(const std::string& name);

/// Numbers, categories and missing cells, with a target that depends on them all.
std::string mixedCsv(Task task, int rows = 300);
/// Names that mean something in markup, scripts and spreadsheets.
std::string awkwardCsv();
/// Uniform columns, with a noisy class that depends on the first three.
std::string numericCsv(std::size_t rows, std::size_t columns);

/// The forest's data with nonsense in its held-out rows. The target must be a number.
std::shared_ptr<const Dataset> withOtherHeldOutRows(const TrainedForest& forest);

Run fitted(const std::shared_ptr<const Dataset>& data, const ForestOptions& forest = {},
           const FitOptions& fitting = {});
/// Saved, and opened again.
Run reopened(const Run& run);
/// The answers of a run's trees to a file's rows.
std::vector<double> predicted(const Run& run, Side side, const std::string& path);
/// What `indt predict` would print for these answers.
std::string csvOf(const Run& run, const std::vector<double>& answers);
bool sameForest(const Forest& a, const Forest& b);

} // namespace indt::test
