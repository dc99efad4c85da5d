// Included once per SIMD target, so the guard toggles.
#if defined(INDT_PASSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_PASSES_INL_H
#undef INDT_PASSES_INL_H
#else
#define INDT_PASSES_INL_H
#endif

#include "siren/kernels/primitives-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace indt::siren::HWY_NAMESPACE {

/// Samples go through the whole network this many at a time, so that their activations stay in the cache.
constexpr std::size_t blockSamples = 48;

/// Deals out a workspace's memory as matrices.
class Arena {
public:
    Arena(Floats& memory, std::size_t needed) {
        if (memory.size() < needed)
            memory.resize(needed);
        next_ = memory.data();
    }

    RowsOut take(std::size_t rows, std::size_t stride) {
        next_ += rows * stride;
        return {next_ - rows * stride, stride};
    }

private:
    float* next_;
};

/// A buffer of weights, or a direction among them, as the three layers' matrices.
struct Layers {
    Layers(const Shape& shape, const float* buffer, Arena& arena)
        : bias{{{buffer + shape.b1(), 0}, {buffer + shape.b2(), 0}, {buffer + shape.b3(), 0}}},
          byOutput{{{}, {buffer + shape.w2(), shape.stride()}, {buffer + shape.w3(), shape.stride()}}} {
        const RowsOut second = arena.take(shape.stride(), shape.stride());
        const RowsOut third = arena.take(shape.stride(), padded(shape.outputs));
        transpose(byOutput[1], shape.stride(), second);
        transpose(byOutput[2], shape.outputs, third);
        byInput = {{{buffer, shape.stride()}, second, third}};
    }

    std::array<RowsIn, 3> bias;
    std::array<RowsIn, 3> byOutput;  ///< for going backwards
    std::array<RowsIn, 3> byInput{}; ///< for going forwards
};

/// The steps of a pass, on one block of samples at a time. Layers count from 0.
class BlockPass {
public:
    explicit BlockPass(const Pass& pass)
        : shape_(pass.shape), batch_(pass.batch), arena_(pass.workspace.scratch, floatsNeeded(shape_)),
          weights_(pass.shape, pass.weights, arena_), fanIn_{shape_.inputs, shape_.width, shape_.width},
          fanOut_{shape_.width, shape_.width, shape_.outputs}, scale_(batch_.weight / static_cast<float>(batch_.count)),
          value_(takeLayers()), slope_(takeLayers()), delta_(takeLayers()) {}

    float backpropagate(float* gradient, float* outputs) {
        float loss = 0;
        for (first_ = 0; first_ < batch_.count; first_ += blockSamples) {
            if (outputs != nullptr)
                value_[2].data = outputs + first_ * value_[2].stride;
            forward();
            loss += outputDelta();
            for (std::size_t l = 3; gradient != nullptr && l-- > 0;) {
                accumulate(l, delta_[l], gradient);
                if (l == 0)
                    break;
                propagate(l, weights_, delta_[l], {}, delta_[l - 1]);
                multiplyEach(delta_[l - 1].data, slope_[l - 1].data, delta_[l - 1].data, hiddenSize());
            }
        }
        return loss * scale_;
    }

    // The same steps as reference::hessianProduct. `dX` is the change of `x` along the direction.
    void addCurvatureProduct(Curvature curvature, const float* direction, float* product) {
        const bool exact = curvature == Curvature::Hessian;
        const Layers dWeights(shape_, direction, arena_);
        const PerLayer dLinear = takeLayers();
        const PerLayer dValue = takeLayers();
        const PerLayer dDelta = takeLayers();
        for (first_ = 0; first_ < batch_.count; first_ += blockSamples) {
            forward();
            for (std::size_t l = 0; l < 3; ++l) {
                linear(l, dWeights, inputOf(l), dWeights.bias[l], dLinear[l]);
                if (l > 0)
                    linear(l, weights_, dValue[l - 1].plain(), dLinear[l], dLinear[l]);
                if (l < 2)
                    multiplyEach(dLinear[l].data, slope_[l].data, dValue[l].data, hiddenSize());
            }
            outputDelta();
            outputDeltaChange(dLinear[2], dDelta[2]);
            for (std::size_t l = 2; l > 0; --l) {
                accumulate(l, dDelta[l], product);
                propagate(l, weights_, dDelta[l], {}, dDelta[l - 1]);
                if (!exact) {
                    multiplyEach(dDelta[l - 1].data, slope_[l - 1].data, dDelta[l - 1].data, hiddenSize());
                    continue;
                }
                addWeightGradient(l, delta_[l], dValue[l - 1], product);
                propagate(l, dWeights, delta_[l], dDelta[l - 1], dDelta[l - 1]);
                propagate(l, weights_, delta_[l], {}, delta_[l - 1]);
                throughSine(l - 1, dLinear[l - 1].data, dDelta[l - 1].data);
            }
            accumulate(0, dDelta[0], product);
        }
    }

