#include "reading/columns/column_names.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

namespace indt {

std::vector<std::string> uniqueNames(std::vector<std::string> names) {
    const std::unordered_set<std::string> written(names.begin(), names.end());
    std::unordered_set<std::string> taken;
    std::unordered_map<std::string, int> copies;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string base = names[column].empty() ? "column " + std::to_string(column + 1) : names[column];
        std::string name = base;
        while (taken.contains(name) || (name != names[column] && written.contains(name)))
            name = base + " (" + std::to_string(++copies[base] + 1) + ")";
        taken.insert(name);
        names[column] = name;
    }
    return names;
}

std::string nameKey(std::string_view name) {
    const std::size_t start = name.find_first_not_of('#');
    return looseKey(start == std::string_view::npos ? name : name.substr(start));
}

std::vector<std::size_t> matchingColumns(std::span<const std::string> names, std::string_view name) {
    if (const auto exact = std::find(names.begin(), names.end(), name); exact != names.end())
        return {static_cast<std::size_t>(exact - names.begin())};
    std::vector<std::size_t> matches;
    const std::string key = nameKey(name);
    for (std::size_t column = 0; column < names.size(); ++column)
        if (nameKey(names[column]) == key)
            matches.push_back(column);
    return matches;
}

std::size_t findColumn(const Layout& layout, const std::string& file, std::string_view option, std::string_view name) {
    const std::vector<std::string>& names = layout.names;
    std::vector<std::size_t> matches = matchingColumns(names, name);
    if (matches.empty())
        matches = matchingColumns(layout.writtenNames, name);
    if (matches.size() == 1)
        return matches.front();
    const Message subject = Message(Mention{std::string(option)}) + " " + inQuotes(name);
    if (!matches.empty())
        throw Error({file}, subject + " fits both " + inQuotes(names[matches[0]]) + " and " +
                                inQuotes(names[matches[1]]) + ". Give the exact name, or the column's number.");
    std::size_t number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr == end && number >= 1 && number <= names.size())
        return number - 1;
    throw Error({file}, subject + " is not a column. Give a number from 1 to " + std::to_string(names.size()) +
                            " or one of: " + choicesText(names) + ".");
}

void renameColumns(Layout& layout, const std::string& file, std::span<const std::string> items) {
    layout.writtenNames = layout.names;
    std::vector<std::string> names = layout.names;
    for (std::size_t at = 0; at < items.size(); ++at) {
        const std::string_view item = items[at];
        const std::size_t equals = item.find('=');
        const bool byPlace = equals == std::string_view::npos;
        if (byPlace && at >= names.size())
            throw Error({file}, "{rename} gives "_message + counted(items.size(), "name") + ", but the file has " +
                                    counted(names.size(), "column") + ". Give no more than that.");
        const std::size_t column = byPlace ? at : findColumn(layout, file, "rename", trimmed(item.substr(0, equals)));
        names[column] = trimmed(byPlace ? item : item.substr(equals + 1));
        if (names[column].empty())
            throw UsageError("{rename} "_message + inQuotes(item) + " lacks the new name. Write OLD=NEW.");
    }
    std::unordered_set<std::string_view> taken;
    for (const std::string& name : names)
        if (!taken.insert(name).second)
            throw Error({file},
                        "after renaming, two columns would be called " + inQuotes(name) + ". Choose another name.");
    layout.names = std::move(names);
}

ReadingOptions withColumnRenamed(ReadingOptions options, const Layout& layout, std::size_t column,
                                 const std::string& name) {
    std::vector<std::string> names = layout.names;
    names[column] = name.empty() ? layout.writtenNames[column] : name;
    if (std::count(names.begin(), names.end(), names[column]) > 1)
        throw Error("Another column is already called " + inQuotes(names[column]) + ". Choose another name.");
    options.rename.clear();
    for (std::size_t at = 0; at < names.size(); ++at) {
        const std::string& written = layout.writtenNames[at];
        if (names[at] != written)
            options.rename.push_back((written.find('=') == std::string::npos ? written : std::to_string(at + 1)) + "=" +
                                     names[at]);
    }
    for (std::string* option : {&options.target, &options.group})
        if (*option == layout.names[column])
            *option = names[column];
    for (std::vector<std::string>* list : {&options.ignore, &options.keep, &options.categorical, &options.numeric})
        std::replace(list->begin(), list->end(), layout.names[column], names[column]);
    return options;
}

} // namespace indt
