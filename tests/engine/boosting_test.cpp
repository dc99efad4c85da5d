#include "support/fixtures.h"
#include "support/models.h"
#include "support/suite.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "tree/float_cuts.h"
#include "tree/wording.h"
#include "workflow/file_query.h"
#include "workflow/generating.h"
#include "workflow/importing.h"
#include "workflow/inducing.h"

namespace indt::test {

class BoostingTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    const std::string csv_ = writeScratch("boosted.csv", boostedCsv());
    /// The second class's totals for the five rows, worked by hand.
    const Numbers totals_{2.5, 1, 0.25, -1.25, 2.5};

    Run imported(const std::string& model, const ReadingOptions& reading = {}) const {
        return importForest(*dataIn(csv_, reading), writeScratch("model", model), {});
    }

    QString refusalOf(const std::string& model, const ReadingOptions& reading = {}) const {
        return errorOf([&] { imported(model, reading); });
    }

    void verifyProbabilities(const Run& run) const {
        const Answers answers = answer(readQuery(run, csv_, {}), run.trees(run.defaultSide()), Probabilities::With);
        for (std::size_t row = 0; row < totals_.size(); ++row) {
            const double odds = std::exp(totals_[row]) / 3;
            VERIFY_CLOSE(answers.probabilities[2 * row + 1], odds / (1 + odds), 1e-12);
        }
        QCOMPARE(answers.values, (Numbers{1, 0, 0, 0, 1}));
    }

    static QString caveatsIn(const Run& run) { return QString::fromStdString(joined(caveatsOf(run), " ")); }

private slots:
    void xgboostAddsUpAsByHand() {
        const Run run = imported(xgboostModel());
        verifyProbabilities(run);
        const Schema& schema = run.forest->schema;
        QCOMPARE(describeNode(schema, run.forest->trees[0].nodes()[0]), "x < 2 or missing");
        QCOMPARE(describeNode(schema, run.forest->trees[1].nodes()[0]), "colour is in {blue, red}");
        QCOMPARE(describeNode(schema, run.forest->trees[1].nodes()[1]), "+2");
        QVERIFY(std::isnan(evaluate(run).original.meanTree));
        for (const char* note : {"may have trained on", "does not use 1 column of the data: z", R"(0 for "no")"})
            VERIFY_CONTAINS(caveatsIn(run), note);
        QCOMPARE(predicted(run, Original, writeScratch("new.csv", "x,colour\n1,mauve\n")), Numbers{0});
    }

    void coversComeFromTheModelAndNotFromTheRows() {
        const auto coversOf = [](const Run& run) {
            Numbers covers;
            for (const Node& node : run.forest->trees[0].nodes())
                covers.push_back(node.cover);
            return covers;
        };
        QCOMPARE(coversOf(imported(xgboostModel())), (Numbers{0, 0, 0}));
        QCOMPARE(coversOf(imported(
                     replaced(xgboostModel(), R"("default_left")", R"("sum_hessian":[7.5,3,4.5],"default_left")"))),
                 (Numbers{7.5, 3, 4.5}));
        QCOMPARE(coversOf(imported(
                     replaced(lightGbmModel(), "leaf_value", "internal_count=90\nleaf_count=30 60\nleaf_value"),
                     {.target = "x", .task = Task::Regression})),
                 (Numbers{90, 30, 60}));
    }

    void aRegressorWithTheLogisticObjectiveGivesProbabilities() {
        const std::string model =
            replaced(xgboostModel(), "{}", R"({"scikit_learn":"{\"_estimator_type\": \"regressor\"}"})");
        VERIFY_CLOSE(predicted(imported(model, {.target = "z"}), Original, csv_)[1], 1 / (1 + 3 / std::exp(1)), 1e-12);
    }

    void lightGbmsThreeKindsOfMissingValue() {
        const std::string zero = writeScratch("zero.csv", "colour,z\nred,0\ngreen,\n,0.5\nblue,1\n");
        for (const auto& [type, expected] : {std::pair{0, Numbers{11, 21, 21, 12}},
                                             {4, {12, 22, 21, 12}},
                                             {6, {11, 21, 21, 12}},
                                             {8, {11, 22, 21, 12}},
                                             {10, {11, 21, 21, 12}}}) {
            const Run run = imported(lightGbmModel(type), {.target = "x"});
            QCOMPARE(predicted(run, Original, zero), expected);
            saveRun(run, scratchFile("zero.indt"));
            QCOMPARE(predicted(openRun(scratchFile("zero.indt")), Original, zero), expected);
            for (const Format format : {Format::Json, Format::Onnx})
                QCOMPARE(predicted(imported(exportBytes(run, {format}), {.target = "x"}), Original, zero), expected);
        }
    }

