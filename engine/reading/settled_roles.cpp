#include "reading/settled_roles.h"

#include "base/text.h"
#include "reading/columns/column_names.h"

#include <algorithm>

namespace indt {
namespace {

class SettledRoles {
public:
    SettledRoles(const Table& outline, std::span<const std::size_t> positions, const Dataset& training)
        : outline_(outline), positions_(positions), training_(training) {}

    void require() const {
        const ReadingOptions& options = outline_.options;
        for (const std::string& name : options.ignore)
            if (isInput(columnFor("ignore", name)))
                refuse("ignore", name, "the model takes that column as an input");
        for (const std::string& name : options.keep)
            if (columnFor("keep", name) == nullptr)
                refuse("keep", name, "the model does not use that column");
        for (const std::string& name : options.categorical)
            if (const InputColumn* column = columnFor("categorical", name);
                column != nullptr && column->kind != ColumnKind::Categorical)
                refuse("categorical", name, "the model takes that column as numbers");
        for (const std::string& name : options.numeric)
            if (const InputColumn* column = columnFor("numeric", name);
                column != nullptr && column->kind != ColumnKind::Numeric)
                refuse("numeric", name, "the model takes that column as categories");
        if (!options.target.empty() && isInput(columnFor("target", options.target)))
            throw Error({outline_.source, 0, options.target},
                        "the model takes this column as an input. Give another {target}."_message);
        if (options.task && *options.task != training_.task())
            throw Error({outline_.source},
                        "the model was trained for the other {task}. Leave the option out, or train again."_message);
    }

private:
    bool isInput(const InputColumn* column) const { return column != nullptr && column != &training_.targetColumn; }

    /// An input, the target, or null for a column that the model does not use. The name may be one of the training
    /// file's, which the new file need not have.
    const InputColumn* columnFor(const char* option, const std::string& name) const {
        for (const auto* names : {&training_.fileColumns, &training_.writtenColumns})
            if (const std::vector<std::size_t> matches = matchingColumns(*names, name);
                matches.size() == 1 && !isInNewFile(name))
                return trainingColumnAt(matches.front());
        const std::size_t position = findColumn(outline_.layout, outline_.source, option, name);
        if (const auto input = std::ranges::find(positions_, position); input != positions_.end())
            return &training_.inputs[input - positions_.begin()];
        return outline_.layout.names[position] == training_.targetColumn.name ? &training_.targetColumn : nullptr;
    }

    bool isInNewFile(const std::string& name) const { return !matchingColumns(outline_.layout.names, name).empty(); }

    const InputColumn* trainingColumnAt(std::size_t position) const {
        if (position == training_.targetColumn.position)
            return &training_.targetColumn;
        const auto input = std::ranges::find(training_.inputs, position, &InputColumn::position);
        return input != training_.inputs.end() ? &*input : nullptr;
    }

    [[noreturn]] void refuse(const char* option, const std::string& name, const std::string& reason) const {
        throw Error({outline_.source}, Message(Mention{option}) + " names " + inQuotes(name) + ", but " + reason +
                                           ". Leave the option out, or train again with it.");
    }

    const Table& outline_;
    std::span<const std::size_t> positions_;
    const Dataset& training_;
};

} // namespace

void requireSettledRoles(const Table& outline, std::span<const std::size_t> positions, const Dataset& training) {
    SettledRoles(outline, positions, training).require();
}

} // namespace indt
