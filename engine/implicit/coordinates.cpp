#include "implicit/coordinates.h"

#include "base/text.h"

#include <numbers>

namespace indt {
namespace {

/// Below ln 3 the branches would cross, and a longer edge spends a float's digits sooner.
constexpr double edgeLength = 1.2;

/// The node on the way from the root to `index` that has this depth.
NodeIndex ancestorAt(NodeIndex index, int level) {
    return index >> static_cast<unsigned>(depthOf(index) - level);
}

void appendTurns(NodeIndex index, std::size_t count, std::vector<float>& inputs) {
    const std::size_t end = inputs.size() + count;
    for (int level = 1; level <= depthOf(index); ++level)
        inputs.push_back(ancestorAt(index, level) % 2 == 0 ? -1 : 1);
    inputs.resize(end);
}

float scaledIndex(NodeIndex index, int depth) {
    const double last = std::ldexp(2.0, depth) - 1;
    return depth == 0 ? 0 : static_cast<float>(2 * (static_cast<double>(index) - 1) / (last - 1) - 1);
}

void appendPoint(HyperbolicPlace::Point point, std::vector<float>& inputs) {
    inputs.push_back(static_cast<float>(point.real()));
    inputs.push_back(static_cast<float>(point.imag()));
}

} // namespace

HyperbolicPlace::HyperbolicPlace(NodeIndex index) {
    for (int level = 1; level <= depthOf(index); ++level)
        *this = child(ancestorAt(index, level));
}

HyperbolicPlace HyperbolicPlace::then(const HyperbolicPlace& inner) const {
    return {a_ * inner.a_ + b_ * std::conj(inner.b_), a_ * inner.b_ + b_ * std::conj(inner.a_)};
}

HyperbolicPlace HyperbolicPlace::child(NodeIndex index) const {
    // A turn and then an edge. The half turn is given as a point, so that the root's children lie on the axis exactly.
    const auto edge = [](Point halfTurn) {
        return HyperbolicPlace(halfTurn * std::cosh(edgeLength / 2), halfTurn * std::sinh(edgeLength / 2));
    };
    constexpr double cos30 = std::numbers::sqrt3 / 2;
    static const std::array fromRoot{edge({0, 1}), edge({1, 0})};
    static const std::array fromSplit{edge({cos30, -0.5}), edge({cos30, 0.5})};
    return then((index <= 3 ? fromRoot : fromSplit)[index % 2]);
}

HyperbolicPlace HyperbolicPlace::seenFrom(const HyperbolicPlace& centre) const {
    const double size = std::abs(centre.a_);
    return HyperbolicPlace(size, -centre.inDisk() * size).then(*this);
}

HyperbolicPlace::Point HyperbolicPlace::unrolled() const {
    const double length = std::abs(b_);
    return length == 0 ? 0 : a_ * b_ / (std::abs(a_) * length) * (2 * std::asinh(length));
}

std::size_t coordinateSize(Coordinates system, int depth) {
    switch (system) {
    case Coordinates::Binary: return static_cast<std::size_t>(depth) + 1;
    case Coordinates::Path: return static_cast<std::size_t>(std::max(depth, 1));
    case Coordinates::Index: return 1;
    case Coordinates::Poincare:
    case Coordinates::Hyperbolic: break;
    }
    return 2;
}

void appendBits(std::uint64_t number, int count, std::vector<float>& inputs) {
    const std::size_t first = inputs.size();
    inputs.resize(first + static_cast<std::size_t>(count));
    for (std::size_t at = inputs.size(); at > first; number >>= 1U)
        inputs[--at] = static_cast<float>(static_cast<int>(number & 1U));
}

void appendCoordinate(Coordinates system, NodeIndex index, int depth, std::vector<float>& inputs) {
    switch (system) {
    case Coordinates::Binary: appendBits(index, depth + 1, inputs); break;
    case Coordinates::Path: appendTurns(index, coordinateSize(system, depth), inputs); break;
    case Coordinates::Index: inputs.push_back(scaledIndex(index, depth)); break;
    case Coordinates::Poincare: appendPoint(HyperbolicPlace(index).inDisk(), inputs); break;
    case Coordinates::Hyperbolic: appendPoint(HyperbolicPlace(index).unrolled(), inputs); break;
    }
}

std::string coordinateText(Coordinates system, NodeIndex index, int depth) {
    std::vector<float> inputs;
    appendCoordinate(system, index, depth, inputs);
    std::vector<std::string> parts;
    for (const float input : inputs) {
        const std::string sign = input < 0 ? "−" : "";
        if (system == Coordinates::Binary)
            parts.emplace_back(input > 0 ? "1" : "0");
        else if (system == Coordinates::Path)
            parts.push_back(input == 0 ? "0" : input > 0 ? "+" : sign);
        else
            parts.push_back(sign + fixedText(std::abs(input), std::clamp(depth / 2 + 1, 3, 7)));
    }
    return joined(parts, system == Coordinates::Binary || system == Coordinates::Path ? "" : ", ");
}

} // namespace indt
