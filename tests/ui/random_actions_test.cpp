#include "support/suite.h"
#include "ui/driver.h"

#include "base/random.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>

namespace indt::test {

/// A seeded sequence of window actions that mostly does not wait for jobs. INDT_ACTIONS sets its length.
class RandomActionsTest : public QObject {
    Q_OBJECT

    Random random_{1};
    std::map<std::string, int> done_;

    template <class List>
    auto anyOf(const List& list) {
        return list[random_.below(list.size())];
    }

    void trigger(Driver& user, const char* id) {
        QAction* action = anyOf(user.window.findChildren<QAction*>(id));
        if (!action->isEnabled())
            return;
        ++done_[id];
        action->trigger();
    }

    /// Or the last that was drawn, if it finds none that is shown.
    template <class Widget>
    Widget& anyShown(const Driver& user, const std::vector<const char*>& ids) {
        for (int tries = 1;; ++tries)
            if (auto& widget = user.get<Widget>(anyOf(ids)); widget.isVisible() || tries == 3)
                return widget;
    }

    void editTheTree(Driver& user) {
        if (!user.search().found() || random_.below(12) == 0) {
            trigger(user, "searchAction");
            return;
        }
        auto& page = user.get<ui::SmallTreePage>("smallTreePage");
        user.pressTab("Tree");
        if (const auto& pair = page.peers().focusOf(Original).pair();
            pair && (!page.editor().advice() || random_.below(3) == 0)) {
            page.peers().focusOf(Original).select(anyOf(pair->comparison.nodes).index);
            user.settle();
        }
        QWidget& control =
            anyShown<QWidget>(user, {"pin", "pruneNode", "grow", "missingSide", "undo", "undo", "redo", "rivalTests",
                                     "categories", "gainPlot", "threshold", "testedColumn"});
        if (!control.isVisible() || !control.isEnabled())
            return;
        if (control.inherits("QLineEdit")) {
            static_cast<QLineEdit&>(control).selectAll();
            QTest::keyClicks(&control, anyOf(std::array{"0", "2.5", "25", "-1e300", "x"}));
            QTest::keyClick(&control, Qt::Key_Return);
        } else if (control.inherits("QComboBox")) {
            QTest::keyClick(&control, anyOf(std::array{Qt::Key_Up, Qt::Key_Down}));
        } else if (auto* table = qobject_cast<QTableView*>(&control)) {
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {10, anyOf(std::array{10, 30, 50})});
        } else {
            QTest::mouseClick(&control, Qt::LeftButton, {},
                              {1 + static_cast<int>(random_.below(control.width() - 1)), 8});
        }
    }

