// Included once per SIMD target, so the guard toggles.
#if defined(INDT_BLOCK_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_BLOCK_WALK_INL_H
#undef INDT_BLOCK_WALK_INL_H
#else
#define INDT_BLOCK_WALK_INL_H
#endif

#include "explaining/simd/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace indt::HWY_NAMESPACE {

/// Takes many rows through a tree. For a given edge, each row has one of three cases, so the factors are a small table,
/// and a row picks its own by multiplying with marks of 0 and 1. No row needs a branch or a division.
///
/// A buffer holds a vector of rows for each point, then the next vector's. It has c on the way down, and H on return.
class BlockWalk {
public:
    /// So few that the buffers of a path stay in the first cache.
    static constexpr std::size_t mostRows = 128;

    BlockWalk(const ShapleyTree& tree, const std::int64_t* keys, std::size_t rows, ShapleyRoom& room, double* sums)
        : tree_(tree), rule_(tree.rule), keys_(keys), sums_(sums), features_(room.features.data()),
          rows_(inWholeVectors(rows)), points_(rule_.size), levelSize_((points_ + 2) * rows_),
          ones_(alignedStack(room, (tree.depth + 1) * levelSize_)) {}

    void run() {
        double* products = ones_ + rows_;
        std::fill_n(ones_, (points_ + 1) * rows_, 1.0);
        visit(0, products, ones_ + levelSize_);
    }

private:
    using Table = std::array<double, Quadrature::room>;

    /// A split, as the rows meet it.
    struct Fork {
        double share;            ///< of its feature on the way here
        double leftShare;        ///< of its own cover
        const double* following; ///< marks the rows that have taken all of the feature's edges so far
        const double* goingLeft; ///< those of them that pass
        double* sums;
    };

    /// A leaf passes every row on to itself.
    bool isLeafAt(std::uint32_t position) const { return tree_.nodes[position].left == position; }

    void markPassing(const PackedNode& node, const double* following, double* marks) const {
        const std::int64_t* keys = keys_ + node.keys;
        if (node.table != 0) {
            const std::uint64_t* tables = tree_.forest.tables();
            for (std::size_t row = 0; row < rows_; ++row)
                marks[row] = following[row] * static_cast<double>(node.passes(keys[row], tables));
            return;
        }
        const hn::RebindToSigned<std::remove_const_t<decltype(doubles)>> wholes;
        const auto limit = hn::Set(wholes, node.limit);
        for (std::size_t row = 0; row < rows_; row += lanes) {
            const auto fails = hn::RebindMask(doubles, hn::Gt(hn::LoadU(wholes, keys + row), limit));
            store(hn::IfThenZeroElse(fails, load(following + row)), marks + row);
        }
    }

    void visit(std::uint32_t position, double* products, double* free) {
        const PackedNode& node = tree_.nodes[position];
        const std::size_t feature = tree_.forest.featureOf(node);
        ShapleyRoom::OnPath& onPath = features_[feature];
        const ShapleyRoom::OnPath before = onPath;
        double* goingLeft = free;
        double* goingRight = free + rows_;
        double* leftProducts = free + 2 * rows_;
        const Fork fork{before.share, tree_.numbers[position], before.following ? before.following : ones_, goingLeft,
                        sums_ + feature * blockRows};
        markPassing(node, fork.following, goingLeft);

        const bool leftIsLeaf = isLeafAt(node.left);
        const bool rightIsLeaf = isLeafAt(node.left + 1);
        if (leftIsLeaf && rightIsLeaf) {
            settleLastSplit(fork, tree_.numbers[node.left], tree_.numbers[node.left + 1], products);
            return;
        }
        passDown(fork, products, leftProducts, goingRight);
        if (!leftIsLeaf) {
            onPath = {fork.share * fork.leftShare, goingLeft};
            visit(node.left, leftProducts, free + levelSize_);
        }
        if (!rightIsLeaf) {
            onPath = {fork.share * (1 - fork.leftShare), goingRight};
            visit(node.left + 1, products, free + levelSize_);
        }
        onPath = before;
        passUp(fork, leftIsLeaf ? tree_.numbers[node.left] : 1, rightIsLeaf ? tree_.numbers[node.left + 1] : 1,
               leftProducts, products);
    }

    /// 1 / F for a row that follows a feature with this share.
    HWY_INLINE Doubles inverseFactor(double share, std::size_t point) const {
        return hn::Div(all(1), hn::MulAdd(all(share), load(&rule_.rests[point]), load(&rule_.points[point])));
    }

    /// The children's products add up to their parent's, and the right one's take its place.
    HWY_INLINE void passDown(const Fork& fork, double* products, double* leftProducts, double* goingRight) const {
        alignas(64) Table ifPassing; // t / F
        for (std::size_t point = 0; point < points_; point += lanes)
            store(hn::Mul(load(&rule_.points[point]), inverseFactor(fork.share, point)), &ifPassing[point]);
        const Doubles leftShare = all(fork.leftShare);
        for (std::size_t row = 0, at = 0; row < rows_; row += lanes) {
            const Doubles following = load(fork.following + row);
            const Doubles left = load(fork.goingLeft + row);
            store(hn::Sub(following, left), goingRight + row);
            const Doubles lean = hn::NegMulAdd(following, leftShare, left);
            for (std::size_t point = 0; point < points_; ++point, at += lanes) {
                const Doubles product = load(products + at);
                const Doubles leftProduct = hn::Mul(product, hn::MulAdd(lean, all(ifPassing[point]), leftShare));
                store(leftProduct, leftProducts + at);
                store(hn::Sub(product, leftProduct), products + at);
            }
        }
    }

