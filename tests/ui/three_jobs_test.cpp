#include "support/suite.h"
#include "ui/driver.h"

#include "base/text.h"
#include "plots/chart_view.h"

#include <QHeaderView>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>

namespace indt::test {

/// Switching among the jobs, and what each shows.
class ThreeJobsTest : public QObject {
    Q_OBJECT

    static QStringList tabsOf(const Driver& user, const char* id = "pages") {
        const auto& tabs = user.get<QTabWidget>(id);
        QStringList titles;
        for (int tab = 0; tab < tabs.count(); ++tab)
            if (tabs.isVisible() && tabs.isTabVisible(tab))
                titles << tabs.tabText(tab);
        return titles;
    }

    /// All that can be read without leaving the job.
    static QString wordsOnScreen(const Driver& user) {
        QStringList words;
        for (const QWidget* widget : user.window.findChildren<QWidget*>())
            if (widget->isVisible() && widget->objectName() != "studyNetworks")
                words << widget->property("text").toString() << widget->property("currentText").toString()
                      << widget->toolTip();
        for (const QAction* menu : user.window.menuBar()->actions())
            for (const QAction* action : menu->menu()->actions())
                if (menu->isVisible() && action->isVisible() && action->objectName() != "jobAction")
                    words << action->text() << action->toolTip();
        return words.join('\n').replace("start page", "start");
    }

private slots:
    void init() { QSettings().clear(); }

    void eachJobHasItsOwnTabsAndAllKeepTheResults() {
        Driver user;
        user.click("iris");
        QCOMPARE(tabsOf(user).join(' '), "Data Trees Forest Experiments Predict");
        user.click("train");
        QVERIFY(tabsOf(user, "details").isEmpty() && !user.get("timeline").isVisible());
        user.clickNode(1);
        QCOMPARE(tabsOf(user, "details").join(' '), "Node Rows Encoding");
        user.click("fit");
        QVERIFY(tabsOf(user, "details").contains("Loss") && user.get("timeline").isVisible());
        const Run fitted = user.document().run();

        user.findTreeBriefly("4");
        QCOMPARE(tabsOf(user).join(' '), "Data Tree Judge Segments Predict");
        QVERIFY(!user.get("train").isVisible() && !user.get("fit").isVisible() && tabsOf(user, "details").isEmpty());
        const auto found = user.search().found();
        user.click("explainModel");
        QCOMPARE(tabsOf(user).join(' '), "Data Effects Why this row Judge Segments Predict");
        QVERIFY(user.get("swarm").isVisible());
        user.showTab("Judge");
        QVERIFY(user.get("roc").isVisible() && user.get("import").isVisible() && !user.get("fit").isVisible());
        QCOMPARE(user.get<ui::Judge>("judge").judgement()->forest, fitted.forest);
        user.click("studyNetworks");
        QVERIFY(user.diagram().isVisible() && user.document().run().fit == fitted.fit &&
                user.search().found() == found);
    }

    void theReadableTreeSaysNothingOfNetworks() {
        Driver user;
        user.click("breast_cancer");
        user.findTreeBriefly("4");
        user.click("studyNetworks");
        user.click("fit");
        user.click("findTree");
        user.clickNode(1, 0, "smallTree");
        for (const char* id : {"moreData", "moreSearch"})
            user.click(id);
        const QRegularExpression jargon(R"(.*\b(network|page|taught|proposal|reconstruct).*)",
                                        QRegularExpression::CaseInsensitiveOption);
        for (const QString& tab : tabsOf(user)) {
            user.showTab(tab);
            if (tab == "Predict")
                user.click("typeRow");
            QCOMPARE(jargon.match(wordsOnScreen(user)).captured(), "");
        }
        user.click("studyNetworks");
        QVERIFY(jargon.match(wordsOnScreen(user)).hasMatch());
    }

