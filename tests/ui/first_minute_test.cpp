#include "support/suite.h"
#include "ui/driver.h"

#include "plots/chart_view.h"

#include <QScreen>
#include <QSettings>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace indt::test {

/// What a newcomer meets: the lesson, the Network tab, and words that explain themselves.
class FirstMinuteTest : public QObject {
    Q_OBJECT

    static QString tipAt(QWidget& widget, QPoint position) {
        QToolTip::showText({}, "(none)");
        QHelpEvent help(QEvent::ToolTip, position, widget.mapToGlobal(position));
        QApplication::sendEvent(&widget, &help);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
    }

    static ui::Legend& legendOn(const Driver& user) {
        const QList<QWidget*> widgets = user.window.findChildren<QWidget*>();
        return *static_cast<ui::Legend*>(*std::ranges::find_if(widgets, [](const QWidget* widget) {
            return widget->accessibleName() == "Legend" && widget->isVisible();
        }));
    }

    static QRect inWindow(const QWidget& widget) { return {widget.mapTo(widget.window(), QPoint()), widget.size()}; }

private slots:
    void init() { QSettings().clear(); }

    void aSamplesFirstFitIsNarratedAndLeadsOn() {
        Driver user;
        user.click("iris");
        user.click("train");
        user.click("fit");
        QVERIFY(user.get("network").isVisible() && !user.get("tryNext").isVisible());
        VERIFY_CONTAINS(user.textOf("lesson"), "have not learned it yet");
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("lesson").contains("Each epoch"), 60'000);
        user.trigger("stopAction");
        VERIFY_CONTAINS(user.textOf("lesson"), "Every tree is exact");

        user.document().set("trees", "1"); // the offers run all their epochs
        user.trainAndFit();
        for (const FitOptions& offered : {FitOptions{.recipe = Recipe::Paper}, FitOptions{.method = Method::Meta}}) {
            user.click("tryNext");
            user.trigger("stopAction");
            QVERIFY(user.document().run().fit->options == offered && user.get("plot").isVisible());
        }
        user.document().set("effort", "0.001");
        user.document().set("taught-rows", "0");
        user.click("tryNext");
        QVERIFY(user.document().search().found() && user.get("smallTree").isVisible());
    }

    void theLessonIsForSamplesAndCanBeHidden() {
        Driver user;
        user.open(projectFile("resources/samples/iris.csv"));
        user.trainAndFit();
        QVERIFY(!user.get("lesson").isVisible());
        user.open(":/samples/wine.csv");
        user.click("train");
        user.click("fit");
        user.click("dismissLesson");
        QCOMPARE(user.viewer().playhead().playback(), ui::Playback::Still);
        user.click("fit");
        QVERIFY(!user.get("lesson").isVisible() && user.get("network").isVisible());
    }

    void theNetworkTabFollowsTheSelectionAndTheTimeline() {
        Driver user;
        user.click("iris");
        user.trainAndFit();
        QWidget& network = user.get("network");
        VERIFY_CONTAINS(network.accessibleDescription(), "Decoded: ≤ 0.8. Original: ≤ 0.8.");
        user.clickNode(2);
        VERIFY_CONTAINS(network.accessibleDescription(), "Node 2 has the coordinate 000010");
        VERIFY_CONTAINS(network.accessibleDescription(), "Decoded: setosa. Original: setosa.");
        const QImage trained = network.grab().toImage();
        QTest::keyClick(&user.get("timeline"), Qt::Key_Home);
        user.settle();
        VERIFY_CONTAINS(network.accessibleDescription(), "Decoded: none. Original: setosa.");
        QVERIFY(network.grab().toImage() != trained);
    }

    void termsExplainThemselves() {
        Driver user;
        user.click("iris");
        user.choose("method", "α-MAML");
        user.enter("trees", "2");
        user.trainAndFit();
        VERIFY_CONTAINS(tipAt(user.get("fitStatus"), {20, 5}), "Agreement: The share of held-out rows");
        VERIFY_CONTAINS(tipAt(user.get("lesson"), {20, 5}), "The solve: ");
        VERIFY_CONTAINS(tipAt(user.diagram(), {user.diagram().width() - 20, 10}), "Reconstruction: ");

        ui::Legend& legend = legendOn(user);
        QStringList tips;
        for (const char* colour : {"Rows rerouted", "Threshold drift", "Node loss"}) {
            user.choose("colour", colour);
            for (int x = 2; x < legend.width() && (x == 2 || tips.back() != "No row arrives"); x += 25)
                tips << tipAt(legend, {x, 8}).section(':', 0, 0);
        }
        for (const char* term : {"Rerouted", "Exact", "Differs, no rows", "No row arrives", "Drift", "Loss"})
            QVERIFY2(tips.contains(term), term);
        QVERIFY(!tips.contains("(none)"));

        user.showTab("Loss");
        auto& plot = user.get<ui::ChartView>("plot");
        plot.replot();
        VERIFY_AT_LEAST(plot.legend->itemCount(), 6);
        for (int entry = 0; entry < plot.legend->itemCount(); ++entry)
            VERIFY_AT_LEAST(tipAt(plot, plot.legend->item(entry)->outerRect().center()).size(), 30);
    }

