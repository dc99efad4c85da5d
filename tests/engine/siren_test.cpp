#include "support/suite.h"

#include "siren/adam.h"
#include "siren/gauss_newton.h"
#include "siren/meta_gradient.h"
#include "siren/reference.h"
#include "siren/vectors.h"

#include <Eigen/Cholesky>

namespace indt::test {

class SirenTest : public QObject {
    Q_OBJECT

    using Doubles = siren::Doubles;

    struct Problem {
        siren::Shape shape;
        siren::Floats weights;
        siren::Floats direction;
        siren::Floats rates;
        siren::Batch batch;
    };

    static Doubles wide(const siren::Floats& values) { return siren::widened(values); }

    static Doubles scaled(const siren::Floats& values, double factor) {
        Doubles result = wide(values);
        for (double& value : result)
            value *= factor;
        return result;
    }

    static Problem makeProblem(siren::Shape shape, std::size_t count, siren::Objective objective) {
        Random random(shape.width + count);
        Problem problem{shape,
                        siren::randomNetwork(shape, random).weights,
                        siren::randomNetwork(shape, random).weights,
                        {},
                        {.objective = objective, .count = count, .weight = 0.7F}};
        for (const float value : problem.direction)
            problem.rates.push_back(value == 0 ? 0 : static_cast<float>(2e-4 * (1 + random.unit())));
        for (std::size_t sample = 0; sample < count; ++sample) { // the first have most zeros, as a tree's nodes do
            const std::size_t zeros = (count - 1 - sample) * shape.inputs / count;
            problem.batch.leadingZeros.push_back(static_cast<std::uint8_t>(zeros));
            for (std::size_t input = 0; input < shape.inputs; ++input)
                problem.batch.inputs.push_back(input < zeros ? 0 : static_cast<float>(random.below(2)));
        }
        for (std::size_t at = 0; at < count; ++at)
            problem.batch.labels.push_back(static_cast<std::uint32_t>(random.below(shape.outputs)));
        for (std::size_t at = 0; at < count * shape.outputs; ++at)
            problem.batch.targets.push_back(static_cast<float>(random.within(1)));
        return problem;
    }

    static std::vector<Problem> problems(std::initializer_list<std::pair<siren::Shape, std::size_t>> sizes) {
        std::vector<Problem> all;
        for (const auto& [shape, count] : sizes)
            for (const auto objective :
                 {siren::Objective::CrossEntropy, siren::Objective::SquaredError, siren::Objective::SquaredHinge})
                all.push_back(makeProblem(shape, count, objective));
        return all;
    }

    /// Relative to the largest expected entry.
    static double mismatch(const Doubles& actual, const Doubles& expected) {
        double worst = 0;
        double largest = 1e-6;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            worst = std::isfinite(actual[i]) ? std::max(worst, std::abs(actual[i] - expected[i])) : 1e9;
            largest = std::max(largest, std::abs(expected[i]));
        }
        return worst / largest;
    }

    static Doubles differences(const siren::Shape& shape, Doubles point, double step,
                               const std::function<double(const Doubles&)>& lossAt) {
        Doubles slopes(point.size());
        for (const siren::Block& block : shape.blocks())
            for (std::size_t entry = 0; entry < block.rows * block.columns; ++entry) {
                const std::size_t i = block.at(entry / block.columns, entry % block.columns);
                const double centre = std::exchange(point[i], point[i] + step);
                const double above = lossAt(point);
                point[i] = centre - step;
                slopes[i] = (above - lossAt(point)) / (2 * step);
                point[i] = centre;
            }
        return slopes;
    }

    /// Jᵀ(JJᵀ + damping × its diagonal)⁻¹ residuals, with J from finite differences.
    static Doubles tangentStepOf(const Problem& p, siren::Freedom freedom, double damping) {
        const siren::Shape& shape = p.shape;
        const auto count = static_cast<Eigen::Index>(p.batch.count);
        Eigen::MatrixXd slopes(shape.size(), count);
        Eigen::VectorXd residuals(count);
        for (Eigen::Index sample = 0; sample < count; ++sample) {
            const auto inputs = std::span(p.batch.inputs).subspan(sample * shape.inputs, shape.inputs);
            const auto output = [&](const Doubles& at) { return siren::reference::forward(shape, at, inputs)[0]; };
            Doubles column = differences(shape, wide(p.weights), 1e-6, output);
            for (std::size_t at = 0; at < column.size(); ++at) {
                const bool isBias = (at >= shape.b1() && at < shape.w2()) || (at >= shape.b2() && at < shape.w3());
                column[at] *= freedom == siren::Freedom::All || isBias ? 1 : 0;
            }
            slopes.col(sample) = Eigen::VectorXd::Map(column.data(), slopes.rows());
            residuals[sample] = p.batch.targets[sample] - output(wide(p.weights));
        }
        Eigen::MatrixXd gram = slopes.transpose() * slopes;
        gram.diagonal() *= 1 + damping;
        const Eigen::VectorXd step = slopes * gram.llt().solve(residuals);
        return {step.begin(), step.end()};
    }

