#include "importing/matching.h"

#include "base/text.h"
#include "formats/schema_tensors.h"
#include "importing/category_lists.h"
#include "importing/column_finding.h"
#include "importing/name_finder.h"
#include "importing/recoding.h"
#include "reading/cells/cells.h"

#include <set>

namespace indt {
namespace {

std::vector<double> countingCodes(std::size_t count) {
    std::vector<double> codes(count);
    std::iota(codes.begin(), codes.end(), 0);
    return codes;
}

std::string listedNames(const std::vector<std::string>& names) {
    return singleLine(shortened(joined(names, ", "), 200));
}

/// Those of its missing marks that are none here by default.
bool isMissingToPandas(const std::string& text) {
    return text == "None" || text == "<NA>" || text == "#NA" || sameLetters(text, "-nan");
}

class InputMatcher {
public:
    InputMatcher(Dataset& data, ImportedModel& model)
        : data_(data), model_(model), found_(findColumns(data, model)), markers_(data.reading.missing, {}) {}

    std::vector<InputSource> match() {
        model_.inputs.resize(found_.size());
        if (const auto dropped = keepFoundColumns(data_, found_, model_.rotation.has_value()); !dropped.empty())
            note("The model does not use " + counted(dropped.size(), "column") +
                 " of the data: " + listedNames(dropped) + ".");
        placeCategoryLists(data_, found_, model_);
        std::vector<InputSource> sources;
        for (std::size_t input = 0; input < found_.size(); ++input)
            sources.push_back(sourceOf(input));
        for (const auto& [column, finder] : labels_)
            noteOtherThanOneHots(column, sources);
        if (model_.guesses.columnOrder)
            note("The model has no names for its inputs. They are taken to be the data's columns, in their order.");
        if (!unnamed_.empty())
            note("The model has no names for the categories of " + listedNames(unnamed_) +
                 ". They are numbered in sorted order, as pandas does by default. That is right only if training had "
                 "just these categories, in that order, and took the same cells for missing.");
        return sources;
    }

private:
    void note(const std::string& text) { model_.remarks.notes.push_back(text); }
    ColumnRef columnAt(std::size_t column) { return {data_.inputs[column], data_.values.columns[column]}; }

    void noteUnknown(const InputColumn& column, const std::vector<std::string>& names) {
        if (!names.empty())
            note("The model does not know " + counted(names.size(), "category", "categories") + " of " +
                 inQuotes(column.name) + ": " + listedNames(names) + "." +
                 (std::ranges::any_of(names, isMissingToPandas)
                      ? " If pandas read one as a missing value, add it to the missing marks."
                      : ""));
    }

    /// One category without an input is usual, since the first is often dropped.
    void noteOtherThanOneHots(std::size_t at, std::span<const InputSource> sources) {
        const InputColumn& column = data_.inputs[at];
        std::vector<bool> known(column.categories.size());
        for (const InputSource& source : sources)
            if (source.column == at && source.kind == InputSource::Kind::OneHot)
                known[source.category] = true;
        std::vector<std::string> others;
        for (std::size_t category = 0; category < known.size(); ++category)
            if (!known[category])
                others.push_back(column.categories[category]);
        if (others.size() > 1 || std::ranges::any_of(others, isMissingToPandas))
            noteUnknown(column, others);
    }

    InputSource sourceOf(std::size_t input) {
        const Feature& feature = model_.inputs[input].feature;
        const std::size_t column = found_[input].column;
        if (found_[input].category)
            return oneHot(column, *found_[input].category);
        if (!feature.categories.empty())
            return namedCodes(column, feature);
        return feature.kind == ColumnKind::Categorical ? unnamedCodes(input) : numbers(column);
    }

    InputSource numbers(std::size_t at) {
        const ColumnRef data = columnAt(at);
        if (data.column.kind == ColumnKind::Numeric || makeNumeric(data, data_.decimal))
            return {at};
        if (!holdsTruthValues(data.column) || model_.rotation)
            throw Error("it takes numbers, but " + inQuotes(data.column.name) +
                        " holds text. Give the data as it was encoded for training.");
        recode(data, {"False", "True"});
        return {at, InputSource::Kind::Code, {0, 1}};
    }

