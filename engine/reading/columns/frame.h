#pragma once

#include "base/job_control.h"
#include "reading/columns/new_rows.h"

// Columns that a program already holds in memory, in place of a file.
namespace indt {

struct FrameColumn {
    enum class Kind {
        Numbers,
        Categories, ///< the labels are the categories, as they stand and in their order
        Texts,      ///< the labels are read as a file's cells are, so they may be numbers, dates or missing marks
        Unused      ///< it only keeps the other columns in their places
    };

    std::string name;
    Kind kind = Kind::Unused;
    Values numbers;
    ValueStyle style;                ///< of the numbers
    std::vector<std::int32_t> codes; ///< each cell's position among the labels, or −1 if it is missing
    std::vector<std::string> labels;
};

struct Frame {
    std::string name; ///< for messages, in which a row's line is its position from 1
    std::size_t rows = 0;
    std::vector<FrameColumn> columns;
};

/// As `readTable` gives it for the same cells. Numbers are shared, not copied.
Table tableOf(Frame frame, const ReadingOptions& options, const JobControl& control = {});

/// Where training's inputs are among columns of these names.
std::vector<std::size_t> inputsByName(const std::string& source, std::span<const std::string> names,
                                      const Dataset& training);
/// The same for columns without names: all of training's but the target and the weights, or its inputs alone.
std::vector<std::size_t> inputsByOrder(const std::string& source, std::size_t width, const Dataset& training);
/// The positions of training's columns, without the target and the weights.
std::vector<std::size_t> offeredColumns(const Dataset& training);

/// The frame has a column for each of training's inputs, in their order.
NewRows newRowsOf(const Frame& frame, const Dataset& training, const JobControl& control = {});

} // namespace indt
