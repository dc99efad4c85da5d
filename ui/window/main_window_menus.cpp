// The main window's commands.

#include "window/main_window.h"

#include "look/file_dialogs.h"
#include "state/tree_search.h"
#include "window/export_dialog.h"
#include "window/import_dialog.h"
#include "window/manual.h"
#include "window/start_page.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QStatusBar>

namespace indt::ui {
namespace {

bool studiesNetworks(WindowJob job) {
    return job == WindowJob::StudyNetworks;
}

bool findsTree(WindowJob job) {
    return job == WindowJob::FindTree;
}

bool hasForest(WindowJob job) {
    return job != WindowJob::FindTree;
}

} // namespace

QAction* MainWindow::addCommand(QMenu& menu, const Naming& naming, const QKeySequence& keys,
                                const std::function<void()>& command, const std::function<QString()>& obstacle) {
    QAction* action = menu.addAction(naming.label);
    action->setObjectName(naming.id);
    action->setShortcut(keys);
    action->setToolTip(plainTip(naming.tip));
    menu.setToolTipsVisible(true);
    connect(action, &QAction::triggered, this, command);
    if (!obstacle)
        return action;
    const auto refresh = [action, obstacle, tip = naming.tip] {
        const QString reason = obstacle();
        action->setEnabled(reason.isEmpty());
        action->setToolTip(plainTip(reason.isEmpty() ? tip : reason));
    };
    document_.onAnyChange(action, refresh);
    connect(&choice_, &JobChoice::changed, action, refresh);
    connect(&document_.search().history(), &QUndoStack::indexChanged, action, refresh);
    return action;
}

QAction* MainWindow::onlyIn(const std::function<bool(WindowJob)>& applies, QAction* action) {
    choice_.follow(action, [this, action, applies] { action->setVisible(applies(choice_.job())); });
    return action;
}

QString MainWindow::obstacleToWriting() const {
    if (document_.activity() == Activity::Searching)
        return "Wait for the search, or stop it.";
    if (QString reason = workspace_->obstacleTo(Workspace::PredictTab); !reason.isEmpty())
        return reason;
    return document_.isWriting() ? "Another file is being written." : "";
}

void MainWindow::addFileMenu() {
    QMenu& menu = *menuBar()->addMenu("&File");
    const auto whileOpen = [this] { return QString(document_.path().isEmpty() ? "Open a data set first." : ""); };
    actions_.open =
        addCommand(menu, {"openAction", "&Open…", "Open a data set or a saved run."}, QKeySequence::Open, [this] {
            askToOpen(this, "Open a data set or a run",
                      {"Data and runs (*.csv *.tsv *.txt *.data *.xlsx *.dat *.arff *.gz *.indt)"},
                      [this](const QString& path) { openFile(path.toStdString()); });
        });
    QMenu* recent = menu.addMenu("Open &recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { openFile(path.toStdString()); });
        recent->setEnabled(!recent->isEmpty());
    });
    actions_.importForest = addCommand(
        menu,
        {"importAction", "&Import a model…", "Use trees that XGBoost, LightGBM or scikit-learn trained on this data."},
        {},
        [this] {
            askToOpen(this, "Import a model", {"Models (*.json *.ubj *.txt *.onnx)"},
                      [this](const QString& path) { document_.importForest(path.toStdString()); });
        },
        [this] { return obstacleToTraining(document_); });
    onlyIn(hasForest, actions_.importForest);
    importDialog_ = new ImportDialog(this, document_);
    QAction* importAgain = addCommand(
        menu,
        {"importOptionsAction", "Import it a&gain with options…",
         "Say what the model's file does not: its missing values, classes or inputs."},
        {}, [this] { importDialog_->show(); },
        [this] { return document_.modelPath().empty() ? "Import a model first." : obstacleToTraining(document_); });
    onlyIn(hasForest, importAgain);
    menu.addSeparator();
    addCommand(
        menu, {"saveAction", "&Save the run…", "Save the result on screen, with its data, in one file."},
        QKeySequence::Save, [this] { saveOnScreen(); }, [this] { return obstacleToWriting(); });
    actions_.exportRun = addCommand(
        menu, {"exportAction", "&Export…", "Write the result as a picture, as code or as data."}, Qt::CTRL | Qt::Key_E,
        [this] {
            if (viewer_.playhead().playback() == Playback::Replay)
                viewer_.playhead().goToEnd();
            (new ExportDialog(this, document_, workspace_->exportSubject()))->open();
        },
        [this] { return obstacleToWriting(); });
    addCommand(
        menu, {"copyAction", "Copy as command &line", "Copy a command that repeats this work."},
        Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] {
            const QString line = workspace_->resultOnScreen() == ResultKind::SmallTree
                                     ? document_.search().commandLine()
                                     : document_.commandLine();
            QApplication::clipboard()->setText(line);
            statusBar()->showMessage("Copied: " + line, 8'000);
        },
        whileOpen);
    menu.addSeparator();
    addCommand(
        menu, {"closeAction", "&Close", "Go back to the start page."}, Qt::CTRL | Qt::Key_W,
        [this] { whenAllSaved([this] { document_.close(); }); }, whileOpen);
    addCommand(menu, {"quitAction", "&Quit", "Close the window."}, Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::addEditMenu() {
    QMenu& menu = *menuBar()->addMenu("&Edit");
    onlyIn(findsTree, menu.menuAction());
    QUndoStack* history = &document_.search().history();
    const auto obstacleUnless = [this](bool possible, const char* reason) {
        return QString(!possible ? reason : document_.isFree() ? "" : "Wait for the running job, or stop it.");
    };
    actions_.undo = addCommand(
        menu, {"undoAction", "&Undo", "Take back the last edit or search (Ctrl+Z)."}, QKeySequence::Undo,
        [this, history] { document_.search().afterAsking([history] { history->undo(); }); },
        [=] { return obstacleUnless(history->canUndo(), "There is nothing to undo."); });
    actions_.redo = addCommand(
        menu, {"redoAction", "&Redo", "Bring back what was undone (Ctrl+Shift+Z)."}, Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
        [this, history] { document_.search().afterAsking([history] { history->redo(); }); },
        [=] { return obstacleUnless(history->canRedo(), "There is nothing to redo."); });
    onlyIn(findsTree, actions_.undo);
    onlyIn(findsTree, actions_.redo);
    connect(history, &QUndoStack::indexChanged, &menu, [this, history] {
        actions_.undo->setText(("&Undo " + history->undoText()).trimmed());
        actions_.redo->setText(("&Redo " + history->redoText()).trimmed());
    });
}

void MainWindow::addJobMenu() {
    QMenu& menu = *menuBar()->addMenu("&Job");
    auto* group = new QActionGroup(&menu);
    int key = Qt::Key_F5;
    for (const WindowJobInfo& info : windowJobs) {
        QAction* action =
            addCommand(menu, {"jobAction", info.title, info.about}, key++, [this, &info] { choice_.choose(info.job); });
        action->setCheckable(true);
        group->addAction(action);
        choice_.follow(action, [this, action, &info] { action->setChecked(choice_.is(info.job)); });
    }
}

void MainWindow::addRunMenu() {
    QMenu& menu = *menuBar()->addMenu("&Run");
    const auto withData = [this] { return obstacleToTraining(document_); };
    actions_.train = addCommand(
        menu, {"trainAction", "&Train the forest", "Grow a random forest (Ctrl+T)."}, Qt::CTRL | Qt::Key_T,
        [this] { document_.train(); }, withData);
    actions_.search = addCommand(
        menu,
        {"searchAction", "Search for the &tree",
         "Search for the best tree under these settings, around any pins (Ctrl+T)."},
        Qt::CTRL | Qt::Key_T, [this] { workspace_->search(); }, withData);
    actions_.fit = addCommand(
        menu, {"fitAction", "&Fit the networks", "Fit networks that store the trees (Ctrl+R)."}, Qt::CTRL | Qt::Key_R,
        [this] {
            document_.fit();
            workspace_->showCurves();
        },
        [this] { return obstacleToFitting(document_); });
    actions_.continueFit = addCommand(
        menu, {"continueAction", "&Continue the fit", "Go on from the present networks."},
        Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] { document_.continueFit(); },
        [this] {
            return document_.canContinue() ? obstacleToFitting(document_)
                                           : "There is no unfinished fit with these settings.";
        });
    addCommand(menu, {"stopAction", "&Stop", "Stop the running work, or skip a replay."}, Qt::Key_Escape, [this] {
        document_.stop();
        if (viewer_.playhead().playback() == Playback::Replay)
            viewer_.playhead().goToEnd();
    });
    QAction* play = addCommand(
        menu, {"playAction", "&Play or pause the timeline", "Play the fit from its snapshots."},
        Qt::CTRL | Qt::Key_Space, [this] { viewer_.playhead().togglePlaying(); },
        [this] { return QString(document_.run().fit ? "" : "Fit networks first."); });
    onlyIn(hasForest, actions_.train);
    onlyIn(findsTree, actions_.search);
    for (QAction* action : {actions_.fit, actions_.continueFit, play})
        onlyIn(studiesNetworks, action);
}

void MainWindow::addViewMenu() {
    QMenu& menu = *menuBar()->addMenu("&View");
    for (const auto& [id, label, page, key] :
         {std::tuple{"pageAction", "&Data", Workspace::DataTab, Qt::Key_1},
          {"pageAction", "&Trees", Workspace::TreesTab, Qt::Key_2},
          {"pageAction", "&Forest", Workspace::ForestTab, Qt::Key_3},
          {"experimentsAction", "Ex&periments", Workspace::ExperimentsTab, Qt::Key_L},
          {"pageAction", "&Tree", Workspace::SmallTreeTab, Qt::Key_2},
          {"pageAction", "&Effects", Workspace::EffectsTab, Qt::Key_2},
          {"pageAction", "&Why this row", Workspace::WhyTab, Qt::Key_Y},
          {"pageAction", "&Judge", Workspace::JudgeTab, Qt::Key_3},
          {"pageAction", "Se&gments", Workspace::SegmentsTab, Qt::Key_4},
          {"predictAction", "Predi&ct", Workspace::PredictTab, Qt::Key_D}})
        onlyIn([own = page](WindowJob job) { return Workspace::belongsTo(own, job); },
               addCommand(
                   menu, {id, label, ""}, Qt::CTRL | key, [this, own = page] { workspace_->goTo(own); },
                   [this, own = page] { return workspace_->obstacleTo(own); }));
    for (const auto& [label, detail, key] : {std::tuple{"&Loss", Workspace::LossTab, Qt::Key_4},
                                             {"Net&work", Workspace::NetworkTab, Qt::Key_N},
                                             {"&Node", Workspace::NodeTab, Qt::Key_5},
                                             {"&Rows", Workspace::RowsTab, Qt::Key_6},
                                             {"&Encoding", Workspace::EncodingTab, Qt::Key_7}}) {
        const auto obstacle = [this, needsFit = detail <= Workspace::NetworkTab] {
            const bool hasNetworks = document_.run().fit || document_.activity() == Activity::Fitting;
            return needsFit && !hasNetworks ? "Fit networks first." : workspace_->obstacleTo(Workspace::TreesTab);
        };
        onlyIn(studiesNetworks, addCommand(
                                    menu, {"detailAction", label, ""}, Qt::CTRL | key,
                                    [this, own = detail] { workspace_->goTo(own); }, obstacle));
    }
    menu.addSeparator();
    addDiagramCommands(menu);
    menu.addSeparator();
    addPaletteMenu(menu);
}

void MainWindow::addDiagramCommands(QMenu& menu) {
    const auto withModel = [this] { return workspace_->obstacleTo(Workspace::PredictTab); };
    const auto onDiagram = [&](const Naming& naming, const QKeySequence& keys,
                               const std::function<void(PairView&)>& command) {
        const auto onEach = [this, command] {
            for (PairView* view : workspace_->showDiagrams())
                command(*view);
        };
        return addCommand(menu, naming, keys, onEach, withModel);
    };
    const auto onTrees = [&](const Naming& naming, const QKeySequence& keys, const std::function<void()>& command) {
        const auto showAndRun = [this, command] {
            workspace_->showPage(Workspace::TreesTab);
            command();
        };
        onlyIn(studiesNetworks, addCommand(menu, naming, keys, showAndRun, withModel));
    };
    const auto stepTree = [this](std::size_t forwards, std::size_t backwards) {
        const std::size_t trees = document_.run().forest->trees.size();
        viewer_.showTree((viewer_.tree() + trees + forwards - backwards) % trees);
    };
    onTrees({"nextTreeAction", "Ne&xt tree", ""}, Qt::CTRL | Qt::Key_PageDown, [stepTree] { stepTree(1, 0); });
    onTrees({"previousTreeAction", "Pre&vious tree", ""}, Qt::CTRL | Qt::Key_PageUp, [stepTree] { stepTree(0, 1); });
    onTrees({"nextErrorAction", "Next err&or", "The most damaging first."}, Qt::Key_F3, [this] {
        viewer_.selectNextError();
        workspace_->showDiagrams().front()->setFocus();
    });
    onDiagram({"zoomInAction", "Zoom &in", ""}, {}, [](PairView& view) {
        view.zoomBy(1.3);
    })->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    onDiagram({"zoomOutAction", "Zoom o&ut", ""}, QKeySequence::ZoomOut, [](PairView& view) { view.zoomBy(1 / 1.3); });
    onDiagram({"zoomToFitAction", "&Zoom to fit", "Show everything that is open."}, Qt::CTRL | Qt::Key_9,
              &PairView::zoomToFit);
    onDiagram({"expandAction", "Open &all branches", "Show the whole trees."}, Qt::CTRL | Qt::Key_8,
              &PairView::expandAll);
    onDiagram({"resetViewAction", "Fir&st view", "Open as much as can be read."}, Qt::CTRL | Qt::Key_0,
              &PairView::resetView);
}

void MainWindow::addPaletteMenu(QMenu& menu) {
    QAction* dark = menu.addAction("Dar&k palette");
    dark->setObjectName("darkAction");
    dark->setCheckable(true);
    dark->setChecked(QSettings().value("dark", palette().window().color().lightness() < 128).toBool());
    const auto apply = [](bool on) { applyPalette(on ? Palette::Dark : Palette::Light); };
    apply(dark->isChecked());
    connect(dark, &QAction::toggled, this, [apply](bool on) {
        QSettings().setValue("dark", on);
        apply(on);
    });
}

void MainWindow::addHelpMenu() {
    QMenu& menu = *menuBar()->addMenu("&Help");
    addCommand(menu, {"manualAction", "&Manual", ""}, Qt::Key_F1, [this] { showManual(this); });
    addCommand(menu, {"aboutAction", "&About indt", ""}, {}, [this] {
        QMessageBox::about(this, "About indt",
                           "indt " INDT_VERSION "\n\nImplicit Neural Decision Trees are the work of Spinnato, "
                           "Mastropietro and Guidotti, University of Pisa.\n\n"
                           "This program links QCustomPlot, and so comes under the GNU GPL, version 3.");
    });
}

} // namespace indt::ui
