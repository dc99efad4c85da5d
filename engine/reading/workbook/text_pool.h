#pragma once

#include "reading/workbook/xml_reader.h"

#include <vector>

namespace indt {

/// A workbook's texts, each known by its number. It collects them from the elements that hold one in formatted runs.
class TextPool {
public:
    std::size_t size() const { return borders_.size() - 1; }
    std::string_view operator[](std::size_t number) const {
        return std::string_view(characters_).substr(borders_[number], borders_[number + 1] - borders_[number]);
    }

    /// Returns the text's number.
    std::size_t add(std::string_view text);

    void open(const XmlElement& element);
    /// Returns true if that ended a text, which is then the last.
    bool close(std::string_view name, std::string_view text);

private:
    std::string characters_;
    std::vector<std::size_t> borders_{0};
    std::string runs_;
    bool inPhoneticHint_ = false;
};

} // namespace indt
