#include "support/fixtures.h"
#include "support/suite.h"

#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "tree/wording.h"
#include "workflow/file_query.h"
#include "workflow/importing.h"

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

    /// A tree as skl2onnx writes it: x ≤ 0.1 as a float gives the first class or 1, and otherwise the second or 2.
    static onnx::ModelProto convertedStump(int inputType, const std::vector<std::string>& classes = {}) {
        onnx::ModelProto model;
        model.set_producer_name("skl2onnx");
        onnx::ValueInfoProto& input = *model.mutable_graph()->add_input();
        input.set_name("X");
        input.mutable_type()->mutable_tensor_type()->set_elem_type(inputType);
        onnx::NodeProto& node = *model.mutable_graph()->add_node();
        node.set_op_type(classes.empty() ? "TreeEnsembleRegressor" : "TreeEnsembleClassifier");
        node.add_input("X");
        const auto add = [&](const std::string& name) {
            node.add_attribute()->set_name(name);
            return node.mutable_attribute(node.attribute_size() - 1);
        };
        const std::string leaf = classes.empty() ? "target" : "class";
        using Ints = std::vector<std::int64_t>;
        for (const auto& [name, values] : {std::pair<std::string, Ints>{"nodes_treeids", {0, 0, 0}},
                                           {"nodes_nodeids", {0, 1, 2}},
                                           {"nodes_featureids", {0, 0, 0}},
                                           {"nodes_truenodeids", {1, 0, 0}},
                                           {"nodes_falsenodeids", {2, 0, 0}},
                                           {leaf + "_treeids", {0, 0}},
                                           {leaf + "_nodeids", {1, 2}},
                                           {leaf + "_ids", {0, 0}}})
            add(name)->mutable_ints()->Add(values.begin(), values.end());
        const std::array<std::string, 3> modes{"BRANCH_LEQ", "LEAF", "LEAF"};
        add("nodes_modes")->mutable_strings()->Add(modes.begin(), modes.end());
        add("classlabels_strings")->mutable_strings()->Add(classes.begin(), classes.end());
        add("n_targets")->set_i(1);
        const std::array cuts{0.1F, 0.0F, 0.0F};
        onnx::TensorProto& tensor = *add("nodes_values_as_tensor")->mutable_t();
        tensor.set_data_type(onnx::TensorProto::FLOAT);
        tensor.set_raw_data(cuts.data(), sizeof cuts);
        const std::array weights = classes.empty() ? std::array{1.0F, 2.0F} : std::array{0.0F, 1.0F};
        add(leaf + "_weights")->mutable_floats()->Add(weights.begin(), weights.end());
        return model;
    }

    static Run importedWith(const std::string& csv, const onnx::ModelProto& model) {
        return importForest(*dataIn(csv), writeScratch("converted.onnx", model.SerializeAsString()), {});
    }