    /// JᵀHJ·direction, with J from finite differences, and H the loss's curvature in one sample's outputs.
    static Doubles gaussNewtonProductOf(const Problem& p) {
        const siren::Shape& shape = p.shape;
        const auto outputs = static_cast<Eigen::Index>(shape.outputs);
        const Doubles direction = wide(p.direction);
        Eigen::VectorXd product = Eigen::VectorXd::Zero(std::ssize(direction));
        for (std::size_t sample = 0; sample < p.batch.count; ++sample) {
            const auto inputs = std::span(p.batch.inputs).subspan(sample * shape.inputs, shape.inputs);
            Eigen::MatrixXd slopes(product.size(), outputs);
            Eigen::VectorXd odds(outputs);
            Eigen::VectorXd bends(outputs);
            for (Eigen::Index at = 0; at < outputs; ++at) {
                const auto output = [&](const Doubles& weights) {
                    return siren::reference::forward(shape, weights, inputs)[at];
                };
                slopes.col(at) =
                    Eigen::VectorXd::Map(differences(shape, wide(p.weights), 1e-6, output).data(), product.size());
                odds[at] = std::exp(output(wide(p.weights)));
                const double target = p.batch.targets[sample * shape.outputs + at];
                const bool passed = target > 0 ? output(wide(p.weights)) > target : output(wide(p.weights)) < target;
                bends[at] = p.batch.objective == siren::Objective::SquaredHinge && passed ? 0 : 2;
            }
            odds /= odds.sum();
            const Eigen::VectorXd change = slopes.transpose() * Eigen::VectorXd::Map(direction.data(), product.size());
            const bool squared = p.batch.objective != siren::Objective::CrossEntropy;
            const Eigen::VectorXd curved = squared ? Eigen::VectorXd(bends.cwiseProduct(change))
                                                   : odds.cwiseProduct(change) - odds * odds.dot(change);
            product += slopes * curved * p.batch.weight / static_cast<double>(p.batch.count);
        }
        return {product.begin(), product.end()};
    }

private slots:
    void cleanup() { siren::useSimdTarget({}); }

    void forwardPassIsTheFormula() {
        const siren::Shape shape{1, 1, 1};
        Doubles weights(shape.size());
        const std::array values{0.02, 0.01, 0.05, -0.03, 2.0, 0.5};
        for (std::size_t block = 0; block < values.size(); ++block)
            weights[shape.blocks()[block].offset] = values[block];
        VERIFY_CLOSE(siren::reference::forward(shape, weights, std::array{1.0F})[0],
                     2 * std::sin(30 * (0.05 * std::sin(30 * 0.03) - 0.03)) + 0.5, 1e-12);
    }

    void theHingeCountsOnlyWhatFallsShort() {
        const siren::Shape shape{1, 1, 5};
        siren::Floats weights(shape.size());
        std::ranges::copy(std::array{0.2F, 0.9F, 0.3F, -2.0F, 7.0F}, &weights[shape.b3()]);
        const siren::Batch batch{.objective = siren::Objective::SquaredHinge,
                                 .count = 1,
                                 .inputs = {0},
                                 .targets = {0.5, 0.5, -0.5, -0.5, 0}};
        siren::Workspace workspace;
        VERIFY_CLOSE(siren::backpropagate({shape, weights.data(), batch, workspace}, nullptr), 0.3 * 0.3 + 0.8 * 0.8,
                     1e-6);
    }

    void referenceMatchesFiniteDifferences() {
        for (const Problem& p : problems({{{3, 5, 3}, 7}})) {
            const Doubles weights = wide(p.weights);
            const auto gradientAt = [&](const Doubles& at) { return siren::reference::gradient(p.shape, at, p.batch); };
            VERIFY_CLOSE(
                mismatch(gradientAt(weights).gradient,
                         differences(p.shape, weights, 1e-6, [&](const Doubles& at) { return gradientAt(at).loss; })),
                0, 1e-6);

            const auto slopeAlong = [&](const Doubles& at) {
                const Doubles gradient = gradientAt(at).gradient;
                return std::inner_product(gradient.begin(), gradient.end(), p.direction.begin(), 0.0);
            };
            VERIFY_CLOSE(mismatch(siren::reference::hessianProduct(p.shape, weights, p.batch, wide(p.direction)),
                                  differences(p.shape, weights, 1e-6, slopeAlong)),
                         0, 1e-6);
        }
    }

