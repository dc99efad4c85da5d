#include "support/fixtures.h"
#include "support/suite.h"

#include "formats/export.h"
#include "formats/run_file.h"
#include "tree/wording.h"
#include "workflow/importing.h"
#include "workflow/predicting.h"

#include <onnx/onnx_pb.h>

namespace indt::test {

class ExchangeTest : public QObject {
    Q_OBJECT

    const Run small_ =
        fitted(dataFrom("x,y\n1,a\n2,a\n3,b\n4,b\n5,b\n6,c\n"), {.trees = 1, .testFraction = 0, .bootstrap = false});

    static QString textOf(const Run& run, Format format) { return QString::fromStdString(exportBytes(run, {format})); }

    QString refusalOf(const std::string& list, const std::function<void(onnx::AttributeProto&)>& change) const {
        onnx::ModelProto model;
        model.ParseFromString(exportBytes(small_, {Format::Onnx}));
        for (onnx::AttributeProto& attribute : *model.mutable_graph()->mutable_node(0)->mutable_attribute())
            if (attribute.name() == list)
                change(attribute);
        return errorOf(
            [&] { importForest(*small_.forest->data, writeScratch("bad.onnx", model.SerializeAsString()), {}); });
    }

private slots:
    void writesASmallTreeAsByHand() {
        QCOMPARE(textOf(small_, Format::Jankowski), "x,null,x,,,null,null\n2.5,a,5.5,,,b,c\n");
        VERIFY_CONTAINS(textOf(small_, Format::Rules),
                        "if x ≤ 2.5 then y = a\n#   2 training rows (a: 100%)\n"
                        "if x > 2.5 and x ≤ 5.5 then y = b\n#   3 training rows (b: 100%)\n"
                        "if x > 2.5 and x > 5.5 then y = c\n#   1 training row (c: 100%)\n");
        VERIFY_CONTAINS(textOf(small_, Format::History), "epoch,total,feature,threshold,leaf,exact_share");
    }

    void rulesHaveEnoughDigits() {
        const Run run = trainForest(dataFrom("x,y\n1.000000000001,a\n1.000000000003,b\n"),
                                    {.trees = 1, .testFraction = 0, .bootstrap = false});
        VERIFY_CONTAINS(textOf(run, Format::Rules), "x ≤ 1.000000000002");
    }

    void namesNeverBecomeFormulas() {
        const Run run = trainForest(dataFrom(awkwardCsv()), {});
        VERIFY_CONTAINS(textOf(run, Format::Jankowski), "'=cmd()");
        QCOMPARE(predictionsCsv(run.forest->schema, std::array{0.0, 1.0}), "prediction\n<=50K\n'=cmd()\n");
        QCOMPARE(spreadsheetCell("-1.5"), "-1.5");
    }

    void refusesAMatrixAboveDepth16() {
        const Run deep = trainForest(dataFrom(numericCsv(6000, 3)), {.trees = 1, .depth = 17});
        VERIFY_CONTAINS(errorOf([&] { exportBytes(deep, {Format::Jankowski}); }), "up to depth 16");
    }

    void weightsHoldNeitherRowsNorTrees() {
        const Tensors file = readSafetensors(exportBytes(small_, {Format::Weights}));
        QCOMPARE(file.tensors.size(), 3U * 6 + 1);
        for (const auto& [name, tensor] : file.tensors)
            QVERIFY(name.starts_with("tree.1.") || name == "cuts.0");
    }

    void ourOwnOnnxComesBackIn() {
        for (const Task task : {Task::Classification, Task::Regression})
            for (const bool rotatedAndSoft : {false, true}) {
                const std::string csv = writeScratch("mixed.csv", mixedCsv(task));
                const Run run = trainForest(
                    dataIn(csv),
                    {.trees = 4, .pca = rotatedAndSoft, .vote = rotatedAndSoft ? Vote::Soft : Vote::Majority});
                const Run imported = fitRun(
                    importForest(*dataIn(csv), writeScratch("ours.onnx", exportBytes(run, {Format::Onnx})), {}), {});
                QVERIFY(sameForest(run.forest->trees, imported.reconstruction->trees));
                saveRun(imported, scratchFile("imported.indt"));
                QCOMPARE(predictFile(openRun(scratchFile("imported.indt")), Reconstructed, csv, {}).values,
                         predictFile(run, Original, csv, {}).values);
            }
    }

    void importedCategoriesKeepTheModelsNumbers() {
        const Run run = trainForest(dataFrom("colour,y\nred,1\nteal,0\nred,1\nteal,0\n"),
                                    {.trees = 1, .testFraction = 0, .bootstrap = false});
        const std::string csv = writeScratch("more.csv", "colour,y\namber,0\nred,1\nteal,0\n");
        const Run imported =
            importForest(*dataIn(csv), writeScratch("colours.onnx", exportBytes(run, {Format::Onnx})), {});
        const Predictions predictions = predictFile(imported, Original, csv, {});
        QCOMPARE(predictions.values, (std::vector<double>{0, 1, 0}));
        QVERIFY(predictions.warnings.empty());
    }

    void refusesBrokenEnsemblesByName() {
        VERIFY_CONTAINS(refusalOf("nodes_truenodeids", [](auto& list) { list.set_ints(0, 99); }), "the id 99");
        VERIFY_CONTAINS(refusalOf("nodes_truenodeids", [](auto& list) { list.set_ints(2, 0); }), "cycle");
        VERIFY_CONTAINS(refusalOf("nodes_featureids", [](auto& list) { list.add_ints(0); }),
                        "nodes_featureids has the wrong length");
        VERIFY_CONTAINS(refusalOf("nodes_modes", [](auto& list) { list.set_strings(0, "BRANCH_GT"); }), "BRANCH_GT");
        VERIFY_CONTAINS(errorOf([&] {
                            importForest(*sample("iris"),
                                         writeScratch("small.onnx", exportBytes(small_, {Format::Onnx})), {});
                        }),
                        "takes 1 column");
    }

    void scikitLearnForestsPredictAlikeAndComeBackExact() {
        REQUIRE_SHARED_DATA();
        for (const auto& [model, set] : {std::pair{"glass", "glass"}, {"pima", "pima"}, {"wine-regression", "wine"}}) {
            const Run run = fitRun(importForest(*paperSet(set), sharedFile("models/") + model + ".onnx", {}), {});
            QCOMPARE(evaluate(run).exact.trees, 10U);
            VERIFY_CONTAINS(QString::fromStdString(caveatsOf(run).at(0)), "may have trained on");
            const QStringList expected =
                contentOf(sharedFile("models/") + model + ".expected.csv").split('\n', Qt::SkipEmptyParts).mid(1);
            for (const Side side : sides) {
                const std::vector<double> values =
                    predictFile(run, side, sharedFile("data/paper/") + set + ".csv", {}).values;
                QCOMPARE(std::ssize(values), expected.size());
                for (qsizetype row = 0; row < expected.size(); ++row)
                    VERIFY_CLOSE(QString::fromStdString(describePrediction(run.forest->schema, values[row], allDigits))
                                     .toDouble(),
                                 expected[row].toDouble(), 1e-4);
            }
        }
    }
};

const bool exchangeRegistered = registerSuite<ExchangeTest>("exchange");

} // namespace indt::test

#include "exchange_test.moc"
