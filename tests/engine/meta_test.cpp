#include "support/fixtures.h"
#include "support/suite.h"

#include "fitting/adaptation.h"
#include "fitting/meta_schedule.h"
#include "fitting/solve.h"
#include "formats/run_file.h"
#include "workflow/adapting.h"
#include "workflow/meta_credit.h"

#include <rapidcheck.h>

namespace indt::test {

/// How long a meta-model learns, what it reaches, and who is credited.
class MetaTest : public QObject {
    Q_OBJECT

    /// Follows a schedule to its end.
    static int lastEpochWith(const std::function<double(int)>& exactShareAt, int first = 0) {
        MetaSchedule schedule = MetaSchedule::whileGaining(first, first + 10'000);
        int epoch = first;
        for (; epoch < schedule.lastEpoch(); ++epoch)
            schedule.record(epoch, exactShareAt(epoch - first));
        RC_ASSERT(schedule.cooling(epoch) == 1);
        return epoch - first;
    }

    static MetaCredit creditOf(const Run& run) { return metaCreditOf(run, evaluate(run).exact).value(); }

    /// One step, learned too briefly, so that the solve and further training both have work left.
    static Run hastyRun() {
        const Run forest = trainForest(sample("diabetes"), {.trees = 12, .depth = 3});
        return fitRun(forest, {.method = Method::Meta, .epochs = 60, .width = 12, .steps = 1});
    }

private slots:
    void learningEndsSoonAfterItsLastGain() {
        QVERIFY(rc::check([] {
            const int lastGain = *rc::gen::inRange(0, 3'000);
            const auto share = [&](int epoch) { return 1 - std::pow(0.5, std::min(epoch, lastGain) / 100.0); };
            const int epochs = lastEpochWith(share, *rc::gen::inRange(0, 20'000));
            RC_ASSERT(epochs > lastGain + 300);
            RC_ASSERT(epochs <= 2 * lastGain + 400);
        }));
    }

    void endlessGainsEndAtTheCeilingAndTinyOnesDoNotCount() {
        QVERIFY(rc::check([] {
            RC_ASSERT(lastEpochWith([](int epoch) { return 1 - std::pow(0.5, epoch / 250.0); }) == 10'000);
            RC_ASSERT(lastEpochWith([](int epoch) { return 0.5 + 1e-5 * epoch; }) == 400);
        }));
    }

    void threeStepsHoldDeepTreesAndReachNewOnes() {
        for (const Task task : {Task::Classification, Task::Regression}) {
            const auto data = dataFrom(mixedCsv(task, task == Task::Regression ? 600 : 4'000));
            const Run run = fitted(data, {.trees = 4, .depth = 0}, {.method = Method::Meta, .extraTrees = 20});
            VERIFY_AT_LEAST(run.fit->model->pages(), 8U);
            QVERIFY(sameForest(run.reconstruction->trees, run.forest->trees));
            QCOMPARE(creditOf(run).bySteps, nodeCount(run.forest->trees));
            QCOMPARE(creditOf(run).pagesTrainedOn, 0U);

            const Adaptation found = adaptToNewTrees(run, {.trees = 3});
            VERIFY_AT_LEAST(100 * found.meta.beforeSolve.nodes / nodeCount(found.trees), 85U);
            QVERIFY(found.meta.beforeSolve.nodes > found.untrained.value().beforeSolve.nodes);
            QVERIFY(found.untrained.value().beforeSolve.nodes > found.scratch.beforeSolve.nodes);
        }
    }

    void evenShallowTreesGiveALearningCurve() {
        const Run run = fitted(sample("iris"), {}, {Method::Meta});
        const std::vector<LossPoint>& curve = run.fit->history.curves[0].points();
        VERIFY_AT_LEAST(curve.size(), 30U);
        QVERIFY(curve.back().total() < curve.front().total() / 2);
    }

    void theShareAndTheTimeLeftAreInView() {
        std::vector<Outlook> seen;
        const Run run = fitRun(trainForest(sample("diabetes"), {.trees = 3}), {.method = Method::Meta, .steps = 1}, 0,
                               {.outlook = [&](const Outlook& outlook) { seen.push_back(outlook); }});
        QCOMPARE(std::ssize(seen), run.fit->epochs + 1);
        QVERIFY(seen.front().exactShare < 0.9 && seen.front().secondsLeft > 0);
        QVERIFY(seen.back().exactShare > 0.9999 && seen.back().secondsLeft == 0);
    }

    /// The steps and the solve are done again here, and their trees decoded.
    void eachPartIsCreditedWithWhatItDid() {
        const Run run = hastyRun();
        const Codec codec = run.fit->model->codec(run.forest->schema);
        PassBuffers buffers;
        Forest stepped;
        Forest solved;
        std::size_t leftWrong = 0;
        for (const Tree& tree : run.forest->trees) {
            const PageTask task = PageTask::of(tree, 1, codec, run.fit->options.lossWeights).front();
            NetworkSet networks = adapt(*run.fit->model->meta, task, 1, buffers);
            stepped.push_back(decodeTree({networks}, codec, {}).tree);
            solveValues(networks, task, siren::Freedom::All, buffers, {});
            const bool finished = task.assess(networks, buffers).allClear();
            solved.push_back(finished ? decodeTree({networks}, codec, {}).tree : stepped.back());
            leftWrong += finished ? 0 : 1;
        }
        for (const MetaCredit& credit : {creditOf(run), creditOf(reopened(run))}) {
            QVERIFY(credit.bySteps > 0 && credit.bySolve > 0U && credit.pagesTrainedOn > 0);
            QCOMPARE(credit.bySteps, exactnessOf(run.forest->trees, stepped).nodes);
            QCOMPARE(credit.bySteps + credit.bySolve.value_or(0), exactnessOf(run.forest->trees, solved).nodes);
            QCOMPARE(credit.pagesTrainedOn, leftWrong);
        }
    }

    void aLastSolveThatFallsShortIsCreditedToo() {
        const Run forest = trainForest(dataFrom(mixedCsv(Task::Regression, 2'000)), {.trees = 6, .depth = 5});
        const Run run = fitRun(forest, {.method = Method::Meta, .epochs = 0, .width = 8});
        const MetaCredit credit = creditOf(run);
        QVERIFY(credit.bySolve > 0U && evaluate(run).exact.trees < 6);
        QCOMPARE(credit.bySteps + credit.bySolve.value_or(0), evaluate(run).exact.nodes);
    }

    void theCreditIsPutInWords() {
        MetaCredit credit{
            .steps = 3, .nodes = 2'000, .bySteps = 1'500, .bySolve = 100, .pages = 20, .pagesTrainedOn = 2};
        QCOMPARE(describe(credit), "The 3 steps alone made 75.0% of the nodes exact, and the solve 5.0% more. Then 2 "
                                   "of 20 pages trained on alone.");
        credit.bySolve.reset();
        QCOMPARE(tableOf(credit), (TextTable{{"by the 3 steps", "1,500 nodes, 75.0%"},
                                             {"by the solve", "not recorded"},
                                             {"trained on alone", "2 of 20 pages"}}));
    }

    void aReopenedMetaModelTakesTheSameSteps() {
        const Run run = fitted(sample("diabetes"), {.trees = 3}, {.method = Method::Meta, .epochs = 5});
        const Codec codec = run.fit->model->codec(run.forest->schema);
        const PageTask task = PageTask::of(run.forest->trees[0], 1, codec, run.fit->options.lossWeights).front();
        PassBuffers buffers;
        const NetworkSet before = adapt(run.fit->model->meta.value(), task, 4, buffers);
        const NetworkSet after = adapt(reopened(run).fit->model->meta.value(), task, 4, buffers);
        for (const Head head : heads)
            QVERIFY(after[head].weights == before[head].weights);
    }

    /// Its words have one output, and its steps descend the mean loss with one set of rates.
    void aMetaModelOfVersion1StillTakesItsOwnSteps() {
        const Run run = openRun(projectFile("tests/fixtures/version-1-meta.indt"));
        const Codec codec = run.fit->model->codec(run.forest->schema);
        const MetaModel& meta = run.fit->model->meta.value();
        PassBuffers buffers;
        const PageTask task = PageTask::of(run.forest->trees[0], 1, codec, run.fit->options.lossWeights).front();
        const siren::Floats again = adapt(meta, task, meta.steps, buffers)[FeatureHead].weights;
        const siren::Floats& saved = run.fit->model->trees[0]->front()[FeatureHead].weights; // no solve moves these
        QVERIFY(saved != meta.start[FeatureHead].weights);
        for (std::size_t at = 0; at < saved.size(); ++at)
            VERIFY_CLOSE(again[at], saved[at], 1e-4);
        QVERIFY(!adaptToNewTrees(run, {.trees = 1}).untrained);
    }

    void aMetaModelOfVersion2ContinuesWithItsOwnWords() {
        Run run = openRun(projectFile("tests/fixtures/version-2-meta.indt"));
        Fit stopped = *run.fit;
        stopped.stopReason = StopReason::Stopped;
        run.fit = std::make_shared<const Fit>(stopped);
        const Run continued = reopened(fitRun(run, run.fit->options, 0, {}, {.resume = true}));
        QVERIFY(continued.fit->model->spec.wordBits == PerHead<int>{});
        QCOMPARE(creditOf(continued).pagesTrainedOn, 0U);
        QVERIFY(sameForest(continued.reconstruction->trees, run.forest->trees));
    }
};

const bool metaRegistered = registerSuite<MetaTest>("meta");

} // namespace indt::test

#include "meta_test.moc"
