#pragma once

#include "state/explained_run.h"
#include "state/pair_focus.h"
#include "views/column_story.h"
#include "views/swarm.h"

namespace indt::ui {

/// What the model does with all its columns and with a chosen one, and a tree in which to show a node that tests that.
class EffectsStudy : public PairFocus {
    Q_OBJECT

public:
    /// The run owns it.
    explicit EffectsStudy(ExplainedRun& run);

    /// These are null until they are found.
    const std::shared_ptr<const Swarm>& swarm() const { return swarm_; }
    const std::shared_ptr<const ColumnStory>& story() const { return story_; }

    /// At first, the one that matters most.
    std::optional<std::size_t> feature() const { return feature_; }
    void chooseFeature(std::size_t feature);
    void showNode(const TestingNode& node);

signals:
    void swarmChanged();
    /// Another feature is chosen, or its story has come.
    void storyChanged();

private:
    void forget();
    void findSwarm();
    void findStory();

    ExplainedRun& run_;
    std::optional<std::size_t> feature_;
    std::shared_ptr<const Swarm> swarm_;
    std::shared_ptr<const ColumnStory> story_;
    JobRunner swarmJobs_;
    JobRunner storyJobs_;
    JobRunner pairJobs_;
};

} // namespace indt::ui
