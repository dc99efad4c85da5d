#include "look/setting_words.h"

#include "base/text.h"
#include "look/widgets.h"
#include "run/settings.h"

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
    {"forbid", "Forbid a column"},
    {"target", "Target"},
    {"format", "Format"},
    {"tree", "Tree"},
    {"rename", "Rename"},
    {"sheet", "Sheet"},
    {"group", "Groups"},
    {"weights", "Row weights"},
    {"loss", "Aim at"},
    {"cost", "Cost of a miss"},
    {"pin", "Pin"},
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

/// Any other choice is its own word, with a capital.
const std::map<std::string, const char*> valueWords{
    {"date-order=dmy", "Day first"},
    {"date-order=mdy", "Month first"},
    {"date-order=ymd", "Year first"},
    {"encoding=", "UTF-8"},
    {"missing=", "only empty cells"},
    {"depth=0", "No limit"},
    {"split=auto", "Automatically"},
    {"split=random", "At random"},
    {"split=time", "The latest rows"},
    {"max-features=", "by task"},
    {"method=single", "Separate networks"},
    {"method=meta", "α-MAML meta-model"},
    {"method=shared", "Shared model"},
    {"recipe=paper", "As in the paper"},
    {"rates=per-weight", "One per weight"},
    {"rates=scalar", "One for all"},
    {"extra-trees=0", "None"},
    {"coordinates=poincare", "Poincaré disk"},
    {"fit-seed=", "The forest's"},
    {"networks=three", "Three per tree"},
    {"networks=one", "One per tree"},
    {"threads=0", "All cores"},
    {"max-depth=", "Any"},
    {"loss=probabilities", "Good probabilities"},
    {"loss=errors", "Fewest errors"},
    {"model-missing=", "Only missing cells"},
    {"model-classes=", "In sorted order"},
    {"model-columns=", "By name, or in the data's order"},
    {"model-rounds=", "As its own predict"},
    {"model-rounds=best", "Up to the best"},
};

std::string wordForMention(const Mention& mention) {
    if (const auto tick = tickWords.find(mention.setting); tick != tickWords.end())
        return tick->second;
    const bool isDateOrder = mention.setting == "date-order" && !mention.value.empty();
    const std::string value =
        isDateOrder ? wordFor(mention.setting, mention.value).toLower().toStdString() : mention.value;
    return "“" + labelOf(mention.setting).toStdString() + (value.empty() ? "" : ": " + value) + "”";
}

} // namespace

QString labelOf(std::string_view setting) {
    const auto found = settingLabels.find(setting);
    return found != settingLabels.end() ? found->second : shown(setting);
}

QString wordFor(std::string_view setting, const std::string& value) {
    if (const auto found = valueWords.find(std::string(setting) + "=" + value); found != valueWords.end())
        return found->second;
    if (value.empty())
        return "Automatic";
    return settingNamed(setting).range ? "" : shown(capitalised(value));
}

QString worded(const Message& message) {
    return shown(message.worded(wordForMention));
}

} // namespace indt::ui
