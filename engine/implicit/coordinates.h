#pragma once

#include "implicit/fit_options.h"
#include "tree/tree.h"

#include <complex>

// How a node's index becomes a network's inputs. `depth` is that of the forest's deepest node.
namespace indt {

/// A node's place in Sarkar's embedding of the binary tree in the hyperbolic plane (2011), with edges of length 1.2.
///
/// It is kept as the motion z → (az + b)/(b̄z + ā) that takes the disk's centre to the node, and the negative real axis
/// towards its parent. Unlike the point in the disk, that loses no digits near the rim.
class HyperbolicPlace {
public:
    using Point = std::complex<double>;

    /// The root's.
    HyperbolicPlace() = default;
    explicit HyperbolicPlace(NodeIndex index);

    /// `index` is a child of this node.
    HyperbolicPlace child(NodeIndex index) const;
    /// As it looks when `centre` is moved to the middle of the disk.
    HyperbolicPlace seenFrom(const HyperbolicPlace& centre) const;

    Point inDisk() const { return b_ / std::conj(a_); }
    /// Its direction times its hyperbolic distance from the centre.
    Point unrolled() const;

private:
    HyperbolicPlace(Point a, Point b) : a_(a), b_(b) {}
    HyperbolicPlace then(const HyperbolicPlace& inner) const;

    Point a_ = 1;
    Point b_ = 0;
};

std::size_t coordinateSize(Coordinates system, int depth);
void appendCoordinate(Coordinates system, NodeIndex index, int depth, std::vector<float>& inputs);
/// The lowest `count` bits, most significant first.
void appendBits(std::uint64_t number, int count, std::vector<float>& inputs);

/// "0110", "−+0" or "0.54, −0.12".
std::string coordinateText(Coordinates system, NodeIndex index, int depth);

} // namespace indt
