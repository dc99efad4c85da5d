#pragma once

#include "run/run.h"

namespace indt {

struct Predictions {
    std::vector<double> values; ///< a class number or a value per row of the file
    std::vector<std::string> warnings;
};

Predictions predictFile(const Run& run, Side side, const std::string& path, const ReadingOptions& reading,
                        const JobControl& control = {});

/// The run's reading options that carry over to another file: its list of missing markers.
ReadingOptions readingForNewRows(const Run& run);

/// One column, headed "prediction".
std::string predictionsCsv(const Schema& schema, std::span<const double> values);

} // namespace indt
