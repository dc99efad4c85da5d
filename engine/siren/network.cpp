#include "siren/network.h"

#include <array>

namespace indt::siren {

std::vector<Block> Shape::blocks() const {
    return {{"w1", 0, width, inputs, 1, stride()},     {"b1", b1(), width, 1, 1, 0},
            {"w2", w2(), width, width, stride(), 1},   {"b2", b2(), width, 1, 1, 0},
            {"w3", w3(), outputs, width, stride(), 1}, {"b3", b3(), outputs, 1, 1, 0}};
}

Network randomNetwork(Shape shape, Random& random, double firstLimit) {
    const auto inputs = static_cast<double>(shape.inputs);
    const auto width = static_cast<double>(shape.width);
    const double later = std::sqrt(6 / width) / shape.omega;
    const std::array limits{firstLimit > 0 ? firstLimit : 1 / inputs,
                            1 / std::sqrt(inputs),
                            later,
                            1 / std::sqrt(width),
                            later,
                            1 / std::sqrt(width)};
    Network network{shape, Floats(shape.size())};
    const std::vector<Block> blocks = shape.blocks();
    for (std::size_t block = 0; block < blocks.size(); ++block)
        for (std::size_t row = 0; row < blocks[block].rows; ++row)
            for (std::size_t column = 0; column < blocks[block].columns; ++column)
                network.weights[blocks[block].at(row, column)] = static_cast<float>(random.within(limits[block]));
    return network;
}

} // namespace indt::siren
