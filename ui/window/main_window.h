#pragma once

#include "look/theme.h"
#include "window/workspace.h"

#include <QDialog>
#include <QMainWindow>

namespace indt::ui {

class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// Asks first if that would lose work.
    void openFile(const std::string& path);

    Document& document() { return document_; }
    JobChoice& jobChoice() { return choice_; }
    Viewer& viewer() { return viewer_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// An action that is enabled while `obstacle` has nothing to say, and otherwise gives that as its tooltip.
    QAction* addCommand(QMenu& menu, const Naming& naming, const QKeySequence& keys,
                        const std::function<void()>& command, const std::function<QString()>& obstacle = {});
    /// Shows the action only in the jobs for which `applies` holds.
    QAction* onlyIn(const std::function<bool(WindowJob)>& applies, QAction* action);
    void addFileMenu();
    void addEditMenu();
    void addJobMenu();
    void addRunMenu();
    void addViewMenu();
    void addDiagramCommands(QMenu& menu);
    void addPaletteMenu(QMenu& menu);
    void addHelpMenu();
    void addStatusBar();
    QString obstacleToWriting() const;

    void save(ResultKind kind, const Delivery& then);
    /// Saves the result on screen, and warns of any other that is not saved.
    void saveOnScreen();
    /// Runs `then` at once, or after the user has saved these results or given them up.
    void whenSaved(const ResultKinds& kinds, const Delivery& then);
    void whenAllSaved(const Delivery& then) { whenSaved(document_.results().made(), then); }
    void saveEach(ResultKinds kinds, const Delivery& then);
    void addUnsavedNotice();
    void askForDataOf(const std::string& model);
    void followDocument();

    Document document_;
    JobChoice choice_;
    Viewer viewer_{document_};
    Lesson lesson_{document_, viewer_};
    StepActions actions_{};
    Workspace* workspace_ = nullptr;
    QWidget* jobSwitch_ = nullptr;
    QWidget* start_ = nullptr;
    QDialog* importDialog_ = nullptr;
    Notice* failure_ = nullptr;
    Notice* unsaved_ = nullptr;
    bool closing_ = false;
};

} // namespace indt::ui
