#include "base/message.h"

namespace indt {

std::string Message::worded(const std::function<std::string(const Mention&)>& word) const {
    std::string text = texts_.front();
    for (std::size_t at = 0; at < mentions_.size(); ++at)
        text += word(mentions_[at]) + texts_[at + 1];
    return text;
}

std::string Message::withFlags() const {
    return worded([](const Mention& mention) {
        return "--" + mention.setting + (mention.value.empty() ? "" : " " + mention.value);
    });
}

Message operator+(Message first, const Message& second) {
    first.texts_.back() += second.texts_.front();
    first.texts_.insert(first.texts_.end(), second.texts_.begin() + 1, second.texts_.end());
    first.mentions_.insert(first.mentions_.end(), second.mentions_.begin(), second.mentions_.end());
    return first;
}

Message operator""_message(const char* text, std::size_t length) {
    const std::string whole(text, length);
    Message message;
    std::size_t done = 0;
    for (std::size_t open = whole.find('{'); open != std::string::npos; open = whole.find('{', done)) {
        const std::string inside = whole.substr(open + 1, whole.find('}', open) - open - 1);
        const std::size_t blank = inside.find(' ');
        const Mention mention{inside.substr(0, blank), blank == std::string::npos ? "" : inside.substr(blank + 1)};
        message = message + whole.substr(done, open - done) + mention;
        done = open + inside.size() + 2;
    }
    return message + whole.substr(done);
}

std::vector<std::string> withFlags(const std::vector<Message>& messages) {
    std::vector<std::string> texts;
    for (const Message& message : messages)
        texts.push_back(message.withFlags());
    return texts;
}

} // namespace indt
