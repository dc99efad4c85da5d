#include "importing/stated_facts.h"

#include "base/text.h"

#include <set>

namespace indt {
namespace {

void requireOneEach(const char* option, const std::vector<std::string>& names, std::size_t count, const char* noun,
                    const char* plural) {
    if (names.size() != count)
        throw Error("it has " + counted(count, noun, plural) + ", but " + Message(Mention{option}) + " names " +
                    countText(names.size()) + ". Name each, in the model's order.");
    if (std::set(names.begin(), names.end()).size() < count)
        throw Error(Message(Mention{option}) + " has a name twice. Give each once.");
}

void chooseRounds(ImportedModel& model, std::optional<Rounds> asked) {
    const std::optional<Rounds> rounds = asked ? asked : model.earlyStop->ownChoice;
    const std::size_t best = model.earlyStop->bestTrees;
    const std::string fact =
        "stopping chose the first " + countText(best) + " of the model's " + counted(model.trees.size(), "tree");
    if (!rounds)
        throw Error("early " + fact +
                    ". R predicts with those, and Python's Booster with all, and the file does not say which wrote it. "
                    "Give {model-rounds best} or {model-rounds all}."_message);
    model.remarks.notes.push_back("Early " + fact +
                                  (rounds == Rounds::Best ? ". Only those are used" : ". All are used") +
                                  (asked ? "." : ", as by its own predict."));
    if (rounds == Rounds::Best) {
        model.trees.resize(best);
        model.boosting->treeClasses.resize(best);
    }
}

} // namespace

void applyOptions(ImportedModel& model, const ImportOptions& options) {
    if (model.earlyStop)
        chooseRounds(model, options.rounds);
    if (!options.classes.empty()) {
        requireOneEach("model-classes", options.classes, model.classes.size(), "class", "classes");
        model.classes = options.classes;
        model.classesAreCodes = false;
    }
    if (!options.columns.empty()) {
        if (model.mayTakeMoreInputs && options.columns.size() > model.inputs.size())
            model.setInputCount(static_cast<double>(options.columns.size()));
        requireOneEach("model-columns", options.columns, model.inputs.size(), "input", "inputs");
        for (std::size_t at = 0; at < model.inputs.size(); ++at)
            model.inputs[at].feature.name = options.columns[at];
    }
    if (model.inputs.front().feature.name == "(Intercept)") // R's model.matrix begins with a column of ones
        model.dropInput(0);
    if (!options.missing)
        return;
    for (ModelInput& input : model.inputs) {
        if (model.rotation || input.missingMarker.value_or(*options.missing) != *options.missing)
            throw Error("its file says itself how it treats missing values. Leave out {model-missing}."_message);
        input.missingMarker = options.missing;
    }
}

} // namespace indt
