#include "workflow/published.h"

namespace indt {
namespace {

struct PaperSet {
    struct Means {
        double forest;
        double tree;
        double loss = missingValue;
    };

    std::string_view name;
    std::size_t rows;
    std::size_t columns;
    std::size_t classes;
    std::array<Means, 3> models;
};

constexpr auto publishedSets = std::to_array<PaperSet>({
    {"bank", 1'372, 4, 2, {{{1.00, .97}, {.98, .94, .53}, {.97, .88, 1.18}}}},
    {"breast", 699, 9, 2, {{{.98, .95}, {.99, .94, .85}, {.98, .95, 1.92}}}},
    {"cars", 1'728, 6, 4, {{{.96, .86}, {.86, .85, .90}, {.74, .72, 2.11}}}},
    {"glass", 214, 9, 6, {{{.77, .67}, {.65, .56, 1.21}, {.67, .52, 2.81}}}},
    {"pima", 768, 8, 2, {{{.70, .65}, {.66, .64, .81}, {.72, .68, 1.83}}}},
    {"wine", 6'497, 11, 7, {{{.61, .52}, {.52, .46, 1.41}, {.52, .47, 3.27}}}},
});

} // namespace

std::string paperSetLike(const Dataset& data) {
    for (const PaperSet& set : publishedSets)
        if (set.rows == data.rows() && set.columns == data.inputs.size() &&
            set.classes == data.targetColumn.categories.size())
            return std::string(set.name);
    return {};
}

Figures publishedFigures(std::string_view set, PaperModel model) {
    Figures figures;
    for (const PaperSet& known : publishedSets)
        if (known.name == set) {
            const PaperSet::Means& means = known.models[static_cast<std::size_t>(model)];
            figures[Figure::Loss] = means.loss;
            figures[Figure::ForestScore] = means.forest;
            figures[Figure::TreeScore] = means.tree;
        }
    return figures;
}

} // namespace indt
