#pragma once

#include "run/notebook.h"
#include "views/tree_pair.h"

// A fit in plain words, for someone who sees one for the first time.
namespace indt {

/// How far one tree's networks have come. A fit can fall back to an earlier stage.
enum class FitStage { Untrained, LearningShape, LearningValues, Exact };

FitStage stageOf(const TreePair& pair, int epoch);
/// What is happening to the pair at that epoch, with its figures.
std::string narrationOf(const TreePair& pair, int epoch);
/// What a finished fit has shown.
std::string conclusionOf(const Experiment& fit);

/// Something that the user has not tried yet.
struct Suggestion {
    std::string invitation;
    std::string title;
    std::optional<FitOptions> fit; ///< its method and recipe; without one, the search for a small tree
};

/// Nothing once all has been tried.
std::optional<Suggestion> nextThingToTry(const Notebook& notebook, bool hasSmallTree);

} // namespace indt