    InputSource namedCodes(std::size_t at, const Feature& feature) {
        const ColumnRef data = columnAt(at);
        const std::size_t known = feature.categories.size();
        if (feature.style.wholeCodes && data.column.kind == ColumnKind::Numeric)
            makeWholeCodes(data);
        makeCategorical(data);
        const bool hadAny = !data.column.categories.empty();
        if (recode(data, feature.categories) == 0 && hadAny)
            throw Error(
                "its categories for " + inQuotes(data.column.name) + ", such as " +
                inQuotes(feature.categories.front()) +
                ", are not the data's. Give the data that it was trained on, with that column read as text by {categorical}."_message);
        for (std::size_t category = 0; category < known; ++category)
            takeMarkerAsCategory(data, category);
        noteUnknown(data.column,
                    {data.column.categories.begin() + std::ssize(feature.categories), data.column.categories.end()});
        return {at, InputSource::Kind::Code, countingCodes(known),
                feature.kind == ColumnKind::Categorical ? -1 : missingValue};
    }

    InputSource unnamedCodes(std::size_t position) {
        const ModelInput& input = model_.inputs[position];
        const std::size_t at = found_[position].column;
        const ColumnRef data = columnAt(at);
        std::set<double> codes;
        for (const CategorySet& set : input.feature.sets)
            codes.insert(set.begin(), set.end());
        const double highest = codes.empty() ? -1 : *codes.rbegin();
        if (data.column.kind == ColumnKind::Numeric && holdsOwnCodes(data, highest)) {
            makeWholeCodes(data);
            data.column.style.wholeCodes = !model_.codesCountValues;
            return ownValuesAsCodes(at, {codes.begin(), codes.end()});
        }
        makeCategorical(data);
        const std::size_t count = data.column.categories.size();
        if (input.spoiledCategories > 0) {
            requireSpoiledNames(data.column, input);
            return {at, InputSource::Kind::Code, countingCodes(count), -1};
        }
        model_.guesses.codedInputs.push_back(position);
        if (countsFromOne(input, count)) {
            note("The categories of " + inQuotes(data.column.name) +
                 " are numbered from 1 in sorted order, and a missing cell is 0, as by R's lgb.convert_with_rules.");
            std::vector<double> fromOne = countingCodes(count + 1);
            fromOne.erase(fromOne.begin());
            return {.column = at, .kind = InputSource::Kind::Code, .codes = fromOne, .otherCode = 0, .missingCode = 0};
        }
        if (highest >= static_cast<double>(count))
            throw Error(
                "it numbers more categories of " + inQuotes(data.column.name) + " than the data's " + countText(count) +
                ", and does not name them. Give data that has them all; if a mark such as ? was one, take it out of {missing}."_message);
        unnamed_.push_back(data.column.name);
        return {at, InputSource::Kind::Code, countingCodes(count), -1};
    }

    /// A data frame's categories are numbered by their rank. They are their own codes only if they count from 0, and
    /// any gap among them is a category that these rows lack.
    bool holdsOwnCodes(ColumnRef data, double highestCode) const {
        if (data.column.style != ValueStyle())
            return false;
        const std::vector<double> values = ranked(*data.values).distinct;
        if (!model_.codesCountValues || values == countingCodes(values.size()))
            return true;
        const auto isCode = [&](double value) { return isPosition(value, static_cast<std::size_t>(highestCode + 1)); };
        return values.front() == 0 && std::ranges::all_of(values, isCode);
    }

    bool countsFromOne(const ModelInput& input, std::size_t categories) const {
        if (input.seen.empty() || std::ranges::max(input.seen) > static_cast<double>(categories))
            return false;
        const bool lacksZero = std::ranges::count(input.seen, 0.0) == 0;
        const bool reachesCount = std::ranges::max(input.seen) == static_cast<double>(categories);
        return model_.mayBeFromR ? lacksZero || reachesCount : lacksZero && reachesCount;
    }

