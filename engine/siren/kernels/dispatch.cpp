#include "siren/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "siren/kernels/dispatch.cpp"
#include <hwy/foreach_target.h> // must come before the -inl.h files

#include "siren/kernels/tangent-inl.h"

HWY_BEFORE_NAMESPACE();
namespace indt::siren::HWY_NAMESPACE {

float backpropagateKernel(const Pass& pass, float* gradient, float* outputs) {
    return BlockPass(pass).backpropagate(gradient, outputs);
}

void curvatureKernel(const Pass& pass, Curvature curvature, const float* direction, float* product) {
    BlockPass(pass).addCurvatureProduct(curvature, direction, product);
}

bool tangentKernel(const Pass& pass, Freedom freedom, float damping, float* step) {
    return TangentStep(pass, freedom).addTo(step, damping);
}

void adamKernel(const AdamStep& adam, std::span<float> weights, float* gradient, float* first, float* second) {
    const Vec firstGain = hn::Set(tag, 1 - adam.firstDecay);
    const Vec secondGain = hn::Set(tag, 1 - adam.secondDecay);
    const Vec secondScale = hn::Set(tag, adam.secondScale);
    const Vec rate = hn::Set(tag, adam.rate);
    const Vec epsilonSquared = hn::Set(tag, 1e-16F);
    for (std::size_t i = 0; i < weights.size(); i += step) {
        const Vec g = hn::Load(tag, gradient + i);
        Vec m = hn::Load(tag, first + i);
        Vec v = hn::Load(tag, second + i);
        m = hn::MulAdd(hn::Sub(g, m), firstGain, m);
        v = hn::MulAdd(hn::MulSub(g, g, v), secondGain, v);
        // The approximate root is good to 1 part in 2,000, plenty for a step size, and several times faster.
        const Vec size = hn::Mul(rate, hn::ApproximateReciprocalSqrt(hn::MulAdd(v, secondScale, epsilonSquared)));
        hn::Store(hn::NegMulAdd(m, size, hn::Load(tag, weights.data() + i)), tag, weights.data() + i);
        hn::Store(m, tag, first + i);
        hn::Store(v, tag, second + i);
        hn::Store(hn::Zero(tag), tag, gradient + i);
    }
}

} // namespace indt::siren::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace indt::siren {

HWY_EXPORT(backpropagateKernel);
HWY_EXPORT(curvatureKernel);
HWY_EXPORT(tangentKernel);
HWY_EXPORT(adamKernel);

namespace {

const std::vector<std::int64_t>& availableTargets() {
    static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

} // namespace

float backpropagate(const Pass& pass, float* gradient, float* outputs) {
    return pass.batch.count == 0 ? 0 : HWY_DYNAMIC_DISPATCH(backpropagateKernel)(pass, gradient, outputs);
}

void addCurvatureProduct(const Pass& pass, Curvature curvature, const float* direction, float* product) {
    if (pass.batch.count != 0)
        HWY_DYNAMIC_DISPATCH(curvatureKernel)(pass, curvature, direction, product);
}

bool addTangentStep(const Pass& pass, Freedom freedom, float damping, float* step) {
    return HWY_DYNAMIC_DISPATCH(tangentKernel)(pass, freedom, damping, step);
}

void applyAdam(const AdamStep& step, std::span<float> weights, float* gradient, float* first, float* second) {
    HWY_DYNAMIC_DISPATCH(adamKernel)(step, weights, gradient, first, second);
}

std::vector<std::string> simdTargets() {
    std::vector<std::string> names;
    for (const std::int64_t target : availableTargets())
        names.emplace_back(hwy::TargetName(target));
    return names;
}

void useSimdTarget(const std::string& name) {
    std::int64_t chosen = 0;
    for (const std::int64_t target : availableTargets())
        if (name == hwy::TargetName(target))
            chosen = target;
    hwy::SetSupportedTargetsForTest(chosen);
}

} // namespace indt::siren
#endif
