#include "support/suite.h"
#include "ui/driver.h"

#include "base/files.h"
#include "formats/run_file.h"
#include "support/workbooks.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QDropEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSettings>
#include <QTextBrowser>

namespace indt::test {

/// The job from Open to Export, and the habits of a desktop program.
class WindowTest : public QObject {
    Q_OBJECT

    const std::string iris_ = projectFile("resources/samples/iris.csv");

    static void exportAs(Driver& user, const QString& format, const std::string& name) {
        user.click("export");
        user.choose("format", format);
        user.click("chooseFile");
        QVERIFY(user.pickFile(scratchFile(name)));
    }

    static void startEndlessFit(Driver& user) {
        user.click("train");
        user.choose("recipe", "As in the paper");
        user.click("moreNetworks");
        user.enter("epochs", "1000000");
        user.press("fit");
        QTRY_VERIFY(user.viewer().playhead().epoch() > 0 && user.viewer().pair()->kind == PairKind::Reconstruction);
    }

private slots:
    void init() { QSettings().clear(); }

    void fromOpenToExport() {
        Driver user;
        for (QAbstractItemView* view : user.window.findChildren<QAbstractItemView*>())
            if (view->inherits("QTableView") || view->objectName() == "thumbnails")
                new QAbstractItemModelTester(view->model(), view->model());
        user.click("open");
        QVERIFY(user.pickFile(iris_));
        VERIFY_CONTAINS(user.textOf("dataStatus"), "150 rows, 3 classes");
        QVERIFY(!user.get("fit").isEnabled());
        QCOMPARE(user.textOf("fitStatus"), "Train a forest first.");

        user.trainAndFit();
        VERIFY_CONTAINS(user.textOf("fitStatus"), "10 of 10 trees");
        exportAs(user, "JSON", "trees.json");
        const QString grown = QString::fromStdString(exportBytes(trainForest(sample("iris"), {}), {Format::Json}));
        QCOMPARE(contentOf(scratchFile("trees.json")), QString(grown).replace("\"original\"", "\"reconstructed\""));
        exportAs(user, "SVG", "pair.svg");
        VERIFY_CONTAINS(contentOf(scratchFile("pair.svg")), "every node exact");
        exportAs(user, "Weights", "weights");
        QVERIFY(QFile::exists(scratchFile("weights.safetensors").c_str()));
    }

    void weightsOfPagedTreesAreWrittenAsTheyAre() {
        Driver user;
        user.open(writeScratch("long.csv", mixedCsv(Task::Regression, 800)));
        user.enter("trees", "1");
        user.enter("depth", "20");
        user.trainAndFit();
        VERIFY_AT_LEAST(user.document().run().fit->model->pages(), 2U);
        exportAs(user, "Weights", "paged");
        QVERIFY(readFile(scratchFile("paged.safetensors"), 1U << 24U) ==
                exportBytes(user.document().run(), {Format::Weights}));
        QVERIFY(!user.get("fileRemark").isVisible());
    }

    void savesAsksAndReopens() {
        Driver user;
        user.click("diabetes");
        user.trainAndFit();
        const Run run = user.document().run();
        QVERIFY(!user.window.close());
        QVERIFY(user.answer(QMessageBox::Cancel));
        QVERIFY(user.window.isVisible() && user.window.isWindowModified());

        user.trigger("closeAction");
        QVERIFY(user.answer(QMessageBox::Save));
        QVERIFY(user.pickFile(scratchFile("diabetes.indt")));
        auto& recent = user.get<QListWidget>("recent");
        QVERIFY(recent.isVisible());
        QTest::mouseClick(recent.viewport(), Qt::LeftButton, {}, recent.visualItemRect(recent.item(0)).center());
        user.settle();
        QVERIFY(sameForest(user.document().run().reconstruction->trees, run.reconstruction->trees));
        QVERIFY(user.window.close());
    }

    void opensADroppedFile() {
        Driver user;
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(iris_.c_str())});
        QDragEnterEvent entering({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &entering);
        QApplication::sendEvent(&user.window, &drop);
        user.settle();
        VERIFY_CONTAINS(user.window.windowTitle(), "iris.csv");
    }

    void errorsAppearInTheWindowAndLoseNothing() {
        Driver user;
        user.open(iris_);
        user.click("train");
        user.open(writeScratch("cut.indt", "nonsense"));
        QVERIFY(user.get("failure").isVisible());
        VERIFY_CONTAINS(user.textOf("failure"), "cut.indt: cannot be opened as a run");
        QVERIFY(user.document().run().forest);
    }

