#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace indt {

/// A file's cells as they were written, row after row.
class CellTexts {
public:
    explicit CellTexts(std::vector<std::string> names) : names_(std::move(names)) {}

    const std::vector<std::string>& names() const { return names_; }

    void append(std::string_view cell) {
        characters_ += cell;
        borders_.push_back(characters_.size());
    }

    std::string_view at(std::size_t row, std::size_t column) const {
        const std::size_t cell = row * names_.size() + column;
        return std::string_view(characters_).substr(borders_[cell], borders_[cell + 1] - borders_[cell]);
    }

private:
    std::vector<std::string> names_;
    std::string characters_;
    std::vector<std::size_t> borders_{0};
};

} // namespace indt