    void filesAsPeopleSaveThem() {
        verifyProbabilities(imported("\xEF\xBB\xBF\r\n" + xgboostModel()));
        const std::string windows = QString::fromStdString(lightGbmModel()).replace("\n", "\r\n").toStdString();
        QCOMPARE(predicted(imported(windows, {.target = "x"}), Original, csv_), (Numbers{11, 12, 21, 21, 11}));
    }

    void everyMethodHoldsIt() {
        for (const Method method : {Method::Single, Method::Meta, Method::Shared}) {
            saveRun(fitRun(imported(xgboostModel()), {.method = method}), scratchFile("boosted.indt"));
            const Run run = openRun(scratchFile("boosted.indt"));
            QVERIFY(sameForest(run.forest->trees, run.reconstruction->trees));
            verifyProbabilities(run);
            VERIFY_CONTAINS(caveatsIn(run), R"(0 for "no")");
            VERIFY_CONTAINS(errorOf([&] { generateForest(run, {.trees = 1}); }), "boosted");
        }
    }

    void itsSavedFileOpens() { verifyProbabilities(openRun(projectFile("tests/fixtures/version-2-boosted.indt"))); }

    void everyExportTakesIt() {
        const Run run = fitRun(imported(xgboostModel()), {});
        const auto textOf = [&](Format format) { return QString::fromStdString(exportBytes(run, {format, {}, 1})); };
        VERIFY_CONTAINS(textOf(Format::Rules), "# It adds to \"yes\".\nif colour is in {blue, red} then add +2\n");
        VERIFY_CONTAINS(textOf(Format::Rules), "The total of \"yes\" starts at -1.0986");
        QCOMPARE(textOf(Format::Jankowski), "colour,null,null\n\"{blue, red}\",2,-0.25\n");
        VERIFY_CONTAINS(textOf(Format::Dot), R"(Tree 2 adds to \"yes\")");
        for (const Format format : {Format::Json, Format::Onnx})
            verifyProbabilities(imported(exportBytes(run, {format})));
    }

    void aSmallTreeLearnsFromIt() {
        const Run source =
            importForest(*dataIn(csv_), writeScratch("model", xgboostModel()), {.forest = {.testFraction = 0}});
        const auto treeFor = [&](Goal goal) {
            const Induction found =
                induceTree(*source.forest, {goal, {.maxLeaves = 8, .effort = 0.01, .taughtRows = 20}});
            saveRun(found.runOf(found.trees.front()), scratchFile("small.indt"));
            return openRun(scratchFile("small.indt"));
        };
        QCOMPARE(predicted(treeFor(Goal::Target), Original, csv_), (Numbers{1, 1, 0, 0, 0}));
        const Run summary = treeFor(Goal::Forest);
        QCOMPARE(predicted(summary, Original, csv_), (Numbers{1, 0, 0, 0, 1}));
        VERIFY_CONTAINS(caveatsIn(summary), "imported forest");
    }

    void oneHotInputsBecomeCategoryTests() {
        std::string model = replaced(lightGbmModel(), "colour z", "colour_red z");
        model = replaced(replaced(model, "-1:0:1:2", "[0:1]"), "decision_type=1", "decision_type=2");
        model = replaced(model, R"([["blue", "green", "red"]])", "[]");
        const Run run = imported(model, {.target = "x"});
        QCOMPARE(describeNode(run.forest->schema, run.forest->trees[0].nodes()[0]), "colour is red");
        QCOMPARE(predicted(run, Original, csv_), (Numbers{21, 22, 11, 11, 11}));
        VERIFY_CONTAINS(caveatsIn(run), "does not know 2 categories of \"colour\": blue, green");
        const std::string transformed = replaced(model, "colour_red z", "cat__colour_red remainder__z");
        QCOMPARE(predicted(imported(transformed, {.target = "x"}), Original, csv_), (Numbers{21, 22, 11, 11, 11}));
        QCOMPARE(predicted(imported(replaced(model, "colour_red", "colourred"), {.target = "x"}), Original, csv_),
                 (Numbers{21, 22, 11, 11, 11}));
        for (const auto& [from, to] :
             {std::pair{"[0:1]", "[0:4]"}, {"threshold=0", "threshold=1.5"}, {"_red z", "_red scaled__z"}})
            VERIFY_CONTAINS(refusalOf(replaced(model, from, to), {.target = "x"}), "which the data does not have");
        VERIFY_CONTAINS(
            refusalOf(replaced(replaced(model, "_red z", "_red colour_infrequent_sklearn"), "[-1:1]", "[0:1]"),
                      {.target = "x"}),
            "pooled");
    }

