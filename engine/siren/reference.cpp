#include "siren/reference.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <array>

namespace indt::siren::reference {
namespace {

// Samples are columns throughout.
using Matrix = Eigen::MatrixXd;

struct Layer {
    Matrix w;
    Eigen::VectorXd b;

    Matrix operator()(const Matrix& x) const { return (w * x).colwise() + b; }
};

using Layers = std::array<Layer, 3>;

Matrix readBlock(const Block& block, const Doubles& buffer) {
    Matrix matrix(block.rows, block.columns);
    for (Eigen::Index column = 0; column < matrix.cols(); ++column)
        for (Eigen::Index row = 0; row < matrix.rows(); ++row)
            matrix(row, column) = buffer[block.at(row, column)];
    return matrix;
}

void writeBlock(const Block& block, const Matrix& matrix, Doubles& buffer) {
    for (Eigen::Index column = 0; column < matrix.cols(); ++column)
        for (Eigen::Index row = 0; row < matrix.rows(); ++row)
            buffer[block.at(row, column)] = matrix(row, column);
}

Layers unpack(const Shape& shape, const Doubles& buffer) {
    const std::vector<Block> blocks = shape.blocks();
    Layers layers;
    for (std::size_t l = 0; l < 3; ++l)
        layers[l] = {readBlock(blocks[2 * l], buffer), readBlock(blocks[2 * l + 1], buffer)};
    return layers;
}

Doubles pack(const Shape& shape, const Layers& layers) {
    const std::vector<Block> blocks = shape.blocks();
    Doubles buffer(shape.size());
    for (std::size_t l = 0; l < 3; ++l) {
        writeBlock(blocks[2 * l], layers[l].w, buffer);
        writeBlock(blocks[2 * l + 1], layers[l].b, buffer);
    }
    return buffer;
}

Matrix columnsOf(std::span<const float> values, std::size_t rows) {
    Matrix matrix(rows, values.size() / rows);
    std::copy(values.begin(), values.end(), matrix.data());
    return matrix;
}

struct Forward {
    std::array<Matrix, 3> input; ///< what each layer reads
    std::array<Matrix, 2> phase; ///< ω times each sine layer's linear part
    Matrix output;
    double omega = 0;

