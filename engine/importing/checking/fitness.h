// A model's file keeps each node's cover: how much of the training rows came through it. Rows of the same kind, in the
// same form, part at each split in about the same proportion.
#pragma once

#include "importing/checking/model_rows.h"

namespace indt {

/// A split that parts the rows otherwise than it parted those of training.
struct Departure {
    double z = 0; ///< standard errors beyond what row weights or a mild drift would explain
    std::size_t input = 0;
    double trainedShare = 0; ///< of the rows that answer yes
    double presentShare = 0;
};

/// How well rows suit a model's first trees.
struct Fitness {
    std::size_t splits = 0; ///< that enough rows reach to be judged
    double misfit = 0;      ///< the sum of the splits' z², which is 0 for the very rows of training
    double excess = 0;      ///< the same, of only what lies beyond two standard errors
    std::vector<double> excessByInput;
    Departure worst;
    double correlation = 0; ///< of the trees' answers with the target
};

/// Later trees add little to what these tell.
constexpr std::size_t judgedTrees = 30;

/// Each split's share `s` of the rows that answer yes is set beside the share `e` of its cover, as
/// z = 2 √n |asin √s − asin √e|, where 1/n is the sum of 1/rows on both sides of the comparison.
Fitness fitnessOf(const ImportedModel& model, const ModelRows& rows, std::size_t trees);

} // namespace indt
