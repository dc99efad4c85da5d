#include "data/rotation.h"

#include "base/error.h"
#include "base/text.h"
#include "data/dataset.h"

#include <Eigen/Eigenvalues>

namespace indt {
namespace {

constexpr std::size_t mostRotatedColumns = 500;

double standardOrZero(double value, const Spread& spread) {
    return std::isnan(value) ? 0 : spread.standardise(value);
}

} // namespace

Spread spreadOf(const std::vector<double>& values, const Rows& rows) {
    // Long double holds the square of any double.
    long double count = 0;
    long double sum = 0;
    for (const Row row : rows)
        if (std::isfinite(values[row])) {
            ++count;
            sum += values[row];
        }
    if (count == 0)
        return {};
    const long double mean = sum / count;
    long double squares = 0;
    for (const Row row : rows)
        if (std::isfinite(values[row]))
            squares += (values[row] - mean) * (values[row] - mean);
    const auto deviation = static_cast<double>(std::sqrt(squares / count));
    const bool constant = deviation <= 1e-15 * std::abs(static_cast<double>(mean));
    return {static_cast<double>(mean), constant ? 1 : deviation};
}

Matrix Rotation::apply(const Matrix& inputs, const JobControl& control) const {
    Matrix rotated = inputs;
    for (std::size_t component = 0; component < columns.size(); ++component) {
        control.throwIfStopped();
        std::vector<double> sums(inputs.rows());
        for (std::size_t term = 0; term < columns.size(); ++term) {
            const std::vector<double>& values = *inputs.columns[columns[term]];
            const double loading = loadings[component * columns.size() + term];
            for (std::size_t row = 0; row < sums.size(); ++row)
                sums[row] += standardOrZero(values[row], spreads[term]) * loading;
        }
        rotated.columns[columns[component]] = std::make_shared<const std::vector<double>>(std::move(sums));
    }
    return rotated;
}

Rotation fitRotation(const Dataset& data, const Rows& training, const JobControl& control) {
    Rotation rotation;
    for (std::size_t column = 0; column < data.inputs.size(); ++column)
        if (data.inputs[column].kind == ColumnKind::Numeric) {
            control.throwIfStopped();
            rotation.columns.push_back(column);
            rotation.spreads.push_back(spreadOf(*data.values.columns[column], training));
        }
    if (rotation.columns.empty() || rotation.columns.size() > mostRotatedColumns)
        throw Error({data.source}, "{pca} needs from 1 to 500 numeric columns, and there are "_message +
                                       countText(rotation.columns.size()) + ". Switch it off.");

    const auto size = static_cast<Eigen::Index>(rotation.columns.size());
    Eigen::MatrixXd scatter = Eigen::MatrixXd::Zero(size, size);
    Eigen::VectorXd point(size);
    for (const Row row : training) {
        control.throwIfStopped();
        for (Eigen::Index term = 0; term < size; ++term)
            point[term] = standardOrZero(data.values.at(row, rotation.columns[term]), rotation.spreads[term]);
        scatter.noalias() += point * point.transpose();
    }
    if (!scatter.allFinite())
        throw Error({data.source},
                    "the numbers are infinite, or too large for {pca}. Rescale them, or switch it off."_message);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scatter);
    for (Eigen::Index component = size - 1; component >= 0; --component) {
        Eigen::VectorXd axis = solver.eigenvectors().col(component);
        Eigen::Index largest = 0;
        axis.cwiseAbs().maxCoeff(&largest);
        if (axis[largest] < 0) // an eigenvector's sign is arbitrary
            axis = -axis;
        rotation.loadings.insert(rotation.loadings.end(), axis.begin(), axis.end());
    }
    return rotation;
}

} // namespace indt
