#include "explaining/shapley_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "explaining/simd/dispatch.cpp"
#include <hwy/foreach_target.h> // must come before the -inl.h files

#include "explaining/simd/block_walk-inl.h"
#include "explaining/simd/row_walk-inl.h"

#if HWY_ONCE
namespace indt {

HWY_EXPORT(walkWithBlock);
HWY_EXPORT(walkWithRow);

void addBlockContributions(const ShapleyTree& tree, std::span<const std::int64_t> keys, std::size_t rows,
                           ShapleyRoom& room, std::span<double> sums) {
    if (tree.depth > 0)
        HWY_DYNAMIC_DISPATCH(walkWithBlock)(tree, keys.data(), rows, room, sums.data());
}

void addRowContributions(const ShapleyTree& tree, std::span<const std::int64_t> keys, ShapleyRoom& room,
                         std::span<double> sums) {
    if (tree.depth > 0)
        HWY_DYNAMIC_DISPATCH(walkWithRow)(tree, keys.data(), room, sums.data());
}

} // namespace indt
#endif
