#include "support/suite.h"
#include "ui/driver.h"

#include "formats/json.h"
#include "plots/chart_view.h"
#include "plots/map_view.h"

namespace indt::test {

/// The views that compare two trees.
class ComparingTest : public QObject {
    Q_OBJECT

    static void fitPoorly(Driver& user, const char* epochs) {
        user.click("breast_cancer");
        user.choose("recipe", "As in the paper");
        user.click("moreNetworks");
        user.enter("epochs", epochs);
        user.trainAndFit();
        user.click("dismissLesson");
        user.showTab("Loss");
    }

    static QRectF onScreen(Driver& user, NodeIndex index, std::size_t pane = 0) {
        return user.diagram().panes()[pane].toDevice.mapRect(user.diagram().scene()->layout().find(index)->box);
    }

    static QColor fillOf(Driver& user, NodeIndex index) {
        const QRectF box = onScreen(user, index, 1);
        return user.diagram().grab().toImage().pixelColor(QPointF(box.left() + 3.5, box.center().y()).toPoint());
    }

    static bool inView(Driver& user, NodeIndex index) {
        return user.diagram().panes()[0].frame.contains(onScreen(user, index));
    }

private slots:
    void aQuickFitIsReplayedAndCanBeSkipped() {
        Driver user;
        user.click("iris");
        user.enter("trees", "2");
        user.click("train");
        user.click("fit");
        VERIFY_CONTAINS(user.textOf("moment"), "Replay");
        user.click("skip");
        QCOMPARE(fillOf(user, 1), ui::theme().errors[0]);
        QVERIFY(!user.get("nextError").isEnabled());
    }

    void theTimelineMovesEverythingButTheNodes() {
        Driver user;
        fitPoorly(user, "300");
        const QRectF place = onScreen(user, 3);
        const QColor fill = fillOf(user, 1);
        const QString scores = user.textOf("scores");
        QTest::keyClick(&user.get("timeline"), Qt::Key_Home);
        user.settle();
        QCOMPARE(user.textOf("moment"), "Epoch 0 of 300");
        QCOMPARE(onScreen(user, 3), place);
        QVERIFY(fillOf(user, 1) != fill && user.textOf("scores") != scores);

        user.click("play");
        QTRY_VERIFY(user.viewer().playhead().epoch() > 2);
        auto& plot = user.get<ui::ChartView>("plot");
        const QPoint at(static_cast<int>(plot.axisRect(0)->axis(QCPAxis::atBottom)->coordToPixel(150)),
                        plot.height() / 2);
        QTest::mouseMove(&plot, at);
        QTest::mouseClick(&plot, Qt::LeftButton, {}, at);
        VERIFY_CLOSE(user.viewer().playhead().epoch(), 150, 5);
        VERIFY_CONTAINS(user.textOf("readOut"), "of nodes exact");
    }

    void thePlotZoomsKeepsEarlierFitsAndSaves() {
        Driver user;
        fitPoorly(user, "100");
        user.click("fit");
        user.trigger("stopAction");
        auto& plot = user.get<ui::ChartView>("plot");
        QStringList names;
        for (int graph = 0; graph < plot.graphCount(); ++graph)
            names << plot.graph(graph)->name();
        VERIFY_CONTAINS(names.join('|'), "all trees||total, mean|feature|threshold|leaf|tree 1|Fit 1");
        QWheelEvent wheel(plot.axisRect(0)->center(), {}, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &wheel);
        QVERIFY(plot.axisRect(1)->axis(QCPAxis::atBottom)->range().size() < 60);
        user.trigger("darkAction");
        user.saveFigure("savePlot", 8.5, scratchFile("loss.svg"));
        const QString figure = contentOf(scratchFile("loss.svg"));
        for (const char* part : {">threshold<", ">epoch<", ">loss<", ">exact, %<", ">100<", "width=\"84.9"})
            VERIFY_CONTAINS(figure, part);
        for (const QColor& absent : {ui::theme().canvas, ui::theme().accent, ui::paperTheme().accent}) // the cursor's
            QVERIFY(!figure.contains(absent.name()));
        user.trigger("darkAction");
    }

