#include "workflow/explanation_wording.h"

#include "base/text.h"
#include "tree/wording.h"

namespace indt {
namespace {

bool isInTime(const ExplainedModel& model) {
    return model.unit() == OutputUnit::Target && model.schema().targetStyle.isTime();
}

std::optional<std::size_t> componentAt(const Schema& schema, std::size_t feature) {
    for (std::size_t component = 0; schema.rotation && component < schema.rotation->columns.size(); ++component)
        if (schema.rotation->columns[component] == feature)
            return component;
    return std::nullopt;
}

Rows termsByLoading(const Rotation& rotation, std::size_t component) {
    const auto loadings = std::span(rotation.loadings).subspan(component * rotation.columns.size());
    Rows terms = allRows(rotation.columns.size());
    std::ranges::stable_sort(terms, std::greater(), [&](Row term) { return std::abs(loadings[term]); });
    return terms;
}

/// "0.62 age + 0.41 income + …", with the largest loadings first.
std::string largestLoadings(const TrainedForest& forest, std::size_t component) {
    constexpr std::size_t mostTerms = 4;
    const Rotation& rotation = *forest.schema.rotation;
    const auto loadings = std::span(rotation.loadings).subspan(component * rotation.columns.size());
    const Rows terms = termsByLoading(rotation, component);
    std::string text;
    for (const Row term : std::span(terms).first(std::min(mostTerms, terms.size()))) {
        const char* plus = text.empty() ? "" : " + ";
        text += loadings[term] >= 0 ? plus : text.empty() ? "−" : " − ";
        text += fixedText(std::abs(loadings[term]), 2) + " ";
        text += shortened(forest.data->inputs[rotation.columns[term]].name, 60);
    }
    return terms.size() > mostTerms ? text + " + …" : text;
}

} // namespace

std::string describeOutput(const ExplainedModel& model, ExplainedClass label, const char* withoutClass) {
    const Schema& schema = model.schema();
    std::string subject = shortened(schema.target, 80);
    if (schema.task == Task::Classification)
        subject = label ? shortened(describeOutcome(schema, *label), 80) : withoutClass;
    switch (model.unit()) {
    case OutputUnit::Target: break;
    case OutputUnit::LogOfTarget: return "natural logarithm of " + subject;
    case OutputUnit::LogOddsOfTarget:
    case OutputUnit::LogOdds: return "log odds of " + subject;
    case OutputUnit::Score: return "score of " + subject;
    case OutputUnit::Probability:
        return (schema.leafKind() == LeafKind::Class ? "share of votes for " : "probability of ") + subject;
    }
    return subject;
}

std::string sizeText(const ExplainedModel& model, double size, double largest) {
    if (isInTime(model))
        return spreadText(size, model.schema().targetStyle);
    if (size == 0 || largest < 1e-5 || largest > 1e9)
        return roundedText(size, 3);
    return fixedText(size, std::max(0, 2 - static_cast<int>(std::floor(std::log10(largest / 2)))));
}

std::string contributionText(const ExplainedModel& model, double contribution, double largest) {
    return (contribution < 0 ? "−" : contribution > 0 ? "+" : "") + sizeText(model, std::abs(contribution), largest);
}

std::string outputText(const ExplainedModel& model, double output) {
    if (model.unit() == OutputUnit::Target)
        return describePrediction(model.schema(), output);
    return (output < 0 ? "−" : "") + roundedText(std::abs(output), 3);
}

std::vector<std::string> sentencesOnOutput(const ExplainedModel& model, ExplainedClass label) {
    const std::string output = describeOutput(model, label);
    std::string unit = "Contributions are in the " + output + ".";
    if (model.unit() == OutputUnit::Target)
        unit = "Contributions are in the unit of " + output + ".";
    if (isInTime(model))
        unit = "Contributions to " + output + " are lengths of time, which CSV and JSON give in seconds.";
    if (model.unit() == OutputUnit::Score)
        unit = "Contributions are in the " + output + ", which a softmax turns into a probability.";
    if (model.unit() == OutputUnit::Probability && model.schema().leafKind() == LeafKind::Class)
        unit = "Contributions are in probability: the " + output + ".";
    return {unit, model.coverSource() == CoverSource::Model ? "The base is its mean by the model's own covers."
                                                            : "The base is its mean over the training rows."};
}

std::string labelOfFeature(const TrainedForest& forest, std::size_t feature) {
    const std::string& name = forest.schema.features[feature].name;
    const auto component = componentAt(forest.schema, feature);
    if (!component)
        return name;
    const Rotation& rotation = *forest.schema.rotation;
    return name + " (led by " +
           forest.data->inputs[rotation.columns[termsByLoading(rotation, *component).front()]].name + ")";
}

std::string describeDerivation(const TrainedForest& forest, std::size_t feature) {
    const Schema& schema = forest.schema;
    if (const ColumnPair* pair = schema.pairAt(feature))
        return "a sum of two columns, " + inQuotes(schema.features[pair->first].name) + " and " +
               inQuotes(schema.features[pair->second].name) + ", which counts as a column of its own";
    const auto component = componentAt(schema, feature);
    return component ? "a principal component of the standardised columns: " + largestLoadings(forest, *component) : "";
}

std::string sentenceOnDerivedColumns(const ExplainedModel& model) {
    const Schema& schema = model.schema();
    std::vector<std::string> sentences;
    if (schema.rotation)
        sentences.emplace_back("The trees test principal components, so those stand in place of the numeric columns.");
    std::vector<std::string> pairs;
    for (const std::size_t feature : std::span(model.features()).subspan(schema.inputs()))
        pairs.push_back(inQuotes(schema.features[feature].name));
    if (!pairs.empty())
        sentences.push_back(
            "A sum of two columns that the tree tests counts as a column of its own: " + choicesText(pairs) + ".");
    return joined(sentences, " ");
}

std::string cellText(std::span<const std::string> categories, const ValueStyle& style, double value, int digits) {
    if (std::isnan(value))
        return {};
    if (categories.empty())
        return valueText(value, style, digits);
    return value < 0 ? "(unseen)" : categories[static_cast<std::size_t>(value)];
}

std::string describeCell(const Schema& schema, std::size_t feature, double value) {
    const Feature& column = schema.features[feature];
    const int digits = componentAt(schema, feature) ? 3 : 8;
    return std::isnan(value) ? "missing" : shortened(cellText(column.categories, column.style, value, digits), 80);
}

} // namespace indt
