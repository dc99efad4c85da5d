#include "formats/json.h"

#include <cmath>
#include <utility>

namespace indt {
namespace {

/// Up to this size a double holds every whole number.
constexpr double exactWholeNumbers = 0x1p53;

/// Counts are often kept as doubles, and a reader's program should still get integers.
void makeWholeNumbersIntegers(Json& json) {
    if (json.is_structured()) {
        for (Json& part : json)
            makeWholeNumbersIntegers(part);
    } else if (json.is_number_float()) {
        const auto number = json.get<double>();
        if (std::abs(number) <= exactWholeNumbers && number == std::floor(number))
            json = static_cast<std::int64_t>(number);
    }
}

} // namespace

std::string jsonText(Json json, JsonLayout layout) {
    makeWholeNumbersIntegers(json);
    const bool indented = layout == JsonLayout::Indented;
    std::string text = json.dump(indented ? 4 : -1, ' ', false, Json::error_handler_t::replace);
    if (indented)
        text += '\n';
    return text;
}

JsonView JsonView::viewOf(const Json& part) const {
    JsonView view;
    view.value_ = std::shared_ptr<const Json>(value_, &part);
    return view;
}

JsonView JsonView::operator[](const std::string& key) const {
    if (!isObject())
        return {};
    const auto found = value_->find(key);
    return found == value_->end() ? JsonView() : viewOf(*found);
}

JsonView JsonView::at(std::size_t position) const {
    return position < size() ? viewOf((*value_)[position]) : JsonView();
}

std::int64_t JsonView::integer(std::int64_t otherwise) const {
    if (!isNumber())
        return otherwise;
    if (value_->is_number_float()) {
        const double value = number();
        return std::abs(value) < 0x1p63 && value == std::floor(value) ? static_cast<std::int64_t>(value) : otherwise;
    }
    const bool tooLarge = value_->is_number_unsigned() && !std::in_range<std::int64_t>(value_->get<std::uint64_t>());
    return tooLarge ? otherwise : value_->get<std::int64_t>();
}

int JsonView::smallInteger(int otherwise) const {
    const std::int64_t value = integer(otherwise);
    return std::in_range<int>(value) ? static_cast<int>(value) : otherwise;
}

std::vector<JsonView> JsonView::items() const {
    std::vector<JsonView> items(size());
    for (std::size_t position = 0; position < items.size(); ++position)
        items[position] = at(position);
    return items;
}

std::vector<std::string> JsonView::texts() const {
    std::vector<std::string> texts(size());
    for (std::size_t position = 0; position < texts.size(); ++position)
        texts[position] = at(position).text();
    return texts;
}

std::vector<std::pair<std::string, JsonView>> JsonView::members() const {
    std::vector<std::pair<std::string, JsonView>> members;
    if (isObject())
        for (const auto& member : value_->items())
            members.emplace_back(member.key(), viewOf(member.value()));
    return members;
}

JsonView parsedJson(std::string_view text) {
    return JsonView(Json::parse(text, nullptr, false));
}

} // namespace indt
