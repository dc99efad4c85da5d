#pragma once

#include "implicit/decoding.h"

namespace indt {

/// The codes of a shared model, as a space in which every point is a tree. Model and schema must outlive it.
class CodeSpace {
public:
    /// Throws, in plain words, unless the model is a shared one.
    CodeSpace(const ImplicitForest& model, const Schema& schema);

    std::size_t trees() const { return shared_.codes.size(); }
    Code codeOf(std::size_t tree) const { return shared_.codeOf(tree); }
    /// Adds Gaussian noise of `scale` times the deviation that each number has over the forest.
    Code jittered(Code code, double scale, Random& random) const;
    Tree decode(const Code& code, const JobControl& control = {}) const;

private:
    const SharedModel& shared_;
    Codec codec_;
    std::vector<double> deviations_;
};

/// The code `share` of the way from one to the other.
Code between(const Code& from, const Code& to, double share);

/// The trees' codes on their first two principal components.
struct ForestMap {
    std::vector<std::array<double, 2>> points;
    double explained = 0;    ///< the share of the codes' variance that the map shows
    std::size_t typical = 0; ///< the tree whose code is nearest the mean
    std::size_t unusual = 0; ///< and the farthest
};

ForestMap mapForest(const SharedModel& model, const JobControl& control = {});

} // namespace indt
