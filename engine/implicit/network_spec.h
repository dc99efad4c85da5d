#pragma once

#include "implicit/fit_options.h"

namespace indt {

/// The one description of a model's networks. With the schema, it says what their inputs and outputs mean.
struct NetworkSpec {
    Recipe recipe = Recipe::Exact;
    int depth = 0; ///< of the deepest node that has a coordinate
    std::size_t width = 32;
    double omega = siren::usualOmega;
    /// A tree has a page for every so many nodes. With 0, every tree is one page.
    std::size_t pageNodes = 0;
    /// Whether a soft leaf is a list of words. Otherwise the leaf network has an output per class.
    bool listsShares = false;
    /// Inputs after the coordinate, which give a word's place among its node's. Without them a node has one word.
    PerHead<int> placeBits{};
    Coordinates coordinates = Coordinates::Binary;
    /// One network is kept as three whose hidden layers are equal, so that whatever reads three reads it too.
    Networks networks = Networks::Three;
    /// A network's outputs where it gives a word in binary, a bit each. With 0, one output gives the word's cell.
    PerHead<int> wordBits{};

    bool operator==(const NetworkSpec&) const = default;
};

} // namespace indt
