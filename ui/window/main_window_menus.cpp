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

QAction* MainWindow::addCommand(QMenu& menu, const Naming& naming, const QKeySequence& keys,
                                const std::function<void()>& command, const std::function<QString()>& obstacle) {
    QAction* action = menu.addAction(naming.label);
    action->setObjectName(naming.id);
    action->setShortcut(keys);
    action->setToolTip(plainTip(naming.tip));
    menu.setToolTipsVisible(true);
    connect(action, &QAction::triggered, this, command);
    if (obstacle)
        document_.onAnyChange(action, [action, obstacle, tip = naming.tip] {
            const QString reason = obstacle();
            action->setEnabled(reason.isEmpty());
            action->setToolTip(plainTip(reason.isEmpty() ? tip : reason));
        });
    return action;
}

QString MainWindow::obstacleToWriting() const {
    if (document_.activity() == Activity::Searching)
        return "Wait for the search, or stop it.";
    if (document_.results().made().empty())
        return "Train a forest first.";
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
    importDialog_ = new ImportDialog(this, document_);
    addCommand(
        menu,
        {"importOptionsAction", "Import it a&gain with options…",
         "Say what the model's file does not: its missing values, classes or inputs."},
        {}, [this] { importDialog_->show(); },
        [this] { return document_.modelPath().empty() ? "Import a model first." : obstacleToTraining(document_); });
    menu.addSeparator();
    addCommand(
        menu, {"saveAction", "&Save the run…", "Save the result on screen, with its data and networks, in one file."},
        QKeySequence::Save, [this] { saveOnScreen(); }, [this] { return obstacleToWriting(); });
    actions_.exportRun = addCommand(
        menu, {"exportAction", "&Export…", "Write trees, weights, the loss history or a picture."},
        Qt::CTRL | Qt::Key_E,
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

void MainWindow::addRunMenu() {
    QMenu& menu = *menuBar()->addMenu("&Run");
    actions_.train = addCommand(
        menu, {"trainAction", "&Train the forest", "Grow a random forest (Ctrl+T)."}, Qt::CTRL | Qt::Key_T,
        [this] { document_.train(); }, [this] { return obstacleToTraining(document_); });
    actions_.fit = addCommand(
        menu, {"fitAction", "&Fit the networks", "Fit networks that store the trees (Ctrl+R)."}, Qt::CTRL | Qt::Key_R,
        [this] {
            workspace_->showCurves();
            document_.fit();
        },
        [this] { return obstacleToFitting(document_); });
    actions_.continueFit = addCommand(
        menu, {"continueAction", "&Continue the fit", "Go on from the present networks."},
        Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] { document_.continueFit(); },
        [this] {
            return document_.canContinue() ? obstacleToFitting(document_)
                                           : "There is no unfinished fit with these settings.";
        });
    addCommand(menu, {"stopAction", "&Stop", "Stop the running job, or skip the replay."}, Qt::Key_Escape, [this] {
        document_.stop();
        if (viewer_.playhead().playback() == Playback::Replay)
            viewer_.playhead().goToEnd();
    });
    addCommand(
        menu, {"playAction", "&Play or pause the timeline", "Play the fit from its snapshots."},
        Qt::CTRL | Qt::Key_Space, [this] { viewer_.playhead().togglePlaying(); },
        [this] { return QString(document_.run().fit ? "" : "Fit networks first."); });
}

void MainWindow::addViewMenu() {
    QMenu& menu = *menuBar()->addMenu("&View");
    const auto withForest = [this] { return QString(document_.run().forest ? "" : "Train a forest first."); };
    int digit = Qt::Key_1;
    for (const auto& [label, page] :
         {std::pair{"&Data", Workspace::DataTab}, {"&Trees", Workspace::TreesTab}, {"&Forest", Workspace::ForestTab}})
        addCommand(menu, {"pageAction", label, ""}, Qt::CTRL | static_cast<Qt::Key>(digit++),
                   [this, shownPage = page] { workspace_->goTo(shownPage); });
    addCommand(
        menu, {"smallTreeAction", "S&mall tree", "Find one small tree for this data."}, Qt::CTRL | Qt::Key_I,
        [this] { workspace_->goTo(Workspace::SmallTreeTab); },
        [this] { return QString(document_.path().isEmpty() ? "Open a data set first." : ""); });
    addCommand(
        menu, {"experimentsAction", "Ex&periments", "Compare fits, and sweep settings."}, Qt::CTRL | Qt::Key_L,
        [this] { workspace_->goTo(Workspace::ExperimentsTab); }, withForest);
    addCommand(
        menu, {"predictAction", "Predi&ct", "Answer new rows, from a file or typed."}, Qt::CTRL | Qt::Key_D,
        [this] { workspace_->goTo(Workspace::PredictTab); },
        [this, withForest] { return document_.results().made().empty() ? withForest() : QString(); });
    for (const auto& [label, detail, key] : {std::tuple{"&Loss", Workspace::LossTab, Qt::Key_4},
                                             {"Net&work", Workspace::NetworkTab, Qt::Key_N},
                                             {"&Node", Workspace::NodeTab, Qt::Key_5},
                                             {"&Rows", Workspace::RowsTab, Qt::Key_6},
                                             {"&Encoding", Workspace::EncodingTab, Qt::Key_7}})
        addCommand(
            menu, {"detailAction", label, ""}, Qt::CTRL | key,
            [this, shownDetail = detail] { workspace_->goTo(shownDetail); }, withForest);
    menu.addSeparator();

    const auto onDiagram = [&](const Naming& naming, const QKeySequence& keys,
                               const std::function<void(PairView&)>& command) {
        const auto onEach = [this, command] {
            for (PairView* view : workspace_->showDiagrams())
                command(*view);
        };
        return addCommand(menu, naming, keys, onEach,
                          [this, withForest] { return document_.results().made().empty() ? withForest() : QString(); });
    };
    const auto onTrees = [&](const Naming& naming, const QKeySequence& keys, const std::function<void()>& command) {
        const auto showAndRun = [this, command] {
            workspace_->showTrees();
            command();
        };
        addCommand(menu, naming, keys, showAndRun, withForest);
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
    menu.addSeparator();
    addPaletteMenu(menu);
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