    /// For a network with one output. Writes, a row per sample, each sine layer's values and the output's derivative
    /// by its linear part; and the target less the output.
    void linearise(std::array<RowsOut, 2> values, std::array<RowsOut, 2> sensitivities, float* residuals) {
        for (first_ = 0; first_ < batch_.count; first_ += blockSamples) {
            for (std::size_t l = 0; l < 2; ++l) {
                value_[l].data = values[l].row(first_);
                delta_[l].data = sensitivities[l].row(first_);
            }
            forward();
            for (std::size_t sample = 0; sample < samples(); ++sample) {
                residuals[first_ + sample] = batch_.targets[first_ + sample] - *value_[2].row(sample);
                multiplyEach(weights_.byOutput[2].data, slope_[1].row(sample), delta_[1].row(sample), shape_.stride());
            }
            propagate(1, weights_, delta_[1], {}, delta_[0]);
            multiplyEach(delta_[0].data, slope_[0].data, delta_[0].data, hiddenSize());
        }
    }

private:
    using PerLayer = std::array<RowsOut, 3>;

    static std::size_t floatsNeeded(const Shape& shape) {
        return (2 * shape.stride() + 12 * blockSamples) * (shape.stride() + padded(shape.outputs));
    }

    PerLayer takeLayers() {
        return {arena_.take(blockSamples, shape_.stride()), arena_.take(blockSamples, shape_.stride()),
                arena_.take(blockSamples, padded(shape_.outputs))};
    }

    std::size_t samples() const { return std::min(blockSamples, batch_.count - first_); }
    std::size_t hiddenSize() const { return samples() * shape_.stride(); }
    /// The block's inputs, from the first that is not zero throughout.
    const float* inputs() const { return batch_.inputs.data() + first_ * shape_.inputs + zeros_; }
    Strided inputOf(std::size_t l) const {
        return l == 0 ? Strided{inputs(), shape_.inputs, 1} : value_[l - 1].plain();
    }

    void linear(std::size_t l, const Layers& layers, Strided input, RowsIn start, RowsOut out) const {
        const std::size_t skipped = l == 0 ? zeros_ : 0;
        const RowsIn weights{layers.byInput[l].data + skipped * shape_.stride(), layers.byInput[l].stride};
        multiply({out, start, input, weights, samples(), fanIn_[l] - skipped, l < 2 ? out.stride : shape_.outputs});
    }

    void propagate(std::size_t l, const Layers& layers, RowsOut delta, RowsIn start, RowsOut out) const {
        multiply({out, start, delta.plain(), layers.byOutput[l], samples(), fanOut_[l], out.stride});
    }

    void addWeightGradient(std::size_t l, RowsOut delta, RowsIn input, float* gradient) const {
        const RowsOut out{gradient + (l == 1 ? shape_.w2() : shape_.w3()), shape_.stride()};
        multiply({out, out, delta.transposed(), input, fanOut_[l], samples(), out.stride});
    }