    void metaGradientMatchesFiniteDifferences() {
        for (const Problem& p : problems({{{3, 5, 3}, 7}})) {
            const auto metaAt = [&](const Doubles& weights, const std::vector<Doubles>& rates) {
                return siren::reference::metaGradient(p.shape, weights, rates, p.batch);
            };
            const std::vector rates{scaled(p.rates, 1), scaled(p.rates, 2), scaled(p.rates, 0.5)};
            const auto exact = metaAt(wide(p.weights), rates);
            const auto lossFrom = [&](const Doubles& weights) { return metaAt(weights, rates).loss; };
            VERIFY_CLOSE(mismatch(exact.weights, differences(p.shape, wide(p.weights), 1e-6, lossFrom)), 0, 1e-5);
            for (std::size_t step = 0; step < rates.size(); ++step) {
                const auto lossWith = [&](const Doubles& ofStep) {
                    std::vector<Doubles> changed = rates;
                    changed[step] = ofStep;
                    return metaAt(wide(p.weights), changed).loss;
                };
                VERIFY_CLOSE(mismatch(exact.rates[step], differences(p.shape, rates[step], 1e-7, lossWith)), 0, 1e-5);
            }
        }
    }

    void theForwardPassInDoubleMatchesTheReferenceOnEveryTarget() {
        for (const std::string& target : siren::simdTargets()) {
            siren::useSimdTarget(target);
            for (const Problem& p :
                 problems({{{1, 1, 1}, 1}, {{5, 7, 3}, 13}, {{13, 33, 40}, 49}, {{63, 50, 35}, 101}})) {
                Doubles weights = wide(p.weights);
                const auto actual = [&] { return siren::forwardInDouble(p.shape, weights, p.batch.inputs); };
                const auto expected = [&] { return siren::reference::forward(p.shape, weights, p.batch.inputs); };
                VERIFY_CLOSE(mismatch(actual(), expected()), 0, 1e-13);
                weights[p.shape.b2()] = 1e5; // a phase of three million
                VERIFY_CLOSE(mismatch(actual(), expected()), 0, 1e-8);
                weights[p.shape.b2()] = std::numeric_limits<float>::max();
                QVERIFY(std::ranges::all_of(actual(), [](double output) { return std::abs(output) < 10; }));
            }
        }
    }

    void kernelsMatchTheReferenceOnEveryTarget() {
        const std::vector<Problem> all =
            problems({{{1, 1, 1}, 1}, {{6, 32, 9}, 63}, {{5, 7, 3, 12}, 13}, {{13, 33, 17}, 49}, {{63, 50, 35}, 101}});
        for (const std::string& target : siren::simdTargets()) {
            qInfo("%s", target.c_str());
            siren::useSimdTarget(target);
            siren::Workspace workspace;
            for (const Problem& p : all) {
                const siren::Pass pass{p.shape, p.weights.data(), p.batch, workspace};
                const auto expected = siren::reference::gradient(p.shape, wide(p.weights), p.batch);
                siren::Floats gradient(p.weights.size());
                const float loss = siren::backpropagate(pass, gradient.data());
                VERIFY_CLOSE(loss, expected.loss, 1e-4);
                VERIFY_CLOSE(mismatch(wide(gradient), expected.gradient), 0, 2e-4);

                siren::Floats product(p.weights.size());
                siren::addCurvatureProduct(pass, siren::Curvature::Hessian, p.direction.data(), product.data());
                VERIFY_CLOSE(mismatch(wide(product), siren::reference::hessianProduct(p.shape, wide(p.weights), p.batch,
                                                                                      wide(p.direction))),
                             0, 2e-4);
            }
        }
    }

    /// Three steps take two sets of rates in turn, so the first set's gradient is that of two steps.
    void theInnerLoopMatchesTheReference() {
        for (const Problem& p : problems({{{1, 1, 1}, 1}, {{6, 32, 9}, 63}, {{13, 33, 17}, 49}, {{63, 50, 35}, 101}}))
            for (const auto loss : {siren::InnerLoss::Mean, siren::InnerLoss::Sum}) {
                const double samples = loss == siren::InnerLoss::Sum ? static_cast<double>(p.batch.count) : 1;
                std::vector<siren::Floats> rates(2, siren::Floats(p.rates.size()));
                siren::addScaled(rates[0], p.rates, 1 / samples);
                siren::addScaled(rates[1], p.rates, 0.5 / samples);
                const siren::InnerSteps steps{rates, 3, loss};
                siren::Workspace workspace;
                const siren::Pass pass{p.shape, p.weights.data(), p.batch, workspace};
                siren::InnerLoop loop;
                siren::Floats byWeights(p.weights.size());
                std::vector<siren::Floats> byRates;
                siren::backpropagate({p.shape, loop.descend(pass, steps).data(), p.batch, workspace}, byWeights.data());
                loop.differentiate(pass, steps, byWeights, byRates);

                auto expected = siren::reference::metaGradient(
                    p.shape, wide(p.weights), {scaled(p.rates, 1), scaled(p.rates, 0.5), scaled(p.rates, 1)}, p.batch);
                std::ranges::transform(expected.rates[0], expected.rates[2], expected.rates[0].begin(), std::plus());
                VERIFY_CLOSE(mismatch(wide(byWeights), expected.weights), 0, 2e-3);
                for (std::size_t set = 0; set < rates.size(); ++set)
                    VERIFY_CLOSE(mismatch(scaled(byRates[set], 1 / samples), expected.rates[set]), 0, 2e-3);
            }
    }

