#include "importing/name_finder.h"

#include "base/text.h"
#include "reading/columns/column_names.h"

namespace indt {
namespace {

std::string asSpelt(std::string_view name) {
    return std::string(name);
}

/// LightGBM writes an underscore for each blank in a name. R writes a full stop, or puts the name in backticks.
std::string columnWithoutUnderscores(std::string_view name) {
    std::string key = nameKey(name);
    std::erase_if(key, [](char c) { return c == '_' || c == '.' || c == '`'; });
    return key;
}

std::string labelKey(std::string_view label) {
    return categoryKey(trimmed(label), {});
}

std::string labelAsEncoded(std::string_view label) {
    std::string spaced(label);
    std::ranges::replace(spaced, '_', ' ');
    const std::string key = labelKey(spaced);
    return key == "true" ? "1" : key == "false" ? "0" : key;
}

} // namespace

NameFinder::NameFinder(std::span<const std::string> names, std::initializer_list<Key> keys) {
    for (const Key key : keys) {
        Level& level = levels_.emplace_back(Level{key});
        for (std::size_t at = 0; at < names.size(); ++at)
            if (const auto [entry, isNew] = level.positions.emplace(key(names[at]), at); !isNew)
                entry->second.reset();
    }
}

NameFinder NameFinder::ofColumns(std::span<const std::string> names) {
    return {names, {asSpelt, nameKey, columnWithoutUnderscores}};
}

NameFinder NameFinder::ofLabels(std::span<const std::string> names) {
    return {names, {asSpelt, labelKey, labelAsEncoded}};
}

std::optional<std::size_t> NameFinder::find(std::string_view name) const {
    for (const Level& level : levels_)
        if (const auto found = level.positions.find(level.key(name)); found != level.positions.end())
            return found->second;
    return std::nullopt;
}

} // namespace indt