    /// A child's H is its buffer times its scale: a leaf's buffer still holds c.
    HWY_INLINE void passUp(const Fork& fork, double leftScale, double rightScale, const double* leftSums,
                           double* rightSums) const {
        // Each times the point's weight: G's change on straying, and what staying on either side has more than that.
        alignas(64) Table onStraying;
        alignas(64) Table onLeft;
        alignas(64) Table onRight;
        for (std::size_t point = 0; point < points_; point += lanes) {
            const Doubles weight = load(&rule_.weights[point]);
            const Doubles strayed = load(&rule_.strayed[point]);
            const auto aboveStrayed = [&](double share) HWY_ATTR {
                return hn::Mul(weight, hn::MulSub(all(1 - share), inverseFactor(share, point), strayed));
            };
            store(hn::Neg(aboveStrayed(fork.share)), &onStraying[point]);
            store(aboveStrayed(fork.share * fork.leftShare), &onLeft[point]);
            store(aboveStrayed(fork.share * (1 - fork.leftShare)), &onRight[point]);
        }
        for (std::size_t row = 0, at = 0; row < rows_; row += lanes) {
            Doubles both = all(0);
            Doubles leftPart = all(0);
            Doubles rightPart = all(0);
            for (std::size_t point = 0; point < points_; ++point, at += lanes) {
                const Doubles left = hn::Mul(load(leftSums + at), all(leftScale));
                const Doubles right = hn::Mul(load(rightSums + at), all(rightScale));
                const Doubles sum = hn::Add(left, right);
                store(sum, rightSums + at);
                both = hn::MulAdd(sum, all(onStraying[point]), both);
                leftPart = hn::MulAdd(left, all(onLeft[point]), leftPart);
                rightPart = hn::MulAdd(right, all(onRight[point]), rightPart);
            }
            const Doubles following = load(fork.following + row);
            const Doubles goingLeft = load(fork.goingLeft + row);
            Doubles sum = hn::MulAdd(following, hn::Add(both, rightPart), hn::LoadU(doubles, fork.sums + row));
            sum = hn::MulAdd(goingLeft, hn::Sub(leftPart, rightPart), sum);
            hn::StoreU(sum, doubles, fork.sums + row);
        }
    }

    /// Both ways in one, for a split between two leaves. Let d be how far a following row's leaf lies from their mean.
    /// Then H = c (mean + d t / F), and the feature gains the integral of c d z / F².
    HWY_INLINE void settleLastSplit(const Fork& fork, double leftValue, double rightValue, double* products) const {
        alignas(64) Table inSum;
        alignas(64) Table inGain;
        for (std::size_t point = 0; point < points_; point += lanes) {
            const Doubles inverse = inverseFactor(fork.share, point);
            const Doubles weight = hn::Mul(load(&rule_.weights[point]), all(fork.share));
            store(hn::Mul(load(&rule_.points[point]), inverse), &inSum[point]);
            store(hn::Mul(weight, hn::Mul(inverse, inverse)), &inGain[point]);
        }
        const double gap = leftValue - rightValue;
        const Doubles mean = all(rightValue + fork.leftShare * gap);
        for (std::size_t row = 0, at = 0; row < rows_; row += lanes) {
            const Doubles lean =
                hn::NegMulAdd(load(fork.following + row), all(fork.leftShare), load(fork.goingLeft + row));
            const Doubles distance = hn::Mul(lean, all(gap));
            Doubles gain = all(0);
            for (std::size_t point = 0; point < points_; ++point, at += lanes) {
                const Doubles product = load(products + at);
                gain = hn::MulAdd(product, all(inGain[point]), gain);
                store(hn::Mul(product, hn::MulAdd(distance, all(inSum[point]), mean)), products + at);
            }
            hn::StoreU(hn::MulAdd(gain, distance, hn::LoadU(doubles, fork.sums + row)), doubles, fork.sums + row);
        }
    }

    const ShapleyTree& tree_;
    const Quadrature& rule_;
    const std::int64_t* keys_;
    double* sums_;
    ShapleyRoom::OnPath* features_;
    std::size_t rows_;
    std::size_t points_;
    std::size_t levelSize_; ///< two sets of marks and a buffer
    double* ones_;          ///< the stack begins with marks for all rows
};

inline void walkWithBlock(const ShapleyTree& tree, const std::int64_t* keys, std::size_t rows, ShapleyRoom& room,
                          double* sums) {
    for (std::size_t first = 0; first < rows; first += BlockWalk::mostRows)
        BlockWalk(tree, keys + first, std::min(rows - first, BlockWalk::mostRows), room, sums + first).run();
}

} // namespace indt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
