#include "fitting/meta_batch.h"

#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

/// What each page's gradient is multiplied by, so that one page whose steps overshoot cannot drown out its batch.
///
/// The exact recipe measures them against their median. They shrink a thousandfold during a fit, and with a fixed limit
/// Adam, which remembers the early ones, would stop moving.
std::vector<float> clippingFactors(const std::vector<double>& lengths, const siren::Batch& batch, Recipe recipe) {
    constexpr double mostMedians = 3;
    constexpr double negligible = 1e-20;
    std::vector<double> sorted = lengths;
    std::erase_if(sorted, [](double length) { return !std::isfinite(length); });
    std::ranges::sort(sorted);
    const double median = sorted.empty() ? 0 : sorted[sorted.size() / 2];
    const double paperLimit = (batch.objective == siren::Objective::CrossEntropy ? 100.0 : 0.3) * batch.weight;
    std::vector<float> factors;
    for (const double length : lengths) {
        const double factor = recipe == Recipe::Exact ? 1 / std::max({length, mostMedians * median, negligible})
                              : length > paperLimit   ? paperLimit / length
                                                      : 1;
        factors.push_back(std::isfinite(length) ? static_cast<float>(factor) : 0);
    }
    return factors;
}

/// Writes the mean of the parts, each times its factor, over the first. The order is fixed, so threads do not change
/// the rounding. Returns whether it is finite.
bool averageInPlace(const std::vector<siren::Floats*>& parts, const std::vector<float>& factors) {
    siren::Floats& sum = *parts.front();
    for (float& value : sum)
        value = factors.front() > 0 ? factors.front() * value : 0;
    for (std::size_t slot = 1; slot < parts.size(); ++slot)
        if (factors[slot] > 0)
            siren::addScaled(sum, *parts[slot], factors[slot]);
    for (float& value : sum)
        value /= static_cast<float>(parts.size());
    return std::isfinite(siren::dot(sum, sum));
}

} // namespace

MetaBatch::MetaBatch(FitContext& context, const std::vector<PageTask>& tasks)
    : context_(context), tasks_(tasks), batch_(std::min(metaBatchPages, tasks.size())), gradients_(batch_.size()),
      lengths_(batch_.size()), assessments_(batch_.size()), loops_(context.pool.size()),
      random_(context.request.seed, Stream::Batches, context.firstEpoch()), order_(tasks.size()) {
    std::iota(order_.begin(), order_.end(), 0);
}

void MetaBatch::draw() {
    for (std::size_t& page : batch_) {
        if (next_ == 0 && order_.size() > metaBatchPages)
            random_.shuffle(order_);
        page = order_[next_];
        next_ = (next_ + 1) % order_.size();
    }
}

void MetaBatch::differentiatePage(const MetaModel& model, std::size_t slot, std::size_t worker) {
    const PageTask& task = tasks_[batch_[slot]];
    PassBuffers& buffers = context_.buffers[worker];
    PerHead<float> loss{};
    // One large page takes longer than Stop may, so it is left halfway.
    for (const Head head : heads) {
        if (context_.control.stopRequested())
            return;
        const siren::Pass start{model.start[head].shape, model.start[head].weights.data(), task.batch(head),
                                buffers.workspace};
        const siren::InnerSteps steps = model.stepsOf(head, model.steps);
        const siren::Floats& adapted = loops_[worker].descend(start, steps);
        if (context_.control.stopRequested())
            return;
        siren::Floats& gradient = gradients_[slot].weights[head];
        std::vector<siren::Floats>& byRates = gradients_[slot].logRates[head];
        gradient.assign(adapted.size(), 0);
        loss[head] = task.run(head, start.shape, adapted.data(), buffers, gradient.data());
        loops_[worker].differentiate(start, steps, gradient, byRates);
        for (std::size_t set = 0; set < byRates.size(); ++set)
            for (std::size_t i = 0; i < gradient.size(); ++i)
                byRates[set][i] *= steps.rates[set][i]; // ∂J/∂log α = α ∂J/∂α
        lengths_[slot][head] = std::sqrt(siren::dot(gradient, gradient));
    }
    assessments_[slot] = task.judge(loss, buffers);
}

bool MetaBatch::average(Head head) {
    std::vector<double> lengths;
    std::vector<siren::Floats*> parts;
    for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
        lengths.push_back(lengths_[slot][head]);
        parts.push_back(&gradients_[slot].weights[head]);
    }
    const std::vector<float> factors =
        clippingFactors(lengths, tasks_.front().batch(head), context_.request.options.recipe);
    bool finite = averageInPlace(parts, factors);
    for (std::size_t set = 0; set < gradient().logRates[head].size(); ++set) {
        for (std::size_t slot = 0; slot < batch_.size(); ++slot)
            parts[slot] = &gradients_[slot].logRates[head][set];
        finite &= averageInPlace(parts, factors);
    }
    return finite;
}

bool MetaBatch::differentiate(const MetaModel& model) {
    draw();
    context_.pool.forEach(batch_.size(),
                          [&](std::size_t slot, std::size_t worker) { differentiatePage(model, slot, worker); });
    if (context_.control.stopRequested())
        return false;
    finite_ = true;
    for (const Head head : heads)
        finite_ &= average(head);
    return true;
}

} // namespace indt
