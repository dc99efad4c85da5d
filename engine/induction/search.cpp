#include "induction/search.h"

#include "base/thread_pool.h"
#include "induction/proposals.h"

namespace indt {
namespace {

/// Candidates are judged in batches of this many, whatever the number of threads.
constexpr std::size_t usualBatch = 32;
constexpr std::size_t briefBatch = 4;
constexpr int firstBatches = 2;
constexpr int networkBatches = 3;
constexpr int mutationBatches = 8;
constexpr int restartBatches = 1;

constexpr std::size_t eliteSize = 24;
/// Without a least distance the elite would fill up with one tree's thresholds.
constexpr double eliteDistance = 0.08;
/// Candidates in a row that may fail, on top of as many as it took to find the best.
constexpr double usualPatience = 2'000;

/// In the steps of `Polisher::work`, each of which takes about a nanosecond.
double usualBudget(TreeSize size, const Loss& loss) {
    // The last few wrong rows take long to mend. Under a smooth loss, new rows gain nothing from so long a search.
    const double perLeaf = loss.kind() == Loss::Kind::Errors ? 3e8 : 1.5e8;
    return perLeaf * static_cast<double>(std::clamp<std::size_t>(size.leaves, 8, 32));
}

class Search {
public:
    Search(const SearchSet& set, const SearchOptions& options, const JobControl& control)
        : set_(set), options_(options), control_(control), batch_(options.brief ? briefBatch : usualBatch),
          pool_(options.threads, batch_), polishers_(pool_.size(), Polisher(set, options.size, control.stop)),
          elite_(set, eliteSize, eliteDistance), distinct_(set, eliteSize, alternativeDistance),
          budget_(options.effort * usualBudget(options.size, set.loss)) {}

    std::vector<Sketch> run() {
        const std::vector<Sketch>& starts = options_.starts;
        tryAll(std::max<std::size_t>(starts.size(), 1),
               [&](std::size_t at, Polisher&, Random&) { return starts.empty() ? Sketch() : starts[at]; });
        tryBatches(firstBatches, restart);
        for (std::size_t round = 0; !isOver(); ++round) {
            if (options_.proposals.network)
                tryNetwork(round);
            if (options_.proposals.mutation)
                tryBatches(mutationBatches, [&](std::size_t, Polisher& polisher, Random& random) {
                    return proposeMutation(elite_.members()[favouredRank(elite_.members().size(), random)], polisher,
                                           random);
                });
            if (options_.proposals.restart)
                tryBatches(restartBatches, restart);
        }
        if (options_.brief)
            return elite_.members();
        tryOtherColumns();
        return distinct_.nearBest();
    }

private:
    using Proposer = std::function<Sketch(std::size_t at, Polisher&, Random&)>;

    static Sketch restart(std::size_t /*at*/, Polisher& polisher, Random& random) {
        return proposeRestart(polisher, random);
    }

    double work() const {
        std::size_t steps = networkWork_;
        for (const Polisher& polisher : polishers_)
            steps += polisher.work();
        return static_cast<double>(steps);
    }

    bool isOver() const {
        const double patience = options_.effort * usualPatience + static_cast<double>(improvedAt_);
        return control_.stopRequested() || set_.usable.empty() || options_.size.leaves < 2 || work() >= budget_ ||
               static_cast<double>(candidates_ - improvedAt_) >= patience;
    }

    /// Each candidate has its own random stream, and they are judged in order, whichever thread made them.
    void tryAll(std::size_t count, const Proposer& propose) {
        std::vector<Sketch> polished(count);
        pool_.forEach(count, [&](std::size_t at, std::size_t worker) {
            Random random(options_.seed, Stream::Proposals, candidates_ + at);
            polishers_[worker].avoid(std::nullopt);
            polished[at] = polishers_[worker].polish(propose(at, polishers_[worker], random));
        });
        const double before = elite_.members().empty() ? infinity : elite_.members().front().loss;
        for (const Sketch& sketch : polished) {
            elite_.offer(sketch);
            distinct_.offer(sketch);
        }
        candidates_ += count;
        control_.report("Searching for the tree", std::min(1.0, work() / budget_));
        if (elite_.members().front().loss >= before - set_.tolerance)
            return;
        improvedAt_ = candidates_;
        if (options_.observer)
            options_.observer(elite_.members().front());
    }

    void tryBatches(int batches, const Proposer& propose) {
        for (int done = 0; done < batches && !isOver(); ++done)
            tryAll(batch_, propose);
    }

    void tryNetwork(std::size_t round) {
        try {
            const NetworkProposer network(elite_, set_, Random(options_.seed, Stream::Weights, round).next(),
                                          options_.threads, control_);
            tryBatches(networkBatches, [&](std::size_t, Polisher&, Random& random) { return network.propose(random); });
            networkWork_ += network.work();
        } catch (const Stopped&) { // the trees so far stand
        }
    }

    /// Where polishing leads every start to one tree, its rivals are found only by doing without its first columns.
    void tryOtherColumns() {
        constexpr std::size_t mostAvoided = 4;
        std::vector<int> firstColumns;
        for (const Sketch::Part& part : elite_.members().front().parts)
            if (!part.isLeaf() && firstColumns.size() < mostAvoided &&
                std::ranges::count(firstColumns, part.test.feature) == 0)
                firstColumns.push_back(part.test.feature);
        if (firstColumns.empty() || control_.stopRequested())
            return;
        tryAll(batch_, [&](std::size_t at, Polisher& polisher, Random& random) {
            polisher.avoid(firstColumns[at % firstColumns.size()]);
            return proposeRestart(polisher, random);
        });
    }

    const SearchSet& set_;
    const SearchOptions& options_;
    const JobControl& control_;
    std::size_t batch_;
    ThreadPool pool_;
    std::vector<Polisher> polishers_;
    Elite elite_;
    Elite distinct_;
    double budget_;
    std::size_t networkWork_ = 0;
    std::size_t candidates_ = 0;
    std::size_t improvedAt_ = 0;
};

} // namespace

std::vector<Sketch> searchTrees(const SearchSet& set, const SearchOptions& options, const JobControl& control) {
    return Search(set, options, control).run();
}

} // namespace indt