    /// Any visible control but those that set how long a job takes.
    void workAControl(Driver& user) {
        QWidget& control = anyShown<QWidget>(user, {"tree",
                                                    "shownDepth",
                                                    "colour",
                                                    "scope",
                                                    "arrangement",
                                                    "timeline",
                                                    "rowFilter",
                                                    "rows",
                                                    "matrix",
                                                    "diagram",
                                                    "otherTree",
                                                    "walk",
                                                    "mapColour",
                                                    "method",
                                                    "recipe",
                                                    "target",
                                                    "thumbnails",
                                                    "columns",
                                                    "results",
                                                    "alternatives",
                                                    "rival",
                                                    "peerArrangement",
                                                    "smallTree",
                                                    "experiments",
                                                    "experimentViews",
                                                    "sweptFigure",
                                                    "overlaidLoss",
                                                    "seeded",
                                                    "answers",
                                                    "predictTree",
                                                    "predictWith",
                                                    "predictDiagram",
                                                    "judgedClass",
                                                    "judgedThreshold",
                                                    "segments"});
        for (int presses = 0; presses < 3 && control.isVisible() && control.isEnabled(); ++presses)
            QTest::keyClick(&control, anyOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Left,
                                                       Qt::Key_Right, Qt::Key_Home}));
    }

    void pressAButton(Driver& user) {
        auto& button =
            anyShown<QAbstractButton>(user, {"adapt",      "showAdapted", "generate", "openGenerated", "search",
                                             "saveRest",   "leaveGuest",  "skip",     "tryNext",       "dismissLesson",
                                             "learnMore",  "sweep",       "tickAll",  "showFitsTrees", "sideBySide",
                                             "removeFits", "restoreFits", "typeRow",  "backToRows",    "keepTarget"});
        if (button.isVisible())
            button.click();
    }

    void clickAFit(Driver& user) {
        trigger(user, "experimentsAction");
        auto& rows = user.get<QTableView>("experiments");
        const auto row = static_cast<int>(random_.below(std::max(rows.model()->rowCount(), 1)));
        QTest::mouseClick(rows.viewport(), Qt::LeftButton, anyOf(std::array{Qt::NoModifier, Qt::ControlModifier}),
                          {anyOf(std::array{10, 100, 100}), rows.rowViewportPosition(row) + 8});
    }

    void predictAFile(Driver& user, const std::string& file) {
        trigger(user, "predictAction");
        const std::string own = user.document().path().toStdString();
        user.get<ui::PredictPage>("predictPage")
            .predictor()
            .setSource(ui::Predictor::File{anyOf(std::array{own, own, file})});
    }

    void askForReasons(Driver& user) {
        const std::size_t dice = random_.below(10);
        if (dice < 2) {
            trigger(user, "pageAction");
        } else if (auto& swarm = user.get("swarm"); dice < 5 && swarm.isVisible()) {
            QTest::mouseClick(&swarm, Qt::LeftButton, {},
                              QPoint(1 + static_cast<int>(random_.below(300)), static_cast<int>(random_.below(200))));
        } else if (const auto cells = user.window.findChildren<QLineEdit*>("whatIfCell");
                   dice < 5 && !cells.isEmpty()) {
            if (QLineEdit* cell = cells[static_cast<qsizetype>(random_.below(cells.size()))]; cell->isVisible())
                cell->setText(anyOf(std::array{"", "0", "2.5", "-1e300", "x"}));
        } else if (auto& button =
                       anyShown<QAbstractButton>(user, {"undoChanges", "resumeExplaining", "showTestingNodes",
                                                        "whyThisRow", "saveSwarm", "saveDependence", "saveWaterfall"});
                   dice < 7 && button.isVisible()) {
            button.click();
        } else if (auto& control = anyShown<QWidget>(
                       user, {"effectsClass", "whyClass", "effectColumn", "explainedRow", "testingNodes", "flips"});
                   control.isVisible()) {
            QTest::keyClick(&control, anyOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}));
        }
    }

    void answerDialogs(Driver& user) {
        for (QDialog* dialog : user.window.findChildren<QDialog*>()) {
            if (!dialog->isVisible())
                continue;
            if (auto* question = qobject_cast<QMessageBox*>(dialog)) {
                question
                    ->button(anyOf(
                        std::array{QMessageBox::Discard, QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Save}))
                    ->click();
            } else if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
                emit chooser->fileSelected(QString::fromStdString(scratchFile("random.")) + chooser->defaultSuffix());
                chooser->close();
            } else {
                auto* format = dialog->findChild<QComboBox*>("format");
                format->setCurrentIndex(static_cast<int>(random_.below(format->count())));
                dialog->findChild<QAbstractButton*>("chooseFile")->click();
            }
            answerDialogs(user);
            return;
        }
    }

    void act(Driver& user, const std::vector<std::string>& files) {
        const std::size_t dice = random_.below(100);
        auto& details = user.get<QTabWidget>("details");
        if (dice >= 50 && user.document().activity() != ui::Activity::Idle)
            QTest::qWait(1); // actions come far faster than a person's, and most jobs should get to end
        if (dice < 3 || (dice < 30 && !user.document().table() && user.document().activity() == ui::Activity::Idle))
            user.window.openFile(anyOf(files));
        else if (dice < 5)
            trigger(user, anyOf(std::array{"closeAction", "darkAction", "saveAction", "exportAction", "exportAction"}));
        else if (dice < 9)
            trigger(user, "jobAction");
        else if (dice < 66 && dice % 4 > 0 && user.window.jobChoice().is(ui::WindowJob::FindTree))
            editTheTree(user);
        else if (dice % 3 > 0 && user.window.jobChoice().is(ui::WindowJob::ExplainModel) &&
                 user.document().run().forest)
            askForReasons(user);
        else if (dice < 25)
            trigger(user, user.document().run().forest ? anyOf(std::array{"trainAction", "fitAction", "fitAction",
                                                                          "fitAction", "stopAction", "continueAction"})
                                                       : "trainAction");
        else if (dice < 40)
            trigger(user, anyOf(std::array{"pageAction", "detailAction", "pageAction", "predictAction", "playAction",
                                           "nextTreeAction", "nextErrorAction", "zoomInAction", "zoomOutAction",
                                           "expandAction", "resetViewAction"}));
        else if (const auto tab = static_cast<int>(random_.below(details.count()));
                 dice < 50 && details.isTabVisible(tab))
            details.setCurrentIndex(tab);
        else if (dice < 55)
            QTest::mouseClick(&user.diagram(), Qt::LeftButton, {},
                              QPoint(static_cast<int>(random_.below(1000)), static_cast<int>(random_.below(400))));
        else if (dice < 62)
            clickAFit(user);
        else if (dice < 66)
            predictAFile(user, anyOf(files));
        else if (dice < 80)
            pressAButton(user);
        else if (dice < 95)
            workAControl(user);
        else
            user.settle();
        answerDialogs(user);
        QCoreApplication::processEvents();
    }

