#include "siren/meta_gradient.h"

namespace indt::siren {

const Floats& InnerLoop::descend(const Pass& start, const Floats& rates, int steps) {
    const std::size_t size = rates.size();
    path_.resize(static_cast<std::size_t>(steps) + 1);
    slopes_.resize(steps);
    path_.front().assign(start.weights, start.weights + size);
    for (std::size_t k = 0; k < slopes_.size(); ++k) {
        slopes_[k].assign(size, 0);
        backpropagate({start.shape, path_[k].data(), start.batch, start.workspace}, slopes_[k].data());
        path_[k + 1].resize(size);
        for (std::size_t i = 0; i < size; ++i)
            path_[k + 1][i] = path_[k][i] - rates[i] * slopes_[k][i];
    }
    return path_.back();
}

void InnerLoop::differentiate(const Pass& start, const Floats& rates, Floats& gradient, Floats& byRates) {
    byRates.assign(rates.size(), 0);
    direction_.resize(rates.size());
    for (std::size_t k = slopes_.size(); k-- > 0;) {
        for (std::size_t i = 0; i < rates.size(); ++i) {
            byRates[i] -= gradient[i] * slopes_[k][i];
            direction_[i] = -rates[i] * gradient[i];
        }
        addCurvatureProduct({start.shape, path_[k].data(), start.batch, start.workspace}, Curvature::Hessian,
                            direction_.data(), gradient.data());
    }
}

} // namespace indt::siren
