#pragma once

#include "workflow/explaining.h"
#include "workflow/predicting.h"

// Explanations of a file's rows. They are handed over piece by piece, so that none is kept for long.
namespace indt {

using TextSink = std::function<void(std::string_view)>;

/// A column per feature, then "base" and "total".
void writeContributions(const ExplainedModel& model, Side side, const Query& query, ExplainedClass label, int threads,
                        const JobControl& control, const TextSink& sink);

/// Each row's class, and the nearest change of one cell that alters it. The target must be a class.
void writeFlips(const Forest& trees, const Query& query, int threads, const JobControl& control, const TextSink& sink);

} // namespace indt
