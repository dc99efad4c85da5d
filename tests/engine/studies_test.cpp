#include "support/fixtures.h"
#include "support/suite.h"

#include "implicit/code_space.h"
#include "views/tree_pair.h"
#include "workflow/adapting.h"
#include "workflow/generating.h"

#include <set>

namespace indt::test {

class StudiesTest : public QObject {
    Q_OBJECT

    static Run sharedRun(Task task) {
        return fitted(dataFrom(mixedCsv(task, 150)), {.trees = 8, .depth = 3}, {Method::Shared});
    }

private slots:
    void aMetaModelBeatsARandomStartOnNewTrees() {
        const Run run = fitted(dataFrom(mixedCsv(Task::Classification)), {.trees = 60, .depth = 3},
                               {.method = Method::Meta, .epochs = 500});
        const Adaptation found = adaptToNewTrees(run, {.trees = 20, .seed = 0});
        for (const Tree& tree : found.trees)
            QVERIFY(std::ranges::none_of(run.forest->trees, [&](const Tree& known) { return sameTree(tree, known); }));
        VERIFY_AT_LEAST(found.meta.beforeSolve.nodes, found.scratch.beforeSolve.nodes + nodeCount(found.trees) / 4);
        VERIFY_AT_LEAST(found.meta.afterSolve.trees, 16U);
        const auto exactAfter = [&](int steps) {
            return measured(reconstructionPair(lastMoment(run), 0, steps), RowScope::All).comparison.exactNodes;
        };
        QVERIFY(exactAfter(0) < exactAfter(3));
    }

    void generatedTreesAreNewUsedAndGood() {
        for (const Task task : {Task::Classification, Task::Regression}) {
            const Run run = fitted(sample(task == Task::Regression ? "diabetes" : "breast_cancer"),
                                   {.trees = 8, .depth = 4}, {Method::Shared});
            const Generation found = generateForest(run, {.trees = 12});
            std::set<std::vector<std::pair<NodeIndex, int>>> outlines;
            for (const Tree& tree : run.forest->trees)
                outlines.insert(outlineOf(tree));
            std::size_t novel = 0;
            for (const Tree& tree : found.run.forest->trees) {
                novel += outlines.insert(outlineOf(tree)).second ? 1 : 0;
                for (const NodePair& node :
                     compareTrees(tree, tree, run.forest->labelled(run.forest->split.training)).nodes)
                    QVERIFY(node.counts[Original].rows > 0);
            }
            QCOMPARE(found.novelTrees, novel);
            VERIFY_AT_LEAST(novel, 9U);
            VERIFY_AT_LEAST(found.generated.meanTree, found.original.meanTree - 0.1);
            QCOMPARE(evaluate(fitRun(found.run, {})).exact.trees, 12U);
        }
    }

    void heldOutRowsDoNotSteerGeneration() {
        const Run run = sharedRun(Task::Regression);
        const Run other = fitted(withOtherHeldOutRows(*run.forest), run.forest->options, run.fit->options);
        QVERIFY(sameForest(generateForest(run, {.trees = 5}).run.forest->trees,
                           generateForest(other, {.trees = 5, .threads = 1}).run.forest->trees));
    }

    void aWalkLeadsFromOneTreeToTheOther() {
        const FitState moment = lastMoment(sharedRun(Task::Classification));
        QVERIFY(sameTree(walkingPair(moment, 1, 2, 0).trees[Reconstructed], moment.forest->trees[1]));
        QVERIFY(sameTree(walkingPair(moment, 1, 2, 1 - 1e-9).trees[Reconstructed], moment.forest->trees[2]));
    }

    /// Codes on the corners of a box, whose edges of 6, 4 and 2 are turned against the axes.
    void theMapShowsTheTwoWidestDirections() {
        SharedModel model = *sharedRun(Task::Classification).fit->model->shared;
        const auto side = [](std::size_t tree, unsigned bit) { return (tree >> bit & 1U) == 0 ? -1.0F : 1.0F; };
        for (std::size_t tree = 0; tree < 8; ++tree) {
            Code code(SharedModel::shortCode, 5);
            code[3] += 0.6F * 3 * side(tree, 0) - 0.8F * 2 * side(tree, 1);
            code[9] += 0.8F * 3 * side(tree, 0) + 0.6F * 2 * side(tree, 1);
            code[20] += side(tree, 2);
            model.codes[tree] = std::make_shared<const Code>(code);
        }
        const ForestMap map = mapForest(model);
        VERIFY_CLOSE(map.explained, 13.0 / 14, 1e-5);
        for (std::size_t tree = 0; tree < 8; ++tree)
            for (const unsigned axis : {0U, 1U})
                VERIFY_CLOSE(map.points[tree][axis] * map.points[7][axis], (axis == 0 ? 9 : 4) * side(tree, axis),
                             1e-3);
    }

    void eachStudyNamesTheMethodItNeeds() {
        const Run run = fitted(sample("iris"));
        VERIFY_CONTAINS(errorOf([&] { adaptToNewTrees(run, {}); }), "--method meta");
        VERIFY_CONTAINS(errorOf([&] { generateForest(run, {}); }), "--method shared");
    }
};

const bool studiesRegistered = registerSuite<StudiesTest>("studies");

} // namespace indt::test

#include "studies_test.moc"