private slots:
    void theWindowStaysConsistent() {
        const int actions =
            qEnvironmentVariableIsSet("INDT_ACTIONS") ? qEnvironmentVariableIntValue("INDT_ACTIONS") : 800;
        const std::vector<std::string> files{":/samples/iris.csv",
                                             writeScratch("mixed.csv", mixedCsv(Task::Regression, 60)),
                                             writeScratch("awkward.csv", awkwardCsv()),
                                             writeScratch("one.csv", "x,y\n1,a\n1,a\n"),
                                             writeScratch("ragged.csv", "a,b\n1,2\n3\n4,5\n"),
                                             scratchFile("random.indt"),
                                             projectFile("tests/fixtures/version-1-shared.indt"),
                                             projectFile("tests/fixtures/version-1-meta.indt"),
                                             projectFile("tests/fixtures/version-2-boosted.indt")};
        Driver user;
        user.get<QSpinBox>("generateTrees").setValue(3);
        user.get<QSpinBox>("seeds").setValue(1);
        const QSignalSpy written(&user.document(), &ui::Document::written);
        const QSignalSpy steps(&user.search().history(), &QUndoStack::indexChanged);
        for (int action = 0; action < actions; ++action) {
            user.document().set("epochs", "40");
            user.document().set("depth", "3");
            user.document().set("effort", "0.001");
            user.document().set("taught-rows", "20");
            act(user, files);
            const auto& pair = user.viewer().pair();
            QVERIFY(!pair || user.viewer().hasGuest() || pair->moment.forest == user.document().run().forest ||
                    user.viewer().busy());
            QVERIFY(!user.viewer().selected() || pair->comparison.find(*user.viewer().selected()) != nullptr);
            const auto& small = user.document().results()[ui::ResultKind::SmallTree];
            if (const auto& found = small.provenance.induction)
                QVERIFY(lacksProbabilities(*small.run.forest) ||
                        sameTree(small.run.forest->trees.front(), found->trees[small.provenance.chosenTree].tree));
            const auto page = static_cast<ui::Workspace::Page>(user.get<QTabWidget>("pages").currentIndex());
            QVERIFY(ui::Workspace::belongsTo(page, user.window.jobChoice().job()));
        }
        qInfo("%d fits, %d trainings, %d stops, %d files written, %d switches, %d steps of the tree",
              done_["fitAction"], done_["trainAction"], done_["stopAction"], static_cast<int>(written.size()),
              done_["jobAction"], static_cast<int>(steps.size()));
        VERIFY_AT_LEAST(steps.size(), actions / 100);
        VERIFY_AT_LEAST(done_["fitAction"], actions / 400);
    }
};

const bool randomActionsRegistered = registerSuite<RandomActionsTest>("random_actions");

} // namespace indt::test

#include "random_actions_test.moc"
