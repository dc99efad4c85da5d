#include "explaining/quadrature.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace indt {
namespace {

struct Legendre {
    long double value = 0;
    long double slope = 0;
};

Legendre legendreAt(std::size_t degree, long double x) {
    long double before = 0;
    long double value = 1;
    for (std::size_t order = 1; order <= degree; ++order) {
        const auto k = static_cast<long double>(order);
        const long double next = ((2 * k - 1) * x * value - (k - 1) * before) / k;
        before = value;
        value = next;
    }
    return {value, static_cast<long double>(degree) * (x * value - before) / (x * x - 1)};
}

/// The points are the roots of Legendre's polynomial, found by Newton's method.
Quadrature gaussLegendre(std::size_t size) {
    constexpr int newtonSteps = 8;
    Quadrature rule{.size = size};
    rule.points.fill(0.5);
    rule.rests.fill(0.5);
    for (std::size_t at = 0; at < size; ++at) {
        long double x =
            std::cos(std::numbers::pi * (static_cast<double>(at) + 0.75) / (static_cast<double>(size) + 0.5));
        for (int step = 0; step < newtonSteps; ++step)
            x -= legendreAt(size, x).value / legendreAt(size, x).slope;
        const long double slope = legendreAt(size, x).slope;
        rule.points[at] = static_cast<double>((1 - x) / 2);
        rule.rests[at] = static_cast<double>((1 + x) / 2);
        rule.weights[at] = static_cast<double>(1 / ((1 - x * x) * slope * slope));
        rule.strayed[at] = -1 / rule.rests[at];
    }
    return rule;
}

} // namespace

const Quadrature& quadratureFor(std::size_t featuresOnPath) {
    static const std::vector<Quadrature> rules = [] {
        std::vector<Quadrature> all;
        for (std::size_t size = 0; size <= Quadrature::room; ++size)
            all.push_back(gaussLegendre(size));
        return all;
    }();
    return rules.at(std::max<std::size_t>((featuresOnPath + 1) / 2, 1));
}

} // namespace indt
