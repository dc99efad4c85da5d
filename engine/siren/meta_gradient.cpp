#include "siren/meta_gradient.h"

namespace indt::siren {
namespace {

/// The kernels give the mean loss's derivatives.
float timesTheMean(InnerLoss loss, const Batch& batch) {
    return loss == InnerLoss::Sum ? static_cast<float>(batch.count) : 1;
}

} // namespace

const Floats& InnerLoop::descend(const Pass& start, const InnerSteps& steps) {
    const std::size_t size = start.shape.size();
    const float scale = timesTheMean(steps.loss, start.batch);
    path_.resize(static_cast<std::size_t>(steps.count) + 1);
    slopes_.resize(steps.count);
    path_.front().assign(start.weights, start.weights + size);
    for (std::size_t k = 0; k < slopes_.size(); ++k) {
        const Floats& rates = steps.rates[k % steps.rates.size()];
        slopes_[k].assign(size, 0);
        backpropagate({start.shape, path_[k].data(), start.batch, start.workspace}, slopes_[k].data());
        path_[k + 1].resize(size);
        for (std::size_t i = 0; i < size; ++i)
            path_[k + 1][i] = path_[k][i] - scale * rates[i] * slopes_[k][i];
    }
    return path_.back();
}

void InnerLoop::differentiate(const Pass& start, const InnerSteps& steps, Floats& gradient,
                              std::vector<Floats>& byRates) {
    const std::size_t size = start.shape.size();
    const float scale = timesTheMean(steps.loss, start.batch);
    byRates.resize(steps.rates.size());
    for (Floats& ofStep : byRates)
        ofStep.assign(size, 0);
    direction_.resize(size);
    for (std::size_t k = slopes_.size(); k-- > 0;) {
        const Floats& rates = steps.rates[k % steps.rates.size()];
        Floats& ofStep = byRates[k % steps.rates.size()];
        for (std::size_t i = 0; i < size; ++i) {
            ofStep[i] -= scale * gradient[i] * slopes_[k][i];
            direction_[i] = -scale * rates[i] * gradient[i];
        }
        addCurvatureProduct({start.shape, path_[k].data(), start.batch, start.workspace}, Curvature::Hessian,
                            direction_.data(), gradient.data());
    }
}

} // namespace indt::siren