private slots:
    void scikitLearnComparesFloatsWhateverTheInput() {
        const std::string csv = writeScratch("near.csv", "x,y\n0.100000003,1.5\n0.10000001,2.5\n");
        onnx::ModelProto model = convertedStump(onnx::TensorProto::DOUBLE);
        QCOMPARE(predicted(importedWith(csv, model), Original, csv), (std::vector<double>{1, 2}));

        model = convertedStump(onnx::TensorProto::INT64);
        model.mutable_graph()->mutable_node(0)->set_input(0, "floats");
        onnx::NodeProto& cast = *model.mutable_graph()->add_node();
        cast.set_op_type("Cast");
        cast.add_input("X");
        cast.add_output("floats");
        cast.add_attribute()->set_name("to");
        cast.mutable_attribute(0)->set_i(onnx::TensorProto::FLOAT);
        QCOMPARE(predicted(importedWith(csv, model), Original, csv), (std::vector<double>{1, 2}));
    }

    void truthValuesAndPaddedLabelsMatch() {
        const std::string csv = writeScratch("truth.csv", "x,y\nTrue,TRUE\nFalse,FALSE\n");
        for (const auto& classes : {std::vector<std::string>{"0", "1"}, {" False", "True "}}) {
            const Run run = importedWith(csv, convertedStump(onnx::TensorProto::FLOAT, classes));
            QCOMPARE(csvOf(run, predicted(run, Original, csv)), "prediction\nTRUE\nFALSE\n");
        }
    }

    void warnsWhereTheConverterLostMissingValues() {
        const std::string gaps = writeScratch("gaps.csv", "x,y\n0,1.5\n,2.5\n1,2.5\n");
        const onnx::ModelProto model = convertedStump(onnx::TensorProto::FLOAT);
        VERIFY_CONTAINS(QString::fromStdString(joined(caveatsOf(importedWith(gaps, model)), " ")),
                        "the 1 row with missing");
        saveRun(importedWith(writeScratch("whole.csv", "x,y\n0,1.5\n1,2.5\n"), model), scratchFile("whole.indt"));
        const Run saved = openRun(scratchFile("whole.indt"));
        QVERIFY(joined(caveatsOf(saved), " ").find("skl2onnx") == std::string::npos);
        VERIFY_CONTAINS(QString::fromStdString(readQuery(saved, gaps, {}).rows.warnings.at(0)), "sklearn_to_indt.py");
    }

    void aLightGbmRegressorIsNoForest() {
        const std::string csv = writeScratch("whole.csv", "x,y\n0,1.5\n1,2.5\n");
        onnx::ModelProto model = convertedStump(onnx::TensorProto::FLOAT);
        QVERIFY(!importedWith(csv, model).forest->schema.boosting);
        model.mutable_graph()->mutable_node(0)->set_name("LgbmRegressor");
        QVERIFY(importedWith(csv, model).forest->schema.boosting);
    }

    void aRotationSurvivesRawDataAndOtherColumnOrders() {
        const std::string csv = writeScratch("turned.csv", "a,b,y\n1,2,p\n2,5,p\n3,3,q\n4,9,q\n5,4,r\n6,8,r\n");
        const std::string swapped = writeScratch("swapped.csv", "b,a,y\n2,1,p\n5,2,p\n3,3,q\n9,4,q\n4,5,r\n8,6,r\n");
        const Run run = trainForest(dataIn(csv), {.trees = 1, .testFraction = 0, .bootstrap = false, .pca = true});
        onnx::ModelProto model;
        model.ParseFromString(exportBytes(run, {Format::Onnx}));
        for (onnx::TensorProto& tensor : *model.mutable_graph()->mutable_initializer())
            if (tensor.int64_data_size() > 0) {
                tensor.set_raw_data(tensor.int64_data().data(), sizeof(std::int64_t) * tensor.int64_data_size());
                tensor.clear_int64_data();
            }
        const std::vector<double> expected{0, 0, 1, 1, 2, 2};
        QCOMPARE(predicted(importedWith(swapped, model), Original, csv), expected);
        const std::string json = writeScratch("turned.json", exportBytes(run, {Format::Json}));
        QCOMPARE(predicted(importForest(*dataIn(swapped), json, {}), Original, swapped), expected);
    }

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
        QCOMPARE(csvOf(run, {0.0, 1.0}), "prediction\n<=50K\n'=cmd()\n");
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

    void ourOwnExportsComeBackIn() {
        for (const Task task : {Task::Classification, Task::Regression})
            for (const bool rotatedAndSoft : {false, true}) {
                const std::string csv = writeScratch("mixed.csv", mixedCsv(task));
                const Run run = trainForest(
                    dataIn(csv),
                    {.trees = 4, .pca = rotatedAndSoft, .vote = rotatedAndSoft ? Vote::Soft : Vote::Majority});
                const Run imported = fitRun(
                    importForest(*dataIn(csv), writeScratch("ours.onnx", exportBytes(run, {Format::Onnx})), {}), {});
                QVERIFY(sameForest(run.forest->trees, imported.reconstruction->trees));
                const std::string json = writeScratch("ours.json", exportBytes(run, {Format::Json}));
                QVERIFY(sameForest(run.forest->trees, importForest(*dataIn(csv), json, {}).forest->trees));
                saveRun(imported, scratchFile("imported.indt"));
                QCOMPARE(predicted(openRun(scratchFile("imported.indt")), Reconstructed, csv),
                         predicted(run, Original, csv));
            }
    }

    void importedCategoriesKeepTheModelsNumbers() {
        const Run run = trainForest(dataFrom("colour,y\nred,1\nteal,0\nred,1\nteal,0\n"),
                                    {.trees = 1, .testFraction = 0, .bootstrap = false});
        const std::string csv = writeScratch("more.csv", "colour,y\namber,0\nred,1\nteal,0\n");
        const Run imported =
            importForest(*dataIn(csv), writeScratch("colours.onnx", exportBytes(run, {Format::Onnx})), {});
        QCOMPARE(predicted(imported, Original, csv), (std::vector<double>{0, 1, 0}));
        QVERIFY(readQuery(imported, csv, {}).rows.warnings.empty());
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
                        R"(takes the column "x")");
    }
};

const bool exchangeRegistered = registerSuite<ExchangeTest>("exchange");

} // namespace indt::test

#include "exchange_test.moc"