    void thePreviewFollowsTheReadingOptions() {
        Driver user;
        user.open(writeScratch("latin.csv", "gr\xf6\xdf"
                                            "e;code;y\n1,5;7;a\n2,5;NA;b\n3;9;a\n"));
        VERIFY_CONTAINS(user.textOf("problem"), "line 1");
        QVERIFY(!user.get("train").isEnabled());
        user.enter("encoding", "windows-1252");
        const QAbstractItemModel& cells = *user.get<QTableView>("cells").model();
        QAbstractItemModel& columns = *user.get<QTableView>("columns").model();
        QCOMPARE(cells.headerData(0, Qt::Horizontal).toString(), "größe");
        QCOMPARE(cells.index(1, 0).data().toString(), "2.5");
        QCOMPARE(columns.index(1, 2).data().toString(), "1");
        QVERIFY(columns.setData(columns.index(1, 0), Qt::Unchecked, Qt::CheckStateRole));
        user.settle();
        VERIFY_CONTAINS(columns.index(1, 3).data().toString(), "Ignored");
        user.choose("target", "größe");
        VERIFY_CONTAINS(user.textOf("dataStatus"), "regression");
    }

    void columnsAreRenamedAndDatesSettledInTheDataTab() {
        Driver user;
        std::string csv;
        for (int row = 0; row < 40; ++row)
            csv += QString("%1/3/2024,%2\n").arg(1 + row % 10).arg(row % 10 < 5 ? "early" : "late").toStdString();
        user.open(writeScratch("headless.csv", csv));
        VERIFY_CONTAINS(user.textOf("problem"), "more than one date");
        user.choose("date-order", "Day first");
        auto& columns = user.get<QTableView>("columns");
        const auto rename = [&](int column, const QString& name) {
            columns.setCurrentIndex(columns.model()->index(column, 0));
            QTest::keyClick(&columns, Qt::Key_F2);
            auto* editor = columns.findChild<QLineEdit*>();
            QVERIFY(editor != nullptr);
            QTest::keyClicks(editor, name);
            QTest::keyClick(editor, Qt::Key_Return);
            QCoreApplication::processEvents();
            user.settle();
        };
        rename(0, "day");
        rename(1, "day");
        VERIFY_CONTAINS(user.textOf("failure"), "already called \"day\"");
        rename(1, "when, roughly");
        user.trainAndFit();
        exportAs(user, "SVG", "dates.svg");
        VERIFY_CONTAINS(contentOf(scratchFile("dates.svg")), "≤ 2024-03-05");
        VERIFY_CONTAINS(QString::fromStdString(exportBytes(user.document().run(), {Format::Rules})),
                        "if day ≤ 2024-03-05 then when, roughly = early");
        VERIFY_CONTAINS(user.document().commandLine(),
                        "--rename 'column 1=day,\"column 2=when, roughly\"' --date-order dmy");
    }

    void staleResultsSaySoAndTheCommandLineFollows() {
        Driver user;
        user.click("iris");
        user.trainAndFit();
        QVERIFY(!user.get("forestNotice").isVisible() && !user.get("fitNotice").isVisible());
        user.enter("depth", "3");
        user.choose("method", "Shared");
        QVERIFY(user.get("forestNotice").isVisible() && user.get("fitNotice").isVisible());
        user.trigger("copyAction");
        QCOMPARE(QApplication::clipboard()->text(), "indt fit ':/samples/iris.csv' --depth 3 --method shared");
    }

    void aStoppedFitKeepsWhatItHasAndContinues() {
        Driver user;
        user.open(iris_);
        startEndlessFit(user);
        VERIFY_CONTAINS(user.textOf("moment"), "live");
        user.click("stop");
        const int epochs = user.document().run().fit->epochs;
        VERIFY_CONTAINS(user.textOf("fitNotice"), "stopped");
        user.press("continue");
        QTRY_VERIFY(user.viewer().playhead().epoch() > epochs);
        user.click("stop");
        QVERIFY(user.document().run().fit->epochs > epochs);
    }

    void leavingMidJobIsSafe() {
        Driver user;
        user.open(iris_);
        startEndlessFit(user);
        user.window.openFile(":/samples/wine.csv");
        user.answer(QMessageBox::Discard);
        VERIFY_CONTAINS(user.textOf("dataStatus"), "178 rows");
        QVERIFY(!user.document().run().forest && !user.viewer().pair());
        user.click("train");
        user.press("fit"); // the window is destroyed while this runs
    }

