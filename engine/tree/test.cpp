#include "tree/test.h"

#include "base/natural_order.h"

namespace indt {

Test Test::atCut(const Schema& schema, int feature, double cut, bool missingLeft) {
    const Feature& column = schema.features[feature];
    if (cut == presenceCut)
        return isPresent(feature, missingLeft);
    if (column.kind == ColumnKind::Numeric)
        return atMost(feature, cut, missingLeft);
    const auto position = static_cast<std::uint32_t>(cut);
    return column.sets.empty() ? isCategory(feature, position, missingLeft) : inSet(feature, position, missingLeft);
}

CategorySet Test::categories(const Feature& column) const {
    switch (kind_) {
    case Kind::IsCategory: return {category()};
    case Kind::InSet: return column.sets[set()];
    default: return {};
    }
}

std::vector<std::string> Test::categoryNames(const Feature& column) const {
    std::vector<std::string> names;
    for (const std::uint32_t category : categories(column))
        names.push_back(column.categories[category]);
    sortNaturally(names);
    return names;
}

} // namespace indt
