// Included once per SIMD target, so the guard toggles.
#if defined(INDT_TANGENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_TANGENT_INL_H
#undef INDT_TANGENT_INL_H
#else
#define INDT_TANGENT_INL_H
#endif

#include "siren/kernels/passes-inl.h"

#include <algorithm>
#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace indt::siren::HWY_NAMESPACE {

/// A Gauss-Newton step of a network with one output, found among the samples: step = Jᵀ(JJᵀ + λI)⁻¹ residuals.
///
/// A layer's part of a row of J is the outer product of its input and its sensitivity, the output's derivative by its
/// linear part. So its part of JJᵀ is (inputs·inputsᵀ + 1) ⊙ (sensitivities·sensitivitiesᵀ), and J is never formed.
class TangentStep {
public:
    TangentStep(const Pass& pass, Freedom freedom)
        : shape_(pass.shape), batch_(pass.batch), count_(pass.batch.count), all_(padded(count_)),
          moveWeights_(freedom == Freedom::All), fanIn_{shape_.inputs, shape_.width, shape_.width},
          arena_(pass.workspace.tangent, floatsNeeded()) {
        for (std::size_t l = 0; l < 3; ++l)
            inputs_[l] = take(fanIn_[l]);
        sensitivities_ = {take(shape_.width), take(shape_.width)};
        amounts_ = arena_.take(1, all_).data;
        std::fill_n(amounts_, all_, 0.0F);
        factor_ = arena_.take(all_, all_);
        panels_ = {arena_.take(lanes, all_), arena_.take(lanes, all_)};
        BlockPass(pass).linearise({inputs_[1].bySample, inputs_[2].bySample},
                                  {sensitivities_[0].bySample, sensitivities_[1].bySample}, amounts_);
        for (std::size_t sample = 0; sample < count_; ++sample)
            std::copy_n(&pass.batch.inputs[sample * shape_.inputs], shape_.inputs, inputs_[0].bySample.row(sample));
        for (const Table& table : {inputs_[0], inputs_[1], inputs_[2], sensitivities_[0], sensitivities_[1]})
            transpose(table.bySample, count_, table.byUnit);
    }

    /// False, with nothing added, if rounding left the matrix without a Cholesky factor.
    bool addTo(float* weights, float damping) {
        for (std::size_t first = 0; first < count_; first += lanes) {
            fillNegatedGram(first);
            if (!factorRows(first, damping))
                return false;
        }
        substitute();
        addWeightedRows(weights);
        return true;
    }

private:
    /// A number per sample and unit, kept both ways round.
    struct Table {
        RowsOut bySample;
        RowsOut byUnit;
    };

    std::size_t floatsNeeded() const {
        return all_ * (2 * padded(shape_.inputs) + 8 * shape_.stride() + 1 + all_ + 2 * lanes);
    }

    Table take(std::size_t units) {
        const Table table{arena_.take(all_, padded(units)), arena_.take(padded(units), all_)};
        std::fill_n(table.bySample.data, all_ * padded(units), 0.0F);
        return table;
    }

    /// The dot products, over the units from `skipped` on, of `lanes` samples from `first` with all from there on.
    void dotProducts(const Table& table, std::size_t skipped, std::size_t units, std::size_t first, RowsOut out) const {
        const Strided rows{table.bySample.row(first) + skipped, table.bySample.stride, 1};
        multiply({out, {}, rows, {table.byUnit.row(skipped) + first, all_}, lanes, units - skipped, all_ - first});
    }

    /// Negated, because the elimination can then add its products.
    void fillNegatedGram(std::size_t first) const {
        const std::size_t columns = all_ - first;
        for (std::size_t row = 0; row < lanes; ++row)
            std::fill_n(factor_.row(first + row) + first, columns, 0.0F);
        const std::size_t zeros = batch_.zerosAmong(first, std::min(lanes, count_ - first));
        const Vec one = hn::Set(tag, 1.0F);
        for (std::size_t l = 0; l < (moveWeights_ ? 3U : 2U); ++l) {
            if (moveWeights_)
                dotProducts(inputs_[l], l == 0 ? zeros : 0, fanIn_[l], first, panels_[0]);
            if (l < 2)
                dotProducts(sensitivities_[l], 0, shape_.width, first, panels_[1]);
            for (std::size_t row = 0; row < lanes; ++row) {
                float* gram = factor_.row(first + row) + first;
                for (std::size_t i = 0; i < columns; i += step) {
                    const Vec input = moveWeights_ ? hn::Add(hn::Load(tag, panels_[0].row(row) + i), one) : one;
                    const Vec sensitivity = l < 2 ? hn::Load(tag, panels_[1].row(row) + i) : one;
                    hn::Store(hn::NegMulAdd(input, sensitivity, hn::Load(tag, gram + i)), tag, gram + i);
                }
            }
        }
    }