    /// What is left of the names is enough to confirm the data's own, in sorted order.
    static void requireSpoiledNames(const InputColumn& column, const ModelInput& input) {
        if (column.categories.size() != input.spoiledCategories ||
            !joined(column.categories, "").starts_with(input.spoiledNames))
            throw Error(
                "its release of XGBoost has spoiled the names of the " +
                counted(input.spoiledCategories, "category", "categories") + " of " + inQuotes(column.name) +
                ", as 3.1 to 3.3 do with letters beyond ASCII, and they are not the data's in sorted order. Give data "
                "with just those categories, or train it again with XGBoost 3.4.");
    }

    InputSource ownValuesAsCodes(std::size_t at, const std::vector<double>& codes) {
        std::vector<std::string> names;
        for (const double code : codes)
            names.push_back(fixedText(code, 0));
        recode(columnAt(at), names);
        return {at, InputSource::Kind::Code, codes, -1};
    }

    InputSource oneHot(std::size_t at, const std::string& label) {
        const ColumnRef data = columnAt(at);
        if (label == "infrequent_sklearn")
            throw Error("its encoder pooled the rare categories of " + inQuotes(data.column.name) +
                        ", and does not say which. Give the data as it was encoded for training.");
        if (data.column.kind == ColumnKind::Numeric)
            note("Inputs such as " + inQuotes(data.column.name + "_" + label) + " are taken as one-hot: 1 where " +
                 inQuotes(data.column.name) + " has that value.");
        makeCategorical(data);
        std::vector<std::string>& categories = data.column.categories;
        if (!labels_.contains(at))
            labels_.emplace(at, NameFinder::ofLabels(categories));
        if (const auto category = labels_.at(at).find(label))
            return {.column = at, .kind = InputSource::Kind::OneHot, .category = *category};
        if (label == "nan" || label == "None" || label == "<NA>")
            return {at, InputSource::Kind::MissingFlag};
        categories.emplace_back(trimmed(label.substr(std::min(label.find_first_not_of('_'), label.size()))));
        takeMarkerAsCategory(data, categories.size() - 1);
        return {.column = at, .kind = InputSource::Kind::OneHot, .category = categories.size() - 1};
    }

    /// pandas takes "?" for a category, where reading here took it for a missing value.
    void takeMarkerAsCategory(ColumnRef data, std::size_t category) {
        const std::string& name = data.column.categories[category];
        const auto isMissing = [](double value) { return std::isnan(value); };
        if (!markers_.read(name).isMissing() || std::ranges::none_of(*data.values, isMissing))
            return;
        std::vector<double> values = *data.values;
        std::ranges::replace_if(values, isMissing, static_cast<double>(category));
        data.values = std::make_shared<const std::vector<double>>(std::move(values));
        note("The model has " + inQuotes(name) + " as a category of " + inQuotes(data.column.name) +
             ", so that column's missing cells count as it.");
    }

    Dataset& data_;
    ImportedModel& model_;
    std::vector<FoundColumn> found_;
    CellReader markers_;
    std::map<std::size_t, NameFinder> labels_; ///< of one-hot columns
    std::vector<std::string> unnamed_;
};

} // namespace

double InputSource::numberFor(double cell) const {
    switch (kind) {
    case Kind::OneHot: return cell == static_cast<double>(category) ? 1 : 0;
    case Kind::MissingFlag: return std::isnan(cell) ? 1 : 0;
    case Kind::Code:
        if (cell >= 0 && cell < static_cast<double>(codes.size()))
            return codes[static_cast<std::size_t>(cell)];
        return std::isnan(cell) ? missingCode : otherCode;
    case Kind::Number: break;
    }
    return cell;
}

std::vector<InputSource> matchInputs(Dataset& data, ImportedModel& model) {
    offerGroupColumns(data, model);
    return InputMatcher(data, model).match();
}

} // namespace indt
