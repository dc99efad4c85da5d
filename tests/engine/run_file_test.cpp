#include "support/fixtures.h"
#include "support/suite.h"

#include "base/output_file.h"
#include "formats/export.h"
#include "formats/json.h"
#include "formats/run_file.h"
#include "run/settings.h"
#include "workflow/predicting.h"

#include <QRegularExpression>

#include <csignal>
#include <sys/resource.h>

namespace indt::test {

class RunFileTest : public QObject {
    Q_OBJECT

    const Run run_ = fitted(dataFrom(mixedCsv(Task::Classification, 60)), {.trees = 2, .depth = 3});

    static QString refusalOf(const std::string& bytes) {
        return errorOf([&] { openRun(writeScratch("bad.indt", bytes)); });
    }

    /// With a checksum that matches, as a program other than ours might write it.
    std::string changed(const std::function<void(Tensors&)>& change) const {
        Tensors file = tensorsOf(run_);
        change(file);
        file.metadata["checksum"] = checksumOf(file);
        return writeSafetensors(file);
    }

private slots:
    void aReopenedRunIsTheSameRun() {
        for (const Task task : {Task::Classification, Task::Regression})
            for (const Method method : {Method::Single, Method::Meta, Method::Shared}) {
                const Run run =
                    fitted(dataFrom(mixedCsv(task)), {.trees = 3, .seed = 7, .pca = true, .vote = Vote::Soft},
                           {.method = method, .recipe = Recipe::Paper, .epochs = 15});
                saveRun(run, scratchFile("run.indt"));
                const Run opened = openRun(scratchFile("run.indt"));
                QVERIFY(writeSafetensors(tensorsOf(opened)) == writeSafetensors(tensorsOf(run)));
                QVERIFY(sameForest(opened.reconstruction->trees, run.reconstruction->trees));
                QCOMPARE(evaluate(opened).reconstructed->predictions, evaluate(run).reconstructed->predictions);
                QCOMPARE(commandLine("fit", "f", settingsOf(opened)), commandLine("fit", "f", settingsOf(run)));
            }
    }

    void theTreesComeFromTheStoredWeights() {
        const Run opened = openRun(writeScratch(
            "other.indt", changed([](Tensors& file) { file.put("tree.1.threshold.b3", std::vector{5.0F}); })));
        QVERIFY(!sameTree(opened.reconstruction->trees[0], run_.forest->trees[0]));
        QVERIFY(sameTree(opened.reconstruction->trees[1], run_.forest->trees[1]));
    }

    void version1FilesOpen() {
        for (const std::string method : {"single", "meta", "shared"}) {
            const Run run = openRun(projectFile("tests/fixtures/version-1-" + method + ".indt"));
            QCOMPARE(evaluate(run).exact.trees, 2U);
            QCOMPARE(run.forest->data->rows(), 40U);
            QCOMPARE(settingNamed("method").get(settingsOf(run)), method);
            const QRegularExpression leafComments("#   .*\n"); // which the first release did not write
            QCOMPARE(QString::fromStdString(exportBytes(run, {Format::Rules})).remove(leafComments),
                     contentOf(projectFile("tests/fixtures/version-1-rules.txt")));
        }
    }

    void version1ProbabilitiesOpenAsTheyWereAndRefitExactly() {
        const Run run = openRun(projectFile("tests/fixtures/version-1-soft.indt"));
        Json trees = Json::parse(exportBytes(run, {Format::Json}));
        VERIFY_CONTAINS(QString::fromStdString(trees.at("warning")), "1 of its 2 trees is not exact");
        trees.erase("warning");
        const QRegularExpression covers(" *\"covers?\": .*\n"); // which the first release did not write
        const Json released = Json::parse(contentOf(projectFile("tests/fixtures/version-1-soft.json")).toStdString());
        QCOMPARE(QString::fromStdString(jsonText(trees)).remove(covers).toStdString(), jsonText(released));
        QCOMPARE(evaluate(run).exact.trees, 1U); // the other has 0.6923 for 9/13
        QCOMPARE(evaluate(fitRun(run, {})).exact.trees, 2U);
    }