    void importsAForest() {
        Driver user;
        user.open(iris_);
        user.trigger("importAction");
        QVERIFY(user.pickFile(
            writeScratch("forest.onnx", exportBytes(trainForest(sample("iris"), {.trees = 3}), {Format::Onnx}))));
        VERIFY_CONTAINS(user.textOf("forestStatus"), "3 imported trees");
        VERIFY_CONTAINS(user.textOf("facts"), "may have trained on");

        saveRun(user.document().run(), scratchFile("imported.indt"));
        user.open(scratchFile("imported.indt"));
        user.trigger("copyAction");
        QCOMPARE(QApplication::clipboard()->text(), "indt fit iris.csv --forest forest.onnx");
    }

    void opensAFileWhoseNameIsNotUtf8() {
        Driver user;
        user.open(writeScratch("caf\xe9.csv", mixedCsv(Task::Classification)));
        user.choose("target", "size"); // which reads it again
        VERIFY_CONTAINS(user.textOf("dataStatus"), "regression");
        VERIFY_CONTAINS(user.document().commandLine(), "/caf\\xE9.csv' --target size");
    }

    void aWorkbookAsksForItsSheetAndAGroupCanBeChosen() {
        Driver user;
        user.open(writeScratch(
            "book.xlsx", workbookOf({{"Few", sheetRowsOf("a,b\n1,x\n2,y")},
                                     {"Many", sheetRowsOf(QString::fromStdString(mixedCsv(Task::Classification)))}})));
        VERIFY_CONTAINS(user.textOf("problem"), "Choose one with “Sheet”");
        user.choose("sheet", "Many");
        VERIFY_CONTAINS(user.textOf("dataStatus"), "300 rows");
        user.choose("group", "size");
        user.click("train");
        VERIFY_CONTAINS(user.textOf("forestStatus"), "in whole groups of \"size\"");
        VERIFY_CONTAINS(user.textOf("forestStatus"), "a constant answer has");
        VERIFY_CONTAINS(user.document().commandLine(), "--group size --sheet Many");
    }

    void everyControlHasANameAndATooltip() {
        const Driver user;
        int controls = 0;
        for (const QWidget* widget : user.window.findChildren<QWidget*>())
            if (widget->inherits("QComboBox") || widget->inherits("QSpinBox") || widget->inherits("QPushButton") ||
                widget->inherits("QCheckBox") || widget->inherits("QSlider")) {
                QVERIFY2(!widget->accessibleName().isEmpty() && !widget->toolTip().isEmpty() &&
                             (widget->focusPolicy() & Qt::TabFocus) != 0,
                         qPrintable(widget->objectName()));
                ++controls;
            }
        VERIFY_AT_LEAST(controls, 60);
    }

    void theKeyboardDoesTheJob() {
        Driver user;
        user.open(iris_);
        for (const Qt::Key key : {Qt::Key_T, Qt::Key_R, Qt::Key_PageDown}) {
            QTest::keyClick(&user.window, key, Qt::ControlModifier);
            user.settle();
        }
        QCOMPARE(user.viewer().pair()->titles[Original], "Original tree 2");
    }

    void thePaletteAndLayoutAreRemembered() {
        {
            Driver user;
            user.open(iris_);
            user.trigger("darkAction");
            user.window.findChild<QSplitter*>()->setSizes({400, 870});
            QVERIFY(user.window.close());
        }
        ui::applyPalette(ui::Palette::Light);
        Driver user;
        user.open(iris_);
        QVERIFY(user.window.grab().toImage().pixelColor(150, 740).lightness() < 80);
        VERIFY_CLOSE(user.window.findChild<QSplitter*>()->sizes()[0], 400, 20);
        user.trigger("darkAction");
    }

    void theManualHasEveryPage() {
        Driver user;
        user.trigger("manualAction");
        auto& contents = user.get<QListWidget>("contents");
        for (int page = 0; page < contents.count(); ++page) {
            contents.setCurrentRow(page);
            QVERIFY(user.get<QTextBrowser>("manual").toPlainText().startsWith(contents.item(page)->text()));
        }
    }
};

const bool windowRegistered = registerSuite<WindowTest>("window");

} // namespace indt::test

#include "window_test.moc"