    /// Turns `lanes` rows into those of the upper factor U of UᵀU, given the rows above them.
    bool factorRows(std::size_t first, float damping) const {
        const std::size_t rows = std::min(lanes, count_ - first);
        const std::size_t columns = all_ - first;
        const RowsOut panel{factor_.row(first) + first, all_};
        for (std::size_t row = 0; row < rows; ++row)
            panel.row(row)[row] *= 1 + damping;
        const RowsOut above{factor_.data + first, all_};
        multiply({panel, panel, above.transposed(), above, rows, first, columns});
        for (std::size_t row = 0; row < rows; ++row) {
            const RowsOut own{panel.row(row), all_};
            multiply({own, own, {panel.data + row, 0, all_}, panel, 1, row, columns});
            const float pivot = -own.data[row];
            if (!(pivot > 0))
                return false;
            const Vec scale = hn::Set(tag, -1 / std::sqrt(pivot));
            for (std::size_t i = 0; i < columns; i += step)
                hn::Store(hn::Mul(hn::Load(tag, own.data + i), scale), tag, own.data + i);
            std::fill_n(own.data, row, 0.0F);
        }
        return true;
    }

    /// Turns the residuals into the amounts x of UᵀU x = residuals.
    void substitute() const {
        for (std::size_t row = 0; row < count_; ++row) {
            const float amount = amounts_[row] / factor_.row(row)[row];
            for (std::size_t i = row / step * step; i < all_; i += step)
                hn::Store(hn::NegMulAdd(hn::Set(tag, amount), hn::Load(tag, factor_.row(row) + i),
                                        hn::Load(tag, amounts_ + i)),
                          tag, amounts_ + i);
            amounts_[row] = amount;
        }
        std::fill(amounts_ + count_, amounts_ + all_, 0.0F);
        for (std::size_t row = count_; row-- > 0;) {
            const float own = std::exchange(amounts_[row], 0.0F);
            Vec later = hn::Zero(tag);
            for (std::size_t i = row / step * step; i < all_; i += step)
                later = hn::MulAdd(hn::Load(tag, factor_.row(row) + i), hn::Load(tag, amounts_ + i), later);
            amounts_[row] = (own - hn::GetLane(hn::SumOfLanes(tag, later))) / factor_.row(row)[row];
        }
    }

    /// Adds Jᵀ·amounts.
    void addWeightedRows(float* weights) const {
        const std::size_t stride = shape_.stride();
        for (const Table& table : sensitivities_)
            for (std::size_t sample = 0; sample < count_; ++sample)
                for (float& sensitivity : std::span(table.bySample.row(sample), stride))
                    sensitivity *= amounts_[sample];
        const RowsOut first = sensitivities_[0].bySample;
        const RowsOut second = sensitivities_[1].bySample;
        addRows(first, count_, stride, weights + shape_.b1());
        addRows(second, count_, stride, weights + shape_.b2());
        if (!moveWeights_)
            return;
        const RowsOut w1{weights, stride};
        const RowsOut w2{weights + shape_.w2(), stride};
        const RowsOut w3{weights + shape_.w3(), stride};
        multiply({w1, w1, inputs_[0].bySample.transposed(), first, shape_.inputs, count_, stride});
        multiply({w2, w2, second.transposed(), inputs_[1].bySample, shape_.width, count_, stride});
        multiply({w3, w3, {amounts_, 0, 1}, inputs_[2].bySample, 1, count_, stride});
        weights[shape_.b3()] += std::accumulate(amounts_, amounts_ + count_, 0.0F);
    }

    Shape shape_;
    const Batch& batch_;
    std::size_t count_;
    std::size_t all_; ///< the samples, padded with zeros
    bool moveWeights_;
    std::array<std::size_t, 3> fanIn_;
    Arena arena_;
    std::array<Table, 3> inputs_{};
    std::array<Table, 2> sensitivities_{};
    float* amounts_ = nullptr;
    RowsOut factor_{};
    std::array<RowsOut, 2> panels_{};
};

} // namespace indt::siren::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