    void fromTheWorstTreeToTheRowsItChanges() {
        Driver user;
        fitPoorly(user, "60");
        user.showTab("Forest");
        auto& thumbnails = user.get<QListView>("thumbnails");
        QTest::mouseClick(thumbnails.viewport(), Qt::LeftButton, {}, {40, 40});
        user.settle();
        const auto pair = user.viewer().pair();
        for (const TreeError& tree : user.viewer().overview()->trees)
            QVERIFY(tree.reroutedRows <= pair->comparison.reroutedRows);
        VERIFY_CONTAINS(user.textOf("facts"), "times the trees' own");

        user.click("nextError");
        const NodePair& worst = *pair->comparison.find(user.viewer().selected().value());
        for (const NodePair& node : pair->comparison.nodes)
            QVERIFY(node.rerouted <= worst.rerouted);
        QVERIFY(inView(user, worst.index) && fillOf(user, worst.index) != ui::theme().errors[0]);
        user.clickNode(worst.index, 1);
        QVERIFY(user.get("histogram").isVisible());
        VERIFY_CONTAINS(user.get<QTextBrowser>("nodeFacts").toPlainText(),
                        QString::number(worst.rerouted) + " rerouted here");
        VERIFY_CONTAINS(user.get("featureProbabilities").accessibleDescription(), "%");

        user.showTab("Rows");
        auto& rows = user.get<QTableView>("rows");
        VERIFY_AT_LEAST(rows.model()->rowCount(), static_cast<int>(worst.arriving));
        user.choose("rowFilter", "Rows that the two trees");
        QCOMPARE(rows.model()->rowCount(), static_cast<int>(pair->comparison.reroutedRows));
        QTest::mouseClick(rows.viewport(), Qt::LeftButton, {}, {10, 5});
        QVERIFY(inView(user, user.diagram().panes()[1].path.value().parting.value()));
        user.choose("rowFilter", "Rows on which the two forests");
        QVERIFY(rows.model()->index(0, 3).data() != rows.model()->index(0, 4).data());
    }

    void colourAndRowsCanBeChosen() {
        Driver user;
        fitPoorly(user, "60");
        QSet<QRgb> fills;
        for (const char* colour : {"Rows rerouted", "Threshold drift", "Node loss", "Prediction"}) {
            user.choose("colour", colour);
            fills << fillOf(user, 1).rgb();
        }
        VERIFY_AT_LEAST(fills.size(), 3);
        user.choose("scope", "Held-out");
        const TreePair& pair = *user.viewer().pair();
        QCOMPARE(ui::textOf(pair, pair.comparison.nodes[0], Original).rows, "114 rows");
        VERIFY_CONTAINS(ui::subtitleOf(pair, Reconstructed), "held-out row");
        VERIFY_CONTAINS(ui::textOf(pair, pair.comparison.nodes[0], Reconstructed).earlier, "was ≤ ");
    }

    void theMatrixIsLinkedToTheDiagram() {
        Driver user;
        user.click("iris");
        user.trainAndFit();
        user.showTab("Encoding");
        auto& matrix = user.get<QTableView>("matrix");
        const int depth = depthOf(user.document().run().forest->trees);
        QCOMPARE(matrix.model()->columnCount(), (2 << depth) - 1);
        QCOMPARE(matrix.model()->index(0, 2).data().toString(), QString("11").rightJustified(depth + 1, '0'));
        user.clickNode(3);
        QCOMPARE(matrix.currentIndex().column(), 2);
        QTest::mouseClick(matrix.viewport(), Qt::LeftButton, {},
                          matrix.visualRect(matrix.model()->index(1, 1)).center());
        QVERIFY(user.viewer().selected() == 2U);
    }

    void aLargeTreeIsReadableAndNeverOverlaps() {
        std::string csv = numericCsv(3000, 3);
        csv.replace(0, 8, std::string(60, 'W') + "," + std::string(60, 'M') + ",x");
        Driver user;
        user.open(writeScratch("deep.csv", csv));
        user.enter("trees", "1");
        user.enter("depth", "12");
        user.trainAndFit();
        ui::PairView& view = user.diagram();
        QVERIFY(view.zoom() >= 0.75 && view.minimap().isEmpty());
        const auto pair = user.viewer().pair();
        std::size_t accounted = 0;
        for (const auto& place : view.scene()->layout().places)
            accounted += 1 + (place.collapsed() ? view.scene()->nodesBelow(*place.node, Original) : 0);
        QCOMPARE(accounted, pair->trees[Original].size());

        for (const char* arrangement : {"Left to right", "Merged, top-down", "Top-down"}) {
            user.choose("arrangement", arrangement);
            QCOMPARE(view.panes().size(), arrangement[0] == 'M' ? 1U : 2U);
            user.trigger("expandAction");
            const auto& places = view.scene()->layout().places;
            QCOMPARE(places.size(), pair->trees[Original].size());
            for (auto place = places.begin(); place != places.end(); ++place)
                QVERIFY(std::none_of(places.begin(), place,
                                     [&](const auto& other) { return other.box.intersects(place->box); }));
        }
        for (const ui::NodeLine& line : view.scene()->fittedText(pair->comparison.nodes[0], Original).lines)
            QVERIFY(QFontMetricsF(view.scene()->fonts().of(line.kind)).horizontalAdvance(line.text) <
                    view.scene()->layout().places[0].box.width());

        user.trigger("resetViewAction");
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Down, Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Down})
            QTest::keyClick(&view, key);
        QVERIFY(user.viewer().selected() == 24U);
        for (const char* depth : {"9", "2"}) {
            user.enter("shownDepth", depth);
            QVERIFY(inView(user, 24));
        }
        const std::size_t shown = view.scene()->layout().places.size();
        QTest::keyClick(&view, Qt::Key_Up);
        QTest::keyClick(&view, Qt::Key_Space);
        QCOMPARE(view.scene()->layout().places.size(), shown - 2);