    void aGuessedTargetAsksAndTheReadingControlsWaitForAProblem() {
        Driver user;
        user.click("findTreeCard");
        user.open(writeScratch("ship.csv", "survived,age,port\n1,20,S\n0,30,C\n1,25,S\n0,41,Q\n"));
        QVERIFY(user.get("search").isVisible() && user.get("targetGuess").isVisible() &&
                user.get("guessedTarget").isVisible());
        QVERIFY(!user.get("delimiter").isVisible());
        user.choose("guessedTargetChoice", "survived");
        QCOMPARE(user.document().data()->targetColumn.name, "survived");
        QVERIFY(!user.get("targetGuess").isVisible());
        user.open(writeScratch("latin.csv", "gr\xf6t,y\n1,a\n2,b\n"));
        QVERIFY(user.get("encoding").isVisible());
        user.enter("encoding", "latin1");
        user.click("keepTarget");
        QVERIFY(!user.get("targetGuess").isVisible() && !user.get("guessedTarget").isVisible());
    }

    void aThresholdIsTriedWithoutChangingTheModel() {
        Driver user;
        user.click("explainModelCard");
        user.click("breast_cancer");
        user.click("train");
        user.showTab("Judge");
        const auto& judge = user.get<ui::Judge>("judge");
        const Judgement& found = *judge.judgement();
        VERIFY_CONTAINS(user.textOf("judgedScores"),
                        QString::fromStdString(percentText(user.document().result().evaluation.original.forest)));
        user.get<QSlider>("judgedThreshold").setValue(200);
        QCOMPARE(user.textOf("thresholdText"), "above 20.0%, as if a miss cost 4");
        VERIFY_CONTAINS(user.textOf("thresholdFigures"),
                        QString::fromStdString(percentText(found.cutOffAt(0.2).precision())));
        const CutOff& third = found.cutOffs.at(2);
        emit user.get<ui::ChartView>("lift").draggedTo(100 * found.flaggedShareOf(third));
        QCOMPARE(found.cutOffAt(judge.threshold()).flagged(), third.flagged());
        user.saveFigure("saveJudgedPlot", 8.5, scratchFile("plot.svg"));
        VERIFY_CONTAINS(contentOf(scratchFile("plot.svg")), "held-out rate");

        user.open(":/samples/diabetes.csv");
        user.click("train");
        user.showTab("Judge");
        QVERIFY(user.get("held-out-residuals").isVisible() && !user.get("roc").isVisible());
        user.showTab("Segments");
        auto& segments = user.get<QTableView>("segments");
        segments.sortByColumn(4, Qt::AscendingOrder);
        std::vector<double> means; // which would be out of order as text, with two digits and three
        for (int row = 0; row < segments.model()->rowCount(); ++row)
            means.push_back(segments.model()->index(row, 4).data().toDouble());
        QVERIFY(std::ranges::is_sorted(means) && means.front() < 100 && means.back() > 100);
    }

    void nothingIsCutOffAtTheLeastSize() {
        Driver user;
        user.click("breast_cancer");
        user.trainAndFit();
        user.findTreeBriefly("4");
        user.clickNode(1, 0, "smallTree");
        for (const ui::WindowJobInfo& job : ui::windowJobs) {
            user.click(job.id);
            for (const QString& tab : tabsOf(user)) {
                user.showTab(tab);
                user.window.resize(1, 1);
                user.settle();
                QVERIFY(user.window.width() <= 1024 && user.window.height() <= 680);
                for (const QWidget* control : user.window.findChildren<QWidget*>())
                    if (control->isVisible() && (control->inherits("QPushButton") || control->inherits("QComboBox")))
                        QVERIFY2(control->width() >= control->minimumSizeHint().width() &&
                                     control->geometry().right() <= control->parentWidget()->width(),
                                 qPrintable(QString("%1: %2 of %3")
                                                .arg(control->objectName())
                                                .arg(control->width())
                                                .arg(control->minimumSizeHint().width())));
            }
        }
    }

    void exportsKeyWorksFromANumberField() {
        Driver user;
        user.click("iris");
        user.click("train");
        user.get("trees").setFocus();
        QTest::keyClick(user.window.windowHandle(), Qt::Key_E, Qt::ControlModifier);
        QVERIFY(user.window.findChild<QDialog*>("exportDialog") != nullptr);
    }
};

const bool threeJobsRegistered = registerSuite<ThreeJobsTest>("three_jobs");

} // namespace indt::test

#include "three_jobs_test.moc"
