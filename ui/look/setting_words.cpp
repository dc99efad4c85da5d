#include "look/setting_words.h"

#include "look/widgets.h"

#include <map>

namespace indt::ui {
namespace {

/// The settings that are ticks in the table of columns, and so have no label.
const std::map<std::string_view, const char*> tickWords{{"ignore", "the tick by its name"},
                                                        {"keep", "the tick by its name"},
                                                        {"numeric", "the tick under “Read as”"},
                                                        {"categorical", "the tick under “Read as”"}};

const std::map<std::string_view, const char*> settingLabels{
    {"delimiter", "Separator"},
    {"decimal", "Decimal mark"},
    {"header", "Header"},
    {"task", "Task"},
    {"date-order", "Dates"},
    {"encoding", "Encoding"},
    {"missing", "Missing marks"},
    {"trees", "Trees"},
    {"depth", "Depth"},
    {"seed", "Seed"},
    {"test-fraction", "Held-out share"},
    {"criterion", "Criterion"},
    {"min-leaf", "Rows per leaf"},
    {"max-features", "Columns per split"},
    {"sample-fraction", "Sample share"},
    {"class-weight", "Class weights"},
    {"vote", "Vote"},
    {"no-bootstrap", "No bootstrap"},
    {"prune", "Prune"},
    {"pca", "Rotate by PCA"},
    {"method", "Method"},
    {"recipe", "Recipe"},
    {"epochs", "Most epochs"},
    {"width", "Width"},
    {"steps", "Steps"},
    {"rates", "Inner rates"},
    {"loss-weights", "Loss weights"},
    {"coordinates", "Coordinates"},
    {"omega", "Frequency ω"},
    {"learning-rate", "Learning rate"},
    {"networks", "Networks"},
    {"fit-seed", "Network seed"},
    {"extra-trees", "Extra trees"},
    {"threads", "Threads"},
    {"max-leaves", "Leaves up to"},
    {"max-depth", "Depth up to"},
    {"effort", "Effort"},
    {"taught-rows", "Taught rows"},
    {"proposals", "Proposals"},
    {"forbid", "Forbid a column"},
    {"target", "Target"},
    {"format", "Format"},
    {"tree", "Tree"},
    {"rename", "Rename"},
    {"sheet", "Sheet"},
    {"group", "Groups"},
    {"weights", "Row weights"},
    {"loss", "Aim at"},
    {"cost", "Costs"},
    {"positive", "Class of interest"},
    {"pairs", "Two-column tests"},
    {"table-name", "Table"},
    {"split", "Hold out"},
    {"model-missing", "Missing as"},
    {"model-classes", "Its classes"},
    {"model-columns", "Its inputs"},
    {"model-rounds", "Rounds"},
    {"trust-model", "Trust the model"},
};

std::string wordFor(const Mention& mention) {
    if (const auto tick = tickWords.find(mention.setting); tick != tickWords.end())
        return tick->second;
    static const std::map<std::string_view, const char*> dateOrders{
        {"dmy", "day first"}, {"mdy", "month first"}, {"ymd", "year first"}};
    const std::string value = dateOrders.contains(mention.value) ? dateOrders.at(mention.value) : mention.value;
    return "“" + labelOf(mention.setting).toStdString() + (value.empty() ? "" : ": " + value) + "”";
}

} // namespace

QString labelOf(std::string_view setting) {
    const auto found = settingLabels.find(setting);
    return found != settingLabels.end() ? found->second : shown(setting);
}

QString worded(const Message& message) {
    return shown(message.worded(wordFor));
}

} // namespace indt::ui
