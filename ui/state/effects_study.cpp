#include "state/effects_study.h"

#include "views/small_tree_pair.h"

namespace indt::ui {

EffectsStudy::EffectsStudy(ExplainedRun& run) : run_(run) {
    setParent(&run);
    for (JobRunner* jobs : {&swarmJobs_, &storyJobs_, &pairJobs_})
        run.follow(*jobs);
    connect(&run, &ExplainedRun::forestChanged, this, [this] { feature_.reset(); });
    connect(&run, &ExplainedRun::outdated, this, &EffectsStudy::forget);
    connect(&run, &ExplainedRun::workWanted, this, [this] {
        if (!swarm_)
            findSwarm();
        else if (!story_)
            findStory();
    });
}

void EffectsStudy::forget() {
    swarm_ = nullptr;
    story_ = nullptr;
    setPair(nullptr, false);
    emit swarmChanged();
    emit storyChanged();
}

void EffectsStudy::chooseFeature(std::size_t feature) {
    if (!swarm_ || std::exchange(feature_, feature) == feature)
        return;
    story_ = nullptr;
    pairJobs_.cancel();
    setPair(nullptr, false);
    emit storyChanged();
    if (run_.isStopped())
        run_.resume();
    else
        findStory();
}

void EffectsStudy::findSwarm() {
    const EffectsOptions options{.label = run_.label(), .threads = run_.threads()};
    swarmJobs_.start([this, model = run_.model(), options](const JobContext& job) -> Delivery {
        const auto effects = std::make_shared<const Effects>(effectsOf(model, options, job));
        return [this, swarm = std::make_shared<const Swarm>(swarmOf(effects))] {
            swarm_ = swarm;
            feature_ = feature_.value_or(swarm->effects->ranking.front());
            emit swarmChanged();
            findStory();
        };
    });
}

void EffectsStudy::findStory() {
    storyJobs_.start([this, effects = swarm_->effects, feature = feature_.value_or(0),
                      threads = run_.threads()](const JobContext& job) -> Delivery {
        return [this, story = std::make_shared<const ColumnStory>(columnStoryOf(effects, feature, threads, job))] {
            story_ = story;
            emit storyChanged();
        };
    });
}

void EffectsStudy::showNode(const TestingNode& node) {
    pairJobs_.start([this, forest = run_.forest(), node](const JobContext& job) -> Delivery {
        TreePair pair = isSmallTree(forest->origin)
                            ? pairToRead({forest}, job)
                            : measured(reconstructionPair({forest}, node.tree, {}, job), RowScope::Training, job);
        return [this, node, pair = std::make_shared<const TreePair>(std::move(pair))] {
            setPair(pair, false);
            select(node.index);
        };
    });
}

} // namespace indt::ui
