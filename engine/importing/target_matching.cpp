#include "importing/matching.h"

#include "base/text.h"
#include "data/limits.h"
#include "importing/name_finder.h"
#include "importing/recoding.h"

namespace indt {
namespace {

/// The libraries' own label encoders number classes in sorted order, which is also the order of the data's.
void matchClassCodes(ColumnRef target, ImportedModel& model) {
    const std::vector<std::string>& classes = target.column.categories;
    const NameFinder codes = NameFinder::ofLabels(model.classes);
    if (std::ranges::all_of(classes, [&](const std::string& name) { return codes.find(name).has_value(); })) {
        model.guesses.classesInData = classes.size();
        return;
    }
    if (classes.size() != model.classes.size())
        throw Error(
            "it has " + countText(model.classes.size()) + " classes without names, and " +
            inQuotes(target.column.name) + " has " + countText(classes.size()) +
            ". Give the {target} that it was trained on, with every class, or name them in {model-classes}."_message);
    model.classes = classes;

    model.remarks.notes.push_back("The model numbers its classes. They are taken in sorted order, from 0 for " +
                                  inQuotes(classes.front()) + " to " + std::to_string(classes.size() - 1) + " for " +
                                  inQuotes(classes.back()) + ".");
}

} // namespace

void matchTarget(Dataset& data, ImportedModel& model) {
    const ColumnRef target{data.targetColumn, data.target};
    const std::string name = inQuotes(target.column.name);
    const Message remedy = " Give the {target} that it was trained on."_message;
    if (model.task == Task::Regression) {
        if (target.column.kind == ColumnKind::Categorical && !makeNumeric(target, data.decimal))
            throw Error("it is a regressor, but " + name + " holds text." + remedy);
        return;
    }
    if (target.column.kind == ColumnKind::Numeric && ranked(*target.values).distinct.size() <= model.classes.size())
        makeCategorical(target);
    if (target.column.kind == ColumnKind::Numeric)
        throw Error("it is a classifier, but " + name +
                    " was read as numbers. Give {task classification}, or another {target}."_message);
    if (model.classesAreCodes)
        matchClassCodes(target, model);
    const std::vector<std::string>& classes = target.column.categories;
    if (recode(target, model.classes) == 0 || classes.size() > limits::classes)
        throw Error("its classes, such as " + inQuotes(model.classes.front()) + ", are not those of " + name + "." +
                    remedy);
    if (model.boosting && classes.size() > model.classes.size())
        throw Error("it does not have the class " + inQuotes(classes.back()) + " of " + name +
                    ". Remove those rows, or correct {model-classes}."_message);
}

} // namespace indt