    void accumulate(std::size_t l, RowsOut delta, float* gradient) const {
        const RowsOut firstLayer{gradient + zeros_ * shape_.stride(), shape_.stride()};
        if (l == 0)
            multiply({firstLayer,
                      firstLayer,
                      {inputs(), 1, shape_.inputs},
                      delta,
                      shape_.inputs - zeros_,
                      samples(),
                      delta.stride});
        else
            addWeightGradient(l, delta, value_[l - 1], gradient);
        addRows(delta, samples(), fanOut_[l], gradient + std::array{shape_.b1(), shape_.b2(), shape_.b3()}[l]);
    }

    void forward() {
        zeros_ = batch_.zerosAmong(first_, samples());
        for (std::size_t l = 0; l < 3; ++l) {
            linear(l, weights_, inputOf(l), weights_.bias[l], value_[l]);
            if (l < 2)
                activate(value_[l].data, slope_[l].data, hiddenSize(), shape_.omega);
        }
    }

    /// Sets the last layer's delta and returns the block's summed loss.
    float outputDelta() {
        switch (batch_.objective) {
        case Objective::CrossEntropy: return crossEntropy();
        case Objective::SquaredHinge: return squaredHinge();
        case Objective::SquaredError: break;
        }
        return squaredError();
    }

    float squaredError() {
        const std::size_t outputs = shape_.outputs;
        const float* targets = batch_.targets.data() + first_ * outputs;
        float loss = 0;
        for (std::size_t sample = 0; sample < samples(); ++sample) {
            float* delta = delta_[2].row(sample);
            hn::Store(hn::Zero(tag), tag, delta + (outputs - 1) / step * step);
            for (std::size_t output = 0; output < outputs; ++output) {
                const float residual = value_[2].row(sample)[output] - targets[sample * outputs + output];
                loss += residual * residual;
                delta[output] = 2 * scale_ * residual;
            }
        }
        return loss;
    }

    /// Leaves the loss's curvature in the last layer's slope: 2 where an output falls short, and else 0.
    float squaredHinge() {
        const std::size_t outputs = shape_.outputs;
        Vec loss = hn::Zero(tag);
        for (std::size_t sample = 0; sample < samples(); ++sample) // the rows of targets have no padding
            std::copy_n(&batch_.targets[(first_ + sample) * outputs], outputs, delta_[2].row(sample));
        for (std::size_t sample = 0; sample < samples(); ++sample)
            for (std::size_t i = 0; i < outputs; i += step) {
                const auto real = hn::FirstN(tag, std::min(step, outputs - i));
                const Vec target = hn::Load(tag, delta_[2].row(sample) + i);
                const Vec residual = hn::Sub(hn::Load(tag, value_[2].row(sample) + i), target);
                const auto isShort = hn::AndNot(hn::Ge(hn::Mul(residual, target), hn::Zero(tag)), real);
                const Vec shortBy = hn::IfThenElseZero(isShort, residual);
                loss = hn::MulAdd(shortBy, shortBy, loss);
                hn::Store(hn::Mul(shortBy, hn::Set(tag, 2 * scale_)), tag, delta_[2].row(sample) + i);
                hn::Store(hn::IfThenElseZero(isShort, hn::Set(tag, 2.0F)), tag, slope_[2].row(sample) + i);
            }
        return hn::GetLane(hn::SumOfLanes(tag, loss));
    }

