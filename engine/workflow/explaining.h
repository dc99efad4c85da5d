#pragma once

#include "explaining/explainer.h"
#include "run/run.h"

namespace indt {

/// The class whose output is explained, and 0 where the target is a number. With none, each row has its own answer.
using ExplainedClass = std::optional<std::size_t>;

/// The class of that name. Without a name it is the positive class, if there is one. Throws if no class has the name.
ExplainedClass explainedClassOf(const TrainedForest& forest, const std::string& name = {});

/// A run's model and its reconstruction, ready to be explained.
class ExplainedModel {
public:
    ExplainedModel(const Run& run, int threads, const JobControl& control = {});

    const TrainedForest& forest() const { return *run_.forest; }
    const Schema& schema() const { return run_.forest->schema; }
    CoverSource coverSource() const { return forest().coverSource(); }
    /// The original, and the reconstruction if it differs.
    std::vector<Side> sides() const;
    const Explainer& explainer(Side side) const { return side == Reconstructed && inexact_ ? *inexact_ : original_; }
    /// Those that are shown: every input, and of the schema's pairs the ones that a tree tests.
    const std::vector<std::size_t>& features() const { return features_; }
    OutputUnit unit() const { return original_.outputFor(0).unit(); }

    /// The class to explain for each of these rows.
    std::vector<std::size_t> labelsFor(ExplainedClass chosen, Side side, const Matrix& features, const Rows& rows,
                                       int threads, const JobControl& control = {}) const;

private:
    Run run_;
    Explainer original_;
    std::optional<Explainer> inexact_;
    std::vector<std::size_t> features_;
};

} // namespace indt