    void version2FilesOpen() {
        for (const std::string method : {"single", "meta", "shared"}) {
            const Run run = openRun(projectFile("tests/fixtures/version-2-" + method + ".indt"));
            QCOMPARE(settingNamed("method").get(settingsOf(run)), method);
            VERIFY_AT_LEAST(run.fit->model->pagesOf(0), 2U);
            QVERIFY(sameForest(run.reconstruction->trees, run.forest->trees));
            VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Rules})),
                            "if x ≤ 21.5 then class = c40 (4.1%)");
        }
    }

    /// Its leaves and its networks hold only classes. The CSV is what that version printed for the run's rows.
    void aSmallTreeOfVersion2KeepsItsProbabilities() {
        const Run run = openRun(projectFile("tests/fixtures/version-2-small.indt"));
        QCOMPARE(evaluate(run).exact.trees, 1U);
        const Query query(run.forest, {.values = run.forest->data->values});
        for (const Side side : sides)
            QCOMPARE(QString::fromStdString(answersCsv(query, answer(query, run.trees(side), Probabilities::With))),
                     contentOf(projectFile("tests/fixtures/version-2-small-predictions.csv")));
        VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Json})), "\"probabilities\"");
    }

    void version3FilesOpen() {
        for (const auto& [name, rule] : {std::pair{"single", "if x ≤ 2222.5 then y = 0.333333"},
                                         {"meta", "if x ≤ 29.5 then y = 0.333333"},
                                         {"binary", "if x ≤ 29.5 then y = 0.333333"},
                                         {"shared", "if x ≤ 29.5 then y = 0.333333"},
                                         {"small", "if x > 39.5 then y = rare"}}) {
            const Run run = openRun(projectFile(std::string("tests/fixtures/version-3-") + name + ".indt"));
            QVERIFY(sameForest(run.reconstruction->trees, run.forest->trees));
            VERIFY_AT_LEAST(run.forest->trees[0].nodes()[0].cover, 40);
            VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Rules})), rule);
        }
    }

    void aVersion3ModelWithoutItsDataOpens() {
        const Run run = openModel(projectFile("tests/fixtures/version-3-without-data.indt"));
        QCOMPARE(run.forest->data->rows(), 0U);
        VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Rules})),
                        "if x > 39.5 then y = rare\n#   21 training rows (usual: 71%, rare: 29%)");
    }

    void anInexactExportSaysSo() {
        const Run rough = fitRun(run_, {.recipe = Recipe::Paper, .epochs = 2});
        const std::string path = scratchFile("export");
        for (const Format format : {Format::Json, Format::Jankowski, Format::Rules, Format::Dot, Format::Python,
                                    Format::Onnx, Format::Weights}) {
            QVERIFY(saveExport(run_, {format}, path).empty() && !contentOf(path).contains("not exact"));
            const std::vector<std::string> notes = saveExport(rough, {format}, path);
            QCOMPARE(notes.size(), 1U);
            VERIFY_CONTAINS(QString::fromStdString(notes[0]), "2 of its 2 trees are not exact");
            QCOMPARE(exportBytes(rough, {format}).find(notes[0]) != std::string::npos, format != Format::Jankowski);
        }
        QVERIFY(saveExport(rough, {Format::Json, Original}, path).empty());
    }

    void refusesCutAlteredAndNewerFiles() {
        std::string bytes = writeSafetensors(tensorsOf(run_));
        VERIFY_CONTAINS(refusalOf(bytes.substr(0, bytes.size() - 1)), "cut short");
        VERIFY_CONTAINS(refusalOf(bytes.substr(0, 100)), "cut short");
        bytes[bytes.size() - 500] ^= 1;
        VERIFY_CONTAINS(refusalOf(bytes), "checksum");
        VERIFY_CONTAINS(
            refusalOf(changed([](Tensors& file) { file.metadata["version"] = std::to_string(runFormatVersion + 1); })),
            "newer release");
        VERIFY_CONTAINS(refusalOf("a,b\n1,2\n3,4\n"), "does not begin as one");
    }

    void trustsNoIndex() {
        for (const char* name : {"forest.sizes", "forest.index", "forest.feature", "forest.value", "data.target",
                                 "data.1", "history.sizes", "cuts.0"})
            VERIFY_CONTAINS(refusalOf(changed([&](Tensors& file) {
                                Tensor& tensor = file.tensors.at(name);
                                tensor.pour = [size = tensor.bytes()](const ByteSink& sink) {
                                    sink(std::string(size, '\x7f'));
                                };
                            })),
                            "cannot be opened as a run");
    }

    void trustsNoDescriptionOfTheNetworks() {
        for (const auto& [right, wrong] : {std::pair{"binary", "polar"},
                                           {"\"leaf\":0", "\"leaf\":40"},
                                           {"\"width\":32", "\"width\":0"},
                                           {"\"page_nodes\":", "\"page_nodes\":-"},
                                           {"false", "true"}})
            VERIFY_CONTAINS(refusalOf(changed([from = right, to = wrong](Tensors& file) {
                                std::string& spec = file.metadata["networks"];
                                spec = QString::fromStdString(spec).replace(from, to).toStdString();
                            })),
                            "is impossible");
    }

    void aFailedWriteLeavesTheEarlierFile() {
        const std::string path = writeScratch("kept.indt", "earlier");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        const QString large = errorOf([&] { saveRun(run_, path); });
        const QString buffered = errorOf([&] { writeFile(path, std::string(200, 'x')); });
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(large, "cannot be written");
        VERIFY_CONTAINS(buffered, "cannot be written");
        QCOMPARE(contentOf(path), "earlier");
    }
};

const bool runFileRegistered = registerSuite<RunFileTest>("run_file");

} // namespace indt::test

#include "run_file_test.moc"
