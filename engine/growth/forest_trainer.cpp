#include "growth/forest_trainer.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "growth/grower.h"

namespace indt {

Forest growForest(const TrainingSet& set, const ForestOptions& options, int threads, const JobControl& control,
                  std::size_t firstTree, const TreeCheck& check) {
    Forest forest(options.trees);
    ThreadPool pool(threads, forest.size());
    // Each is made by its own thread, so that their small, busy buffers share no cache line.
    std::vector<std::unique_ptr<Grower>> growers(pool.size());
    const auto trees = static_cast<double>(forest.size());
    pool.forEach(forest.size(), [&](std::size_t tree, std::size_t worker) {
        if (worker == 0)
            control.report("Growing trees", static_cast<double>(tree) / trees);
        if (!growers[worker])
            growers[worker] = std::make_unique<Grower>(set, options);
        forest[tree] = growers[worker]->grow(Random(options.seed, Stream::Growth, firstTree + tree), control);
        if (check)
            check(forest[tree]);
        if (tree == 0) // only a grown tree tells how large they are
            requireMemory(trees * static_cast<double>(forest[0].bytes()), "This forest",
                          "Lower {trees} or {depth}, or raise {min-leaf}."_message);
    });
    return forest;
}

} // namespace indt