    void theTangentStepIsTheDefinitionsOnEveryTarget() {
        constexpr float damping = 0.01F;
        for (const auto& [shape, count] : {std::pair{siren::Shape{1, 1, 1}, 1}, {{6, 5, 1, 12}, 16}, {{18, 17, 1}, 53}})
            for (const auto freedom : {siren::Freedom::All, siren::Freedom::HiddenBiases}) {
                const Problem p = makeProblem(shape, count, siren::Objective::SquaredError);
                const Doubles expected = tangentStepOf(p, freedom, damping);
                for (const std::string& target : siren::simdTargets()) {
                    siren::useSimdTarget(target);
                    siren::Workspace workspace;
                    siren::Floats step(p.weights.size());
                    QVERIFY(siren::addTangentStep({p.shape, p.weights.data(), p.batch, workspace}, freedom, damping,
                                                  step.data()));
                    VERIFY_CLOSE(mismatch(wide(step), expected), 0, 1e-3);
                }
            }
    }

    void theGaussNewtonProductIsTheDefinitionsOnEveryTarget() {
        for (const Problem& p : problems({{{2, 3, 2}, 1}, {{6, 5, 1, 12}, 19}, {{4, 17, 3}, 5}})) {
            const Doubles expected = gaussNewtonProductOf(p);
            for (const std::string& target : siren::simdTargets()) {
                siren::useSimdTarget(target);
                siren::Workspace workspace;
                siren::Floats product(p.weights.size());
                siren::addCurvatureProduct({p.shape, p.weights.data(), p.batch, workspace},
                                           siren::Curvature::GaussNewton, p.direction.data(), product.data());
                VERIFY_CLOSE(mismatch(wide(product), expected), 0, 5e-4);
            }
        }
    }

    void gaussNewtonStepsMeetMoreTargetsThanTheOutputLayerCould() {
        Problem p = makeProblem({6, 16, 1}, 40, siren::Objective::SquaredError);
        p.batch.leadingZeros.clear();
        for (std::size_t at = 0; at < p.batch.inputs.size(); ++at) // each sample's number in binary
            p.batch.inputs[at] = static_cast<float>(at / 6 >> at % 6 & 1U);
        siren::Workspace workspace;
        const auto evaluate = [&](const siren::Floats& weights, siren::Floats& gradient) {
            const double loss = siren::backpropagate({p.shape, weights.data(), p.batch, workspace}, gradient.data());
            return siren::LeastSquares::Evaluation{loss, loss < 1e-9};
        };
        const auto curvature = [&](const siren::Floats& weights, const siren::Floats& direction,
                                   siren::Floats& product) {
            siren::addCurvatureProduct({p.shape, weights.data(), p.batch, workspace}, siren::Curvature::GaussNewton,
                                       direction.data(), product.data());
        };
        QVERIFY(siren::solveByGaussNewton(p.weights, {evaluate, curvature}, {}));
        const Doubles outputs = siren::reference::forward(p.shape, wide(p.weights), p.batch.inputs);
        VERIFY_CLOSE(mismatch(outputs, siren::widened(p.batch.targets)), 0, 1e-3);
    }

    void adamFollowsItsDefinition() {
        for (const std::string& target : siren::simdTargets()) {
            siren::useSimdTarget(target);
            siren::Floats weights(siren::lanes);
            siren::Adam adam(weights.size());
            double expected = 0;
            double first = 0;
            double second = 0;
            for (int step = 1; step <= 20; ++step) {
                const double slope = std::cos(step / 5.0);
                first = 0.9 * first + 0.1 * slope;
                second = 0.999 * second + 0.001 * slope * slope;
                expected -= 0.01 * first / (1 - std::pow(0.9, step)) / std::sqrt(second / (1 - std::pow(0.999, step)));
                siren::Floats gradient(weights.size(), static_cast<float>(slope));
                adam.step(weights, gradient.data(), 0.01);
            }
            VERIFY_CLOSE(weights.back(), expected, 2e-4);
        }
    }
};

const bool sirenRegistered = registerSuite<SirenTest>("siren");

} // namespace indt::test

#include "siren_test.moc"
