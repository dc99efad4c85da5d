#include "support/fixtures.h"
#include "support/models.h"
#include "support/suite.h"
#include "workflow/importing.h"

namespace indt::test {

/// What each library, release and language means by a model's file.
class ConventionsTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    const std::string csv_ = writeScratch("boosted.csv", boostedCsv());

    Run regressorOfX(const std::string& model) const {
        return importForest(*dataIn(csv_, {.target = "x"}), writeScratch("model", model), {});
    }

private slots:
    void anOldLightGbmFileEndsAtItsImportances() {
        const std::string old =
            replaced(replaced(lightGbmModel(), "end of trees", "feature importances:\nz=1"), "tree_sizes=1 1\n", "");
        QCOMPARE(predicted(regressorOfX(old), Original, csv_), (Numbers{11, 12, 21, 21, 11}));
    }

    void spoiledNamesOfCategoriesAreConfirmedOrRefused() {
        // "blue", "grün" and "red", cut by their lengths in characters, so that every piece is valid text.
        const std::string model = replaced(replaced(xgboostModel(), "[0,4,9,12]", "[0,4,8,11]"),
                                           "114,101,101,110,114,101,100", "114,-61,-68,110,114,101");
        const auto importWith = [&](const char* second) {
            const std::string csv = writeScratch("umlaut.csv", replaced(boostedCsv(), "green", second));
            return predicted(importForest(*dataIn(csv), writeScratch("model", model), {}), Original, csv);
        };
        QCOMPARE(importWith("grün"), (Numbers{1, 0, 0, 0, 1}));
        VERIFY_CONTAINS(errorOf([&] { importWith("zinc"); }), "spoiled the names");
    }

    void earlyStoppingFollowsWhoeverWroteTheFile() {
        const auto treesOf = [&](const std::string& attributes, const char* version,
                                 std::optional<Rounds> rounds = {}) {
            const std::string model = replaced(
                replaced(xgboostModel(), "{}", R"({"best_iteration":"0")" + attributes + "}"), "[3,1,0]", version);
            return importForest(*dataIn(csv_), writeScratch("model", model), {.importing = {.rounds = rounds}})
                .forest->trees.size();
        };
        QCOMPARE(treesOf(R"(,"niter":"1")", "[1,7,6]"), 1U);
        QCOMPARE(treesOf("", "[1,7,6]"), 2U);
        QCOMPARE(treesOf(R"(,"scikit_learn":"{}")", "[3,1,0]"), 1U);
        VERIFY_CONTAINS(errorOf([&] { treesOf("", "[3,1,0]"); }), "--model-rounds best or --model-rounds all");
        QCOMPARE(treesOf("", "[3,1,0]", Rounds::Best), 1U);
        QCOMPARE(treesOf("", "[3,1,0]", Rounds::All), 2U);
    }

    void rCountsItsCodesFromOne() {
        // Codes 1 and 3 pass, and so does 0, which is a missing cell.
        std::string model =
            replaced(replaced(lightGbmModel(), "-1:0:1:2", "-1:0:1:2:3"), "cat_threshold=5", "cat_threshold=11");
        model.resize(model.find("pandas_categorical"));
        QCOMPARE(predicted(regressorOfX(model), Original, csv_), (Numbers{11, 12, 21, 11, 11}));
    }

    void aCategoryOfNumbersThatLacksAValueIsNotTakenForCodes() {
        const std::string model = writeScratch("model", replaced(xgboostModel(), "cats", "unread"));
        const auto refusalWith = [&](const std::string& rows) {
            return errorOf([&] { importForest(*dataFrom("x,colour,y\n" + rows), model, {}); });
        };
        VERIFY_CONTAINS(refusalWith("1,1,no\n2,2,yes\n"), "more categories of \"colour\"");
        QCOMPARE(refusalWith("1,0,no\n2,2,yes\n"), "");
    }

    void aFewAmountsAreTheCategoriesThatTheFileSpells() {
        const std::string model =
            replaced(lightGbmModel(), R"("blue", "green", "red")", R"("12 months", "36 months", "60 months")");
        const std::string csv = writeScratch("terms.csv", "colour,z,x\n12 months,0,1\n36 months,0,2\n60 months,1,3\n");
        QCOMPARE(predicted(importForest(*dataIn(csv), writeScratch("model", model), {}), Original, csv),
                 (Numbers{11, 21, 12}));
    }

    void aModelMayTakeTheColumnThatGroupsTheRows() {
        std::string csv = "colour,user_id,x\n";
        for (int row = 0; row < 12; ++row)
            csv += "red," + std::to_string(row % 6) + "," + std::to_string(row) + ".5\n";
        const std::string model = writeScratch("model", replaced(lightGbmModel(), "colour z", "colour user_id"));
        const Run run = importForest(*dataFrom(csv), model, {});
        QCOMPARE(run.forest->split.method.kind(), "group");
        QCOMPARE(predicted(run, Original, writeScratch("users.csv", "colour,user_id\nred,0\nred,5\n")),
                 (Numbers{11, 12}));
    }
};

const bool conventionsRegistered = registerSuite<ConventionsTest>("conventions");

} // namespace indt::test

#include "conventions_test.moc"