    Matrix slope(std::size_t l) const { return omega * phase[l].array().cos(); }
};

Forward runForward(const Layers& layers, double omega, std::span<const float> inputs) {
    Forward pass{.omega = omega};
    pass.input[0] = columnsOf(inputs, layers[0].w.cols());
    for (std::size_t l = 0; l < 2; ++l) {
        pass.phase[l] = omega * layers[l](pass.input[l]);
        pass.input[l + 1] = pass.phase[l].array().sin();
    }
    pass.output = layers[2](pass.input[2]);
    return pass;
}

struct Loss {
    double value = 0;
    double scale = 0;
    Matrix delta; ///< ∂loss/∂output
    Matrix probabilities;
    Matrix counts; ///< without probabilities: 1 where an output's error counts, and else 0
};

Loss lossOf(const Matrix& output, const Batch& batch) {
    Loss loss{.scale = batch.weight / std::max(1.0, static_cast<double>(batch.count))};
    if (batch.objective != Objective::CrossEntropy) {
        const Matrix targets = columnsOf(batch.targets, output.rows());
        loss.counts = Matrix::Ones(output.rows(), output.cols());
        if (batch.objective == Objective::SquaredHinge)
            loss.counts = ((output - targets).cwiseProduct(targets).array() < 0).cast<double>();
        const Matrix residual = (output - targets).cwiseProduct(loss.counts);
        loss.value = loss.scale * residual.squaredNorm();
        loss.delta = 2 * loss.scale * residual;
        return loss;
    }
    loss.probabilities = loss.delta = output;
    for (Eigen::Index sample = 0; sample < output.cols(); ++sample) {
        const Eigen::ArrayXd shifted = output.col(sample).array() - output.col(sample).maxCoeff();
        const double sum = shifted.exp().sum();
        loss.value += loss.scale * (std::log(sum) - shifted[batch.labels[sample]]);
        loss.probabilities.col(sample) = shifted.exp() / sum;
        loss.delta.col(sample) = loss.scale * loss.probabilities.col(sample);
        loss.delta(batch.labels[sample], sample) -= loss.scale;
    }
    return loss;
}

/// How `loss.delta` changes when the output changes by `change`.
Matrix deltaChange(const Loss& loss, const Matrix& change, Objective objective) {
    if (objective != Objective::CrossEntropy)
        return 2 * loss.scale * change.cwiseProduct(loss.counts);
    const Eigen::RowVectorXd expected = loss.probabilities.cwiseProduct(change).colwise().sum();
    return loss.scale * loss.probabilities.cwiseProduct(change.rowwise() - expected);
}

} // namespace

Doubles forward(const Shape& shape, const Doubles& weights, std::span<const float> inputs) {
    const Matrix output = runForward(unpack(shape, weights), shape.omega, inputs).output;
    return {output.data(), output.data() + output.size()};
}

std::array<Doubles, 2> activations(const Shape& shape, const Doubles& weights, std::span<const float> inputs) {
    const Forward pass = runForward(unpack(shape, weights), shape.omega, inputs);
    const auto unitsOf = [](const Matrix& layer) { return Doubles(layer.data(), layer.data() + layer.size()); };
    return {unitsOf(pass.input[1]), unitsOf(pass.input[2])};
}

LossAndGradient gradient(const Shape& shape, const Doubles& weights, const Batch& batch) {
    const Layers layers = unpack(shape, weights);
    const Forward pass = runForward(layers, shape.omega, batch.inputs);
    const Loss loss = lossOf(pass.output, batch);
    Layers result;
    Matrix delta = loss.delta;
    for (std::size_t l = 3; l-- > 0;) {
        result[l] = {delta * pass.input[l].transpose(), delta.rowwise().sum()};
        if (l > 0)
            delta = (layers[l].w.transpose() * delta).cwiseProduct(pass.slope(l - 1)).eval();
    }
    return {loss.value, pack(shape, result)};
}

// Pearlmutter's method: differentiate every line of the gradient along the direction. `dX` is the change of `x`.
Doubles hessianProduct(const Shape& shape, const Doubles& weights, const Batch& batch, const Doubles& direction) {
    const Layers layers = unpack(shape, weights);
    const Layers dLayers = unpack(shape, direction);
    const Forward pass = runForward(layers, shape.omega, batch.inputs);
    std::array<Matrix, 3> dInput{Matrix::Zero(pass.input[0].rows(), pass.input[0].cols())};
    std::array<Matrix, 3> dLinear;
    for (std::size_t l = 0; l < 3; ++l) {
        dLinear[l] = dLayers[l](pass.input[l]) + layers[l].w * dInput[l];
        if (l < 2)
            dInput[l + 1] = pass.slope(l).cwiseProduct(dLinear[l]);
    }
    const Loss loss = lossOf(pass.output, batch);
    Matrix delta = loss.delta;
    Matrix dDelta = deltaChange(loss, dLinear[2], batch.objective);
    Layers result;
    for (std::size_t l = 3; l-- > 0;) {
        result[l] = {dDelta * pass.input[l].transpose() + delta * dInput[l].transpose(), dDelta.rowwise().sum()};
        if (l == 0)
            break;
        const Matrix back = layers[l].w.transpose() * delta;
        const Matrix dBack = layers[l].w.transpose() * dDelta + dLayers[l].w.transpose() * delta;
        const Matrix dSlope = -shape.omega * shape.omega * pass.input[l].cwiseProduct(dLinear[l - 1]);
        delta = back.cwiseProduct(pass.slope(l - 1));
        dDelta = dBack.cwiseProduct(pass.slope(l - 1)) + back.cwiseProduct(dSlope);
    }
    return pack(shape, result);
}

MetaGradient metaGradient(const Shape& shape, const Doubles& weights, const std::vector<Doubles>& rates,
                          const Batch& batch) {
    std::vector<Doubles> path{weights};
    for (const Doubles& ofStep : rates) {
        const Doubles slope = gradient(shape, path.back(), batch).gradient;
        Doubles next = path.back();
        for (std::size_t i = 0; i < next.size(); ++i)
            next[i] -= ofStep[i] * slope[i];
        path.push_back(next);
    }
    const LossAndGradient last = gradient(shape, path.back(), batch);
    MetaGradient result{last.loss, last.gradient, rates};
    Doubles& v = result.weights;
    for (std::size_t k = rates.size(); k-- > 0;) {
        const Doubles slope = gradient(shape, path[k], batch).gradient;
        Doubles scaled(v.size());
        for (std::size_t i = 0; i < v.size(); ++i) {
            result.rates[k][i] = -v[i] * slope[i];
            scaled[i] = rates[k][i] * v[i];
        }
        const Doubles product = hessianProduct(shape, path[k], batch, scaled);
        for (std::size_t i = 0; i < v.size(); ++i)
            v[i] -= product[i];
    }
    return result;
}

void solveOutputLayer(Network& network, const Batch& batch) {
    constexpr double ridge = 1e-9; // keeps nearly equal samples from blowing up the weights
    Layers layers = unpack(network.shape, widened(network.weights));
    const Forward pass = runForward(layers, network.shape.omega, batch.inputs);
    const Matrix& hidden = pass.input[2];
    Matrix gram = (hidden.transpose() * hidden).array() + 1; // the bias is an input that is always 1
    gram.diagonal().array() += ridge;
    const Matrix residual = columnsOf(batch.targets, network.shape.outputs) - pass.output;
    const Matrix amounts = gram.llt().solve(Matrix(residual.transpose())).transpose();
    if (!amounts.allFinite())
        return;
    layers[2].w += amounts * hidden.transpose();
    layers[2].b += amounts.rowwise().sum();
    const Doubles solved = pack(network.shape, layers);
    std::copy(solved.begin(), solved.end(), network.weights.begin());
}

} // namespace indt::siren::reference
