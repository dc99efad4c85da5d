// The parts of the check. Each gives an empty message if it finds nothing.
#pragma once

#include "importing/checking/fitness.h"

namespace indt {

/// Fewer rows tell nothing.
constexpr std::size_t leastRowsToCheck = 20;
/// Fewer may suit a wrong form by chance.
constexpr std::size_t fewRows = 200;

/// A model, and the data that it was matched with.
struct Pairing {
    const ImportedModel& model;
    std::span<const InputSource> sources;
    const TrainedForest& forest;
    const ModelRows& sample;
    const JobControl& control;

    const std::string& columnOf(std::size_t input) const { return forest.schema.features[sources[input].column].name; }
    bool takesNumbers(std::size_t input) const {
        return sources[input].kind == InputSource::Kind::Number && sample.inputs.columns[input];
    }
};

class Trial;

/// These try the forms in which people give data to a model, and name one that suits the model far better than the data
/// as it is. The first has a number for missing cells, and cells that are filled, pooled or scaled. The second has
/// other orders of the columns or of the categories' codes.
Message onOtherCells(const Pairing& pairing, const Trial& trial);
Message onOtherOrders(const Pairing& pairing);

/// The answers suit another naming of the classes better, or are worse than a constant.
Message onAnswers(const Pairing& pairing);

} // namespace indt