        user.enter("shownDepth", "8");
        const QPointF before = onScreen(user, 1).center();
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.minimap().topLeft().toPoint() + QPoint(4, 30));
        QVERIFY(onScreen(user, 1).center() != before);
        QCOMPARE(onScreen(user, 1, 1).center() - onScreen(user, 1).center(),
                 view.panes()[1].frame.center() - view.panes()[0].frame.center());
    }

    void namesAreShownLiterally() {
        Driver user;
        user.open(writeScratch("<i>awkward.csv", awkwardCsv()));
        user.click("moreForest");
        user.enter("max-features", "all");
        user.trainAndFit();
        user.clickNode(1);
        const QString name = "<b>&\"x\\";
        VERIFY_CONTAINS(user.get<QTextBrowser>("nodeFacts").toPlainText(), name);
        VERIFY_CONTAINS(QTextDocumentFragment::fromHtml(user.get("importance").toolTip()).toPlainText(), name);
        QHelpEvent hover(QEvent::ToolTip, onScreen(user, 1).center().toPoint(), {});
        QApplication::sendEvent(&user.diagram(), &hover);
        VERIFY_CONTAINS(QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText(), name);
        QCOMPARE(user.get<QLabel>("dataStatus").textFormat(), Qt::PlainText);
    }

    void aTreeEmergesFromTheMetaModel() {
        Driver user;
        user.click("wine");
        user.enter("depth", "3");
        user.choose("method", "α-MAML");
        user.trainAndFit();
        VERIFY_CONTAINS(user.textOf("fitStatus"), "The 3 steps alone made 100% of the nodes exact. No tree trained");
        QCOMPARE(user.get<ui::ChartView>("plot").axisRectCount(), 3);
        std::vector<std::size_t> exactNodes;
        for (QAbstractButton* step : user.window.findChildren<QAbstractButton*>("step")) {
            QTest::mouseClick(step, Qt::LeftButton);
            user.settle();
            exactNodes.push_back(user.viewer().pair()->comparison.exactNodes);
        }
        QCOMPARE(exactNodes.size(), 5U);
        QVERIFY(exactNodes[0] < exactNodes[3] && exactNodes[4] == user.viewer().pair()->trees[Original].size());
        user.showTab("Adapt");
        user.click("adapt");
        user.click("showScratch");
        QCOMPARE(user.viewer().pair()->titles[Reconstructed], "From a random start");
    }

    void aSharedModelIsMappedAndSampled() {
        Driver user;
        user.click("wine");
        user.enter("depth", "3");
        user.choose("method", "Shared");
        user.trainAndFit();
        const Run source = user.document().run();
        user.showTab("Map");
        auto& map = user.get<ui::MapView>("map");
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.pointOf(4).toPoint());
        QTest::mouseClick(&map, Qt::LeftButton, Qt::ShiftModifier, map.pointOf(7).toPoint());
        user.choose("mapColour", "Root");
        QVERIFY(sameForest({user.viewer().pair()->trees[0], user.viewer().pair()->trees[1]},
                           {source.forest->trees[4], source.forest->trees[7]}));
        QTest::keyClick(&user.get("walk"), Qt::Key_Home);
        user.settle();
        QVERIFY(sameTree(user.viewer().pair()->trees[Reconstructed], source.forest->trees[4]));
        user.exportAs(Format::Json, scratchFile("walked.json")); // the tree on screen, not the forest
        QCOMPARE(parsedJson(contentOf(scratchFile("walked.json")).toStdString())["trees"].size(), 1U);

        user.showTab("Generate");
        user.enter("generateTrees", "7");
        user.click("generate");
        user.click("openGenerated");
        VERIFY_CONTAINS(user.textOf("forestStatus"), "7 generated trees");
        user.click("train"); // the source's fit is out of sight, and not saved
        QVERIFY(user.document().notebook().rowOf(source) != nullptr);

        user.trigger("saveAction");
        QVERIFY(user.pickFile(scratchFile("source.indt")));
        VERIFY_CONTAINS(user.textOf("unsavedNotice"), "Not saved yet: the generated forest");
        QVERIFY(user.window.isWindowModified());
    }
};

const bool comparingRegistered = registerSuite<ComparingTest>("comparing");

} // namespace indt::test

#include "comparing_test.moc"
