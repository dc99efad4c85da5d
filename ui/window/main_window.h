#pragma once

#include "look/theme.h"
#include "window/workspace.h"

#include <QMainWindow>

namespace indt::ui {

class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// Asks first if that would lose work.
    void openFile(const std::string& path);

    Document& document() { return document_; }
    Viewer& viewer() { return viewer_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// An action that is enabled while `obstacle` has nothing to say, and otherwise gives that as its tooltip.
    QAction* addCommand(QMenu& menu, const Naming& naming, const QKeySequence& keys,
                        const std::function<void()>& command, const std::function<QString()>& obstacle = {});
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addPaletteMenu(QMenu& menu);
    void addHelpMenu();
    void addStatusBar();
    QString obstacleToWriting() const;

    void save(const Delivery& then = {});
    /// Runs `then` at once, or after the user has saved the run or given it up.
    void whenSaved(const Delivery& then);
    /// The same, but only a fit that took long to make is worth the question.
    void whenFitSaved(const Delivery& then);
    void followDocument();

    Document document_;
    Viewer viewer_{document_};
    StepActions actions_{};
    Workspace* workspace_ = nullptr;
    QWidget* start_ = nullptr;
    Notice* failure_ = nullptr;
    bool closing_ = false;
};

} // namespace indt::ui
