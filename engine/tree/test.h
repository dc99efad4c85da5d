#pragma once

#include "data/schema.h"

#include <algorithm>

namespace indt {

/// What a split asks of one cell. A row that passes goes left.
class Test {
public:
    enum class Kind : std::uint8_t {
        None,       ///< a leaf asks nothing
        AtMost,     ///< the number is at most `threshold()`
        IsCategory, ///< the category is `category()`
        InSet,      ///< the category is in the feature's set number `set()`
        IsPresent   ///< the cell is not missing
    };
    static constexpr int noFeature = -1;

    Test() = default;
    static Test atMost(int feature, double threshold, bool missingLeft = false) {
        return {Kind::AtMost, feature, threshold, missingLeft};
    }
    static Test isCategory(int feature, std::uint32_t category, bool missingLeft = false) {
        return {Kind::IsCategory, feature, static_cast<double>(category), missingLeft};
    }
    static Test inSet(int feature, std::size_t set, bool missingLeft = false) {
        return {Kind::InSet, feature, static_cast<double>(set), missingLeft};
    }
    static Test isPresent(int feature, bool missingLeft = false) {
        return {Kind::IsPresent, feature, presenceCut, missingLeft};
    }
    /// The inverse of `cut`. A categorical feature's cut must be a valid position, or the presence cut.
    static Test atCut(const Schema& schema, int feature, double cut, bool missingLeft = false);

    /// The same test of another feature.
    Test on(int feature) const { return {kind_, feature, cut_, missingLeft_}; }

    Kind kind() const { return kind_; }
    int feature() const { return feature_; }
    bool missingLeft() const { return missingLeft_; }
    double threshold() const { return cut_; }
    std::uint32_t category() const { return static_cast<std::uint32_t>(cut_); }
    std::size_t set() const { return static_cast<std::size_t>(cut_); }
    /// The one number by which grids, networks and run files know a test of any kind. See `Feature::cuts`.
    double cut() const { return cut_; }

    /// The categories that a test of categories passes. Other kinds have none.
    CategorySet categories(const Feature& column) const;
    /// In their natural order.
    std::vector<std::string> categoryNames(const Feature& column) const;

    /// The one routing rule. An unseen category passes no test of categories.
    bool passes(double cell, const Feature& column) const {
        if (std::isnan(cell))
            return missingLeft_;
        if (kind_ == Kind::AtMost) [[likely]]
            return cell <= threshold();
        switch (kind_) {
        case Kind::IsCategory: return cell == cut_;
        case Kind::InSet: return std::binary_search(column.sets[set()].begin(), column.sets[set()].end(), cell);
        default: return true;
        }
    }

    bool operator==(const Test&) const = default;

private:
    Test(Kind kind, int feature, double cut, bool missingLeft)
        : cut_(cut), feature_(feature), kind_(kind), missingLeft_(missingLeft) {}

    double cut_ = 0;
    int feature_ = noFeature;
    Kind kind_ = Kind::None;
    bool missingLeft_ = false;
};

} // namespace indt
