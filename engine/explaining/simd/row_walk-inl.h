// Included once per SIMD target, so the guard toggles.
#if defined(INDT_ROW_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_ROW_WALK_INL_H
#undef INDT_ROW_WALK_INL_H
#else
#define INDT_ROW_WALK_INL_H
#endif

#include "explaining/simd/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace indt::HWY_NAMESPACE {

/// Takes one row through a tree, for one vector of points. The products then stay in registers.
class RowWalk {
public:
    RowWalk(const ShapleyTree& tree, const std::int64_t* keys, std::size_t point, ShapleyRoom& room, double* sums)
        : points_(load(&tree.rule.points[point])), weights_(load(&tree.rule.weights[point])),
          rests_(load(&tree.rule.rests[point])), strayed_(load(&tree.rule.strayed[point])), tree_(tree), keys_(keys),
          sums_(sums), features_(room.features.data()) {}

    /// From a split's c to its H.
    Doubles visit(std::uint32_t position, Doubles product) {
        const PackedNode& node = tree_.nodes[position];
        const double leftShare = tree_.numbers[position];
        const std::size_t feature = tree_.forest.featureOf(node);
        ShapleyRoom::OnPath& onPath = features_[feature];
        if (onPath.strayed) {
            const Doubles leftProduct = hn::Mul(product, all(leftShare));
            const Doubles leftSum = sumOf(node.left, leftProduct);
            return hn::Add(leftSum, sumOf(node.left + 1, hn::Sub(product, leftProduct)));
        }
        const auto side = static_cast<std::uint32_t>(!node.passes(keys_[node.keys], tree_.forest.tables()));
        const std::array shares{leftShare, 1 - leftShare};
        const double share = onPath.share;
        const double takenShare = share * shares[side];
        const Doubles inverse = inverseFactor(share);
        const Doubles otherProduct = hn::Mul(hn::Mul(product, inverse), hn::Mul(all(share * shares[1 - side]), rests_));

        onPath.share = takenShare;
        const Doubles takenSum = sumOf(node.left + side, hn::Sub(product, otherProduct));
        onPath.strayed = true;
        const Doubles otherSum = sumOf(node.left + 1 - side, otherProduct);
        onPath = {.share = share};

        const Doubles before = hn::Mul(all(1 - share), inverse);
        const Doubles onTaken = hn::MulSub(all(1 - takenShare), inverseFactor(takenShare), before);
        const Doubles gain = hn::MulAdd(takenSum, onTaken, hn::Mul(otherSum, hn::Sub(strayed_, before)));
        sums_[feature] += hn::GetLane(hn::SumOfLanes(doubles, hn::Mul(gain, weights_)));
        return hn::Add(takenSum, otherSum);
    }

private:
    HWY_INLINE Doubles inverseFactor(double share) const {
        return hn::Div(all(1), hn::MulAdd(all(share), rests_, points_));
    }

    HWY_INLINE Doubles sumOf(std::uint32_t position, Doubles product) {
        return isLeafAt(tree_, position) ? hn::Mul(product, all(tree_.numbers[position])) : visit(position, product);
    }

    Doubles points_;
    Doubles weights_;
    Doubles rests_;
    Doubles strayed_;
    const ShapleyTree& tree_;
    const std::int64_t* keys_;
    double* sums_;
    ShapleyRoom::OnPath* features_;
};

inline void walkWithRow(const ShapleyTree& tree, const std::int64_t* keys, ShapleyRoom& room, double* sums) {
    for (std::size_t point = 0; point < tree.rule.size; point += lanes)
        RowWalk(tree, keys, point, room, sums).visit(0, all(1));
}

} // namespace indt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
