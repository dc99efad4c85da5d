// Included once per SIMD target, so the guard toggles.
#if defined(INDT_ROW_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_ROW_WALK_INL_H
#undef INDT_ROW_WALK_INL_H
#else
#define INDT_ROW_WALK_INL_H
#endif

#include "explaining/simd/doubles-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace indt::HWY_NAMESPACE {

/// Takes one row through a tree, for one vector of points: down the list of its splits, and back up. That reads the
/// nodes in their order and has no branch to mispredict, which in a large forest costs more than the sums do.
class RowWalk {
public:
    RowWalk(const ShapleyTree& tree, std::size_t point, ShapleyRoom& room)
        : points_(load(&tree.rule.points[point])), weights_(load(&tree.rule.weights[point])),
          rests_(load(&tree.rule.rests[point])), strayed_(load(&tree.rule.strayed[point])), tree_(tree),
          products_(alignedStack(room, (lanes + 3) * tree.nodes.size())),
          shares_(products_ + lanes * tree.nodes.size()), following_(shares_ + tree.nodes.size()),
          scales_(following_ + tree.nodes.size()) {}

    void passDown(const std::int64_t* keys) {
        store(all(1), products_);
        shares_[0] = following_[0] = 1;
        std::ranges::copy(tree_.numbers, scales_);
        for (const auto& [position, earlier] : tree_.splits) {
            const PackedNode& node = tree_.nodes[position];
            const double leftShare = std::exchange(scales_[position], 1);
            const double share = shares_[earlier];
            const double following = following_[earlier];
            const double goingLeft =
                following * static_cast<double>(node.passes(keys[node.keys], tree_.forest.tables()));
            shares_[node.left] = share * leftShare;
            shares_[node.left + 1] = share * (1 - leftShare);
            following_[node.left] = goingLeft;
            following_[node.left + 1] = following - goingLeft;

            const Doubles lean = hn::Div(hn::Mul(all(goingLeft - following * leftShare), points_), factorOf(share));
            const Doubles product = load(products_ + lanes * position);
            const Doubles leftProduct = hn::Mul(product, hn::Add(all(leftShare), lean));
            store(leftProduct, products_ + lanes * node.left);
            store(hn::Sub(product, leftProduct), products_ + lanes * (node.left + 1));
        }
    }

    void passUp(double* sums) const {
        for (std::size_t at = tree_.splits.size(); at-- > 0;) {
            const auto& [position, earlier] = tree_.splits[at];
            const PackedNode& node = tree_.nodes[position];
            const Doubles sum = hn::Add(sumAt(node.left), sumAt(node.left + 1));
            const std::uint32_t taken = node.left + static_cast<std::uint32_t>(following_[node.left + 1]);
            const Doubles gain =
                hn::MulSub(sumAt(taken), aboveStrayed(shares_[taken]), hn::Mul(sum, aboveStrayed(shares_[earlier])));
            store(sum, products_ + lanes * position);
            sums[tree_.forest.featureOf(node)] +=
                following_[earlier] * hn::GetLane(hn::SumOfLanes(doubles, hn::Mul(gain, weights_)));
        }
    }

private:
    /// F, and G less that of a row that has strayed, for a row that follows a feature with this share.
    HWY_INLINE Doubles factorOf(double share) const { return hn::MulAdd(all(share), rests_, points_); }
    HWY_INLINE Doubles aboveStrayed(double share) const {
        return hn::Sub(hn::Div(all(1 - share), factorOf(share)), strayed_);
    }

    HWY_INLINE Doubles sumAt(std::uint32_t position) const {
        return hn::Mul(load(products_ + lanes * position), all(scales_[position]));
    }

    Doubles points_;
    Doubles weights_;
    Doubles rests_;
    Doubles strayed_;
    const ShapleyTree& tree_;
    // For each node:
    double* products_; ///< c, and once a split has been passed on the way up, H
    double* shares_;   ///< z and o of the feature on the edge above it
    double* following_;
    double* scales_; ///< what turns its product into H: a leaf's value, or 1
};

inline void walkWithRow(const ShapleyTree& tree, const std::int64_t* keys, ShapleyRoom& room, double* sums) {
    for (std::size_t point = 0; point < tree.rule.size; point += lanes) {
        RowWalk walk(tree, point, room);
        walk.passDown(keys);
        walk.passUp(sums);
    }
}

} // namespace indt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
