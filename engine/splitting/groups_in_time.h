// Groups that last through a file's whole period cannot both stay whole and be held out as the latest.
#pragma once

#include "data/dataset.h"

namespace indt {

/// Whether the blocks are so brief that those which begin last are the latest rows too.
bool blocksAreBrief(const Rows& firstOfBlock, const std::vector<double>& times);

/// Whether rows of one block have targets more alike than neighbours in time do. The stronger tie flatters more.
bool blocksTellMoreThanTime(const Dataset& data, const Rows& firstOfBlock, const std::vector<double>& times);

} // namespace indt
