#pragma once

#include "data/dataset.h"
#include "run/figures.h"

// The table of Spinnato, Mastropietro and Guidotti, to be shown beside ours. Nothing is computed from it.
namespace indt {

enum class PaperModel { Original, Single, AlphaMaml };

/// The name of the paper's set that has as many rows, columns and classes; empty if none has.
std::string paperSetLike(const Dataset& data);

/// The means of the loss and both scores. All are NaN for another set.
Figures publishedFigures(std::string_view set, PaperModel model);

} // namespace indt
