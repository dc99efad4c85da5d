#include "splitting/split.h"

#include "base/text.h"

namespace indt {

const char* SplitMethod::kind() const {
    if (!groupColumn.empty())
        return "group";
    return byTime ? "time" : copiesTogether ? "repeats" : "random";
}

std::string describe(const SplitMethod& method) {
    std::string text = "at random";
    if (method.byTime)
        text =
            method.timeColumn.empty() ? "from the end of the file" : "as the latest by " + inQuotes(method.timeColumn);
    if (!method.groupColumn.empty())
        text += ", in whole groups of " + inQuotes(method.groupColumn);
    if (!method.byTime && !method.timeColumn.empty())
        text += ", from the whole period of " + inQuotes(method.timeColumn);
    if (!method.partedGroups.empty())
        text += ", with groups of " + inQuotes(method.partedGroups) + " on both sides";
    return text + (method.copiesTogether ? ", with repeated rows kept together" : "");
}

} // namespace indt
