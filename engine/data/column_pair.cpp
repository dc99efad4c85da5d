#include "data/column_pair.h"

namespace indt {

Matrix withPairs(Matrix features, std::span<const ColumnPair> pairs) {
    for (const ColumnPair& pair : pairs) {
        std::vector<double> sums = *features.columns[pair.first];
        const std::vector<double>& second = *features.columns[pair.second];
        for (std::size_t row = 0; row < sums.size(); ++row)
            sums[row] += pair.factor * second[row];
        features.columns.push_back(std::make_shared<const std::vector<double>>(std::move(sums)));
    }
    return features;
}

} // namespace indt