    void saysWhyItDoesNotFitTheData() {
        VERIFY_CONTAINS(refusalOf(lightGbmModel(), {.target = "z"}), R"("z", which is the target here)");
        VERIFY_CONTAINS(refusalOf(xgboostModel(), {.ignore = {"x"}}),
                        R"("x", which is ignored. Switch it on with --keep)");
        VERIFY_CONTAINS(refusalOf(replaced(xgboostModel(), R"("x"])", R"("z_score"])")),
                        R"("z_score", which the data does not)");
        VERIFY_CONTAINS(refusalOf(lightGbmModel()), "it is a regressor");
        VERIFY_CONTAINS(
            refusalOf(replaced(lightGbmModel(), R"("blue", "green", "red")", R"("a", "b")"), {.target = "x"}),
            "no column has its categories a, b");
        const auto shares = dataFrom("x,colour,y\n1,5%,no\n2,10%,yes\n");
        VERIFY_CONTAINS(errorOf([&] { importForest(*shares, writeScratch("model", xgboostModel()), {}); }),
                        "--categorical");
        const std::string unnamed = replaced(xgboostModel(), "cats", "unread");
        verifyProbabilities(imported(unnamed));
        VERIFY_CONTAINS(caveatsIn(imported(unnamed)), "no names for the categories of colour");
        VERIFY_CONTAINS(refusalOf(replaced(unnamed, "[0,2]", "[0,3]")), "more categories");
    }

    void refusesByName() {
        using Case = std::array<const char*, 3>;
        for (const auto& [from, to, cause] : {Case{"binary:logistic", "rank:ndcg", R"(ranking objective "rank:ndcg")"},
                                              {"binary:logistic", "survival:cox", "survival:cox"},
                                              {"gbtree", "gblinear", "gblinear"},
                                              {R"(vector":"1)", R"(vector":"3)", "vector leaves"},
                                              {"[1,-1,-1]", "[0,-1,-1]", "cycle"},
                                              {"[2,-1,-1]", "[9,-1,-1]", "a node that it does not have"},
                                              {"[1,0,0]", "[7,0,0]", "a column that the model does not have"},
                                              {R"(feature":"2)", R"(feature":"2e9)", "100,000 inputs"},
                                              {"5E-1,", "NaN,", "a leaf's value is no number"},
                                              {R"(sizes":[2])", R"(sizes":[4e9])", "categories are damaged"}})
            VERIFY_CONTAINS(refusalOf(replaced(xgboostModel(), from, to)), cause);
        for (const auto& [from, to, cause] : {Case{"=regression", "=lambdarank", R"(ranking objective "lambdarank")"},
                                              {"=regression", "=multiclassova", "multiclassova"},
                                              {"is_linear=0", "is_linear=1", "linear leaves"},
                                              {"num_leaves=2", "num_leaves=2000000000", "leaf_value"},
                                              {"tree_sizes=1 1", "tree_sizes=1 1 1", "trees are missing"},
                                              {"10 20", "10 twenty", R"("twenty" is not a number)"}})
            VERIFY_CONTAINS(refusalOf(replaced(lightGbmModel(), from, to), {.target = "x"}), cause);
        VERIFY_CONTAINS(refusalOf("\x80\x04pickled"), "pickle");
        VERIFY_CONTAINS(refusalOf("\x78\x9c packed"), "joblib");
        VERIFY_CONTAINS(refusalOf(std::string(160, '\0') + "gbtree"), "old binary format");
        VERIFY_CONTAINS(refusalOf("{i\x01"
                                  "a[$Z#l\x7f\xff\xff\xff"),
                        "UBJSON is cut short or damaged");
        VERIFY_CONTAINS(refusalOf("{i\x01"
                                  "a" +
                                  std::string(100000, '[')),
                        "UBJSON is cut short or damaged");
        VERIFY_CONTAINS(refusalOf(R"([{"nodeid":0}])"), "dump_model");
    }

    void aCutFileIsNeverTakenForAWholeOne() {
        const std::string lightGbm = lightGbmModel();
        const auto data = dataIn(csv_, {.target = "x"});
        for (const std::string& model : {xgboostModel(), lightGbm.substr(0, lightGbm.find("end of trees") + 12)})
            for (std::size_t length = 1; length < model.size(); length += 7)
                VERIFY_CONTAINS(errorOf([&] { importForest(*data, writeScratch("cut", model.substr(0, length)), {}); }),
                                "cut: cannot be imported");
    }

    void floatCutsPartDoublesAsFloatsAreParted() {
        Random random(1);
        for (int trial = 0; trial < 2'000; ++trial) {
            const double threshold = std::ldexp(static_cast<double>(random.below(2'001)) / 1'000 - 1,
                                                static_cast<int>(random.below(60)) - 30);
            const double upTo = cutUpToFloat(threshold);
            QVERIFY(static_cast<float>(upTo) <= threshold &&
                    static_cast<float>(std::nextafter(upTo, 1e300)) > threshold);
            const double below = cutBelowFloat(threshold);
            const auto bound = static_cast<float>(threshold);
            QVERIFY(static_cast<float>(below) < bound && static_cast<float>(std::nextafter(below, 1e300)) == bound);
            QVERIFY(floatAboveCut(below) == bound);
        }
    }
};

const bool boostingRegistered = registerSuite<BoostingTest>("boosting");

} // namespace indt::test

#include "boosting_test.moc"
