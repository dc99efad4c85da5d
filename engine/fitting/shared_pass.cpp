#include "fitting/shared_pass.h"

#include "siren/vectors.h"

namespace indt {

SharedPass::SharedPass(Head head, siren::Shape shape) : head_(head), shape_(shape), treeBiases_(2 * shape.stride()) {}

void SharedPass::begin(const siren::Floats& parameters, const siren::Floats* direction) {
    parameters_ = &parameters;
    direction_ = direction;
    weights_.assign(parameters.data(), parameters.data() + shape_.size());
    if (direction != nullptr)
        shiftedDirection_.assign(direction->data(), direction->data() + shape_.size());
    sum_.assign(parameters.size(), 0);
    allBiases_.assign(treeBiases_.size(), 0);
}

void SharedPass::shift(const siren::Floats& source, std::span<const float> code, siren::Floats& shifted) const {
    for (const std::size_t bias : {shape_.b1(), shape_.b2()})
        std::copy_n(&source[bias], shape_.stride(), &shifted[bias]);
    addShifts(shape_, &source[shape_.size()], code, shifted.data());
}

float SharedPass::add(const PageTask& task, std::span<const float> code, PassBuffers& buffers, float* codeGradient) {
    float loss = 0;
    shift(*parameters_, code, weights_);
    if (direction_ == nullptr) {
        loss = task.run(head_, shape_, weights_.data(), buffers, sum_.data());
    } else {
        shift(*direction_, code, shiftedDirection_);
        siren::addCurvatureProduct({shape_, weights_.data(), task.batch(head_), buffers.workspace},
                                   siren::Curvature::GaussNewton, shiftedDirection_.data(), sum_.data());
    }
    const std::size_t stride = shape_.stride();
    for (std::size_t unit = 0; unit < stride; ++unit) {
        treeBiases_[unit] = std::exchange(sum_[shape_.b1() + unit], 0);
        treeBiases_[stride + unit] = std::exchange(sum_[shape_.b2() + unit], 0);
    }
    siren::addScaled(allBiases_, treeBiases_, 1);
    for (std::size_t k = 0; k < code.size(); ++k) {
        const std::size_t row = shape_.size() + k * 2 * stride;
        siren::addScaled({&sum_[row], 2 * stride}, treeBiases_, code[k]);
        if (codeGradient != nullptr)
            codeGradient[k] += static_cast<float>(siren::dot(treeBiases_, {&(*parameters_)[row], 2 * stride}));
    }
    return loss;
}

void SharedPass::finish(siren::Floats& total, double factor) {
    std::copy_n(allBiases_.data(), shape_.stride(), &sum_[shape_.b1()]);
    std::copy_n(allBiases_.data() + shape_.stride(), shape_.stride(), &sum_[shape_.b2()]);
    siren::addScaled(total, sum_, factor);
}

} // namespace indt