    void theKeyboardOpensASampleAndReachesTheDiagram() {
        Driver user;
        const auto type = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            QTest::keyClick(QApplication::focusWidget(), key, modifiers);
            user.settle();
        };
        user.get("iris").setFocus();
        type(Qt::Key_Return);
        QTRY_VERIFY(user.get("train").hasFocus());
        type(Qt::Key_Return);
        QVERIFY(user.get("fit").hasFocus());
        type(Qt::Key_Return);
        type(Qt::Key_Escape);
        type(Qt::Key_2, Qt::ControlModifier);
        type(Qt::Key_Down);
        type(Qt::Key_N, Qt::ControlModifier);
        type(Qt::Key_Down);
        QVERIFY(user.viewer().selected() == 2U && user.get("network").isVisible());
        type(Qt::Key_6, Qt::ControlModifier);
        QVERIFY(user.get("rows").hasFocus());
        type(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(user.get("experiments").hasFocus());
    }

    void theFirstWindowFitsTheScreen() {
        const ui::MainWindow window;
        QVERIFY(window.height() < window.screen()->availableSize().height());
    }

    void aSmallTreeIsWholeAndItsNamesWrap() {
        Driver user;
        user.window.resize(1276, 688);
        user.click("breast_cancer");
        user.enter("depth", "3");
        user.trainAndFit();
        std::size_t fullTrees = 0;
        qsizetype mostNameLines = 0;
        for (int tree = 0; tree < 10; ++tree, user.trigger("nextTreeAction")) {
            const ui::Scene& scene = *user.diagram().scene();
            QCOMPARE(scene.layout().places.size(), scene.pair().trees[Original].size());
            fullTrees += scene.layout().places.size() == 15 ? 1 : 0;
            for (const Node& node : scene.pair().trees[Original].nodes()) {
                QStringList name;
                for (const ui::NodeLine& line :
                     scene.fittedText(*scene.pair().comparison.find(node.index), Original).lines)
                    if (line.kind == ui::NodeLine::Kind::Subject)
                        name << line.text;
                QCOMPARE(name.join(' ').toStdString(),
                         node.isLeaf() ? "" : scene.pair().schema().features[node.test.feature()].name);
                mostNameLines = std::max(mostNameLines, name.size());
            }
        }
        QVERIFY(fullTrees > 0 && mostNameLines == 2);
    }

    void nothingCoversANodeInTheSmallestWindow() {
        std::string csv = "x,y,class\n";
        for (int row = 0; row < 520; ++row)
            csv += QString("%1,%2,long class name %3\n").arg(row % 26).arg(row % 7).arg(row % 26).toStdString();
        Driver user;
        user.open(writeScratch("many.csv", csv));
        user.trainAndFit();
        user.enter("shownDepth", "5");
        for (int round = 0; round < 3; ++round) { // the legend's height, and so the least size, follows the width
            user.window.resize(1, 1);
            user.settle();
        }
        const ui::PairView& view = user.diagram();
        QVERIFY(legendOn(user).height() > 60 && !inWindow(view).intersects(inWindow(legendOn(user))));
        for (const auto& place : view.scene()->layout().places)
            QVERIFY(!view.minimap().intersects(view.panes()[0].toDevice.mapRect(place.box)));
    }

    void theWindowNamesNoFlagAndRefittingAsksNothing() {
        Driver user;
        user.click("iris");
        user.trainAndFit();
        user.click("fit");
        QVERIFY(!user.answer(QMessageBox::Cancel) && user.document().notebook().experiments.size() == 2);
        user.open(writeScratch("cut.indt", "nonsense"));
        const QRegularExpression flag(R"((^|[\s(])--?[a-z])");
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const QString words = widget->toolTip() + " " + widget->property("text").toString();
            QVERIFY2(!words.contains(flag), qPrintable(words));
        }
    }
};

const bool firstMinuteRegistered = registerSuite<FirstMinuteTest>("first_minute");

} // namespace indt::test

#include "first_minute_test.moc"
