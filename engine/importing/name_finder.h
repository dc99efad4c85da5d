#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace indt {

/// Finds a name in a list as it is spelt, or else by ever looser keys, as long as only one name has the key.
class NameFinder {
public:
    static NameFinder ofColumns(std::span<const std::string> names);
    /// Of categories or classes: 1.0 is 1, and as a last resort True is too.
    static NameFinder ofLabels(std::span<const std::string> names);

    std::optional<std::size_t> find(std::string_view name) const;

private:
    using Key = std::string (*)(std::string_view);
    struct Level {
        Key key;
        std::map<std::string, std::optional<std::size_t>> positions; ///< none where several names have the key
    };

    NameFinder(std::span<const std::string> names, std::initializer_list<Key> keys);

    std::vector<Level> levels_;
};

} // namespace indt
