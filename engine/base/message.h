#pragma once

#include <functional>
#include <string>
#include <vector>

namespace indt {

/// A setting that a message points to, and the value that it suggests, if any.
struct Mention {
    std::string setting;
    std::string value;
};

/// Text for the user in which settings are named but not worded: the command line makes them flags, and the window
/// makes them the labels of its controls.
class Message {
public:
    Message(std::string text = {}) : texts_{std::move(text)} {}
    Message(const char* text) : Message(std::string(text)) {}
    Message(Mention mention) : texts_(2), mentions_{std::move(mention)} {}

    bool empty() const { return mentions_.empty() && texts_.front().empty(); }
    std::string worded(const std::function<std::string(const Mention&)>& word) const;
    std::string withFlags() const;

    friend Message operator+(Message first, const Message& second);

private:
    std::vector<std::string> texts_; ///< before, between and after the mentions
    std::vector<Mention> mentions_;
};

/// `"Give {header no}."_message`. Only literals are searched for braces, so a user's text is never taken for a mention.
Message operator""_message(const char* text, std::size_t length);

std::vector<std::string> withFlags(const std::vector<Message>& messages);

} // namespace indt