    /// Leaves the probabilities in the last layer's slope. One loop per stage lets the samples overlap in the CPU.
    float crossEntropy() {
        const std::size_t outputs = shape_.outputs;
        const std::size_t count = samples();
        const std::uint32_t* labels = batch_.labels.data() + first_;
        const Vec lowest = hn::Set(tag, -std::numeric_limits<float>::max());
        alignas(64) std::array<float, blockSamples> tops{};
        alignas(64) std::array<float, blockSamples> sums{};
        sums.fill(1);
        for (std::size_t sample = 0; sample < count; ++sample) {
            Vec top = lowest;
            for (std::size_t i = 0; i < outputs; i += step)
                top = hn::Max(top, hn::IfThenElse(hn::FirstN(tag, std::min(step, outputs - i)),
                                                  hn::Load(tag, value_[2].row(sample) + i), lowest));
            tops[sample] = hn::GetLane(hn::MaxOfLanes(tag, top));
        }
        const Vec floor = hn::Set(tag, -30.0F); // further down, gradients turn denormal and slow
        for (std::size_t sample = 0; sample < count; ++sample) {
            Vec sum = hn::Zero(tag);
            for (std::size_t i = 0; i < outputs; i += step) {
                const Vec shifted = hn::Sub(hn::Load(tag, value_[2].row(sample) + i), hn::Set(tag, tops[sample]));
                const Vec odds = hn::IfThenElseZero(hn::FirstN(tag, std::min(step, outputs - i)),
                                                    hn::Exp(tag, hn::Max(shifted, floor)));
                hn::Store(odds, tag, slope_[2].row(sample) + i);
                sum = hn::Add(sum, odds);
            }
            sums[sample] = hn::GetLane(hn::SumOfLanes(tag, sum));
        }
        float loss = 0;
        for (std::size_t sample = 0; sample < count; ++sample) {
            const Vec normaliser = hn::Set(tag, 1 / sums[sample]);
            for (std::size_t i = 0; i < outputs; i += step) {
                const Vec probability = hn::Mul(hn::Load(tag, slope_[2].row(sample) + i), normaliser);
                hn::Store(probability, tag, slope_[2].row(sample) + i);
                hn::Store(hn::Mul(probability, hn::Set(tag, scale_)), tag, delta_[2].row(sample) + i);
            }
            delta_[2].row(sample)[labels[sample]] -= scale_;
            loss += tops[sample] - value_[2].row(sample)[labels[sample]];
        }
        Vec logs = hn::Zero(tag);
        for (std::size_t sample = 0; sample < count; sample += step)
            logs = hn::Add(logs, hn::Log(tag, hn::Load(tag, sums.data() + sample)));
        return loss + hn::GetLane(hn::SumOfLanes(tag, logs));
    }

    void outputDeltaChange(RowsOut change, RowsOut out) const {
        const bool softmax = batch_.objective == Objective::CrossEntropy;
        const bool even = batch_.objective == Objective::SquaredError;
        for (std::size_t sample = 0; sample < samples(); ++sample) {
            const float* curvatures = slope_[2].row(sample);
            Vec expected = hn::Zero(tag);
            for (std::size_t i = 0; softmax && i < shape_.outputs; i += step)
                expected = hn::MulAdd(hn::Load(tag, curvatures + i), hn::Load(tag, change.row(sample) + i), expected);
            expected = hn::SumOfLanes(tag, expected);
            for (std::size_t i = 0; i < shape_.outputs; i += step) {
                const Vec factor = even ? hn::Set(tag, 2.0F) : hn::Load(tag, curvatures + i);
                const Vec centred = hn::Sub(hn::Load(tag, change.row(sample) + i), expected);
                hn::Store(hn::Mul(hn::Mul(factor, hn::Set(tag, scale_)), centred), tag, out.row(sample) + i);
            }
        }
    }

    /// Takes a layer's delta, and its change, back through the sine.
    void throughSine(std::size_t l, const float* dLinear, float* dDelta) const {
        const Vec bend = hn::Set(tag, static_cast<float>(-shape_.omega * shape_.omega));
        for (std::size_t i = 0, size = hiddenSize(); i < size; i += step) {
            const Vec back = hn::Load(tag, delta_[l].data + i);
            const Vec slope = hn::Load(tag, slope_[l].data + i);
            const Vec dSlope = hn::Mul(hn::Mul(bend, hn::Load(tag, value_[l].data + i)), hn::Load(tag, dLinear + i));
            hn::Store(hn::MulAdd(hn::Load(tag, dDelta + i), slope, hn::Mul(back, dSlope)), tag, dDelta + i);
            hn::Store(hn::Mul(back, slope), tag, delta_[l].data + i);
        }
    }

    Shape shape_;
    const Batch& batch_;
    Arena arena_;
    Layers weights_;
    std::array<std::size_t, 3> fanIn_;
    std::array<std::size_t, 3> fanOut_;
    float scale_;
    PerLayer value_;
    PerLayer slope_;
    PerLayer delta_;
    std::size_t first_ = 0;
    std::size_t zeros_ = 0;
};

} // namespace indt::siren::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
