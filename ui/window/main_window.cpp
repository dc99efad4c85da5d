#include "window/main_window.h"

#include "look/file_dialogs.h"
#include "window/start_page.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QSettings>
#include <QStatusBar>

namespace indt::ui {
namespace {

/// Not by `toLocalFile`, which loses bytes that are not UTF-8.
std::string droppedFile(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    if (urls.size() != 1 || !urls.front().isLocalFile())
        return {};
    return QByteArray::fromPercentEncoding(urls.front().path(QUrl::FullyEncoded).toLatin1()).toStdString();
}

} // namespace

MainWindow::MainWindow() {
    setWindowIcon(QIcon(":/icons/indt.svg"));
    setAcceptDrops(true);
    addFileMenu();
    addRunMenu();
    addViewMenu();
    addHelpMenu();

    QPushButton* dismiss = makeButton({"dismiss", "Dismiss", "Hide this message."});
    failure_ = new Notice("failure", Role::Failure, dismiss);
    auto* start = new StartPage;
    start_ = start;
    workspace_ = new Workspace(document_, viewer_, actions_);
    QVBoxLayout* column = inColumn({failure_, start_, workspace_});
    column->setStretch(1, 1);
    column->setStretch(2, 1);
    setCentralWidget(holding(column));
    addStatusBar();

    connect(start, &StartPage::openRequested, actions_.open, &QAction::trigger);
    connect(start, &StartPage::fileChosen, this, [this](const QString& path) { openFile(path.toStdString()); });
    connect(dismiss, &QPushButton::clicked, failure_, &QWidget::hide);
    connect(&document_, &Document::failed, failure_, &Notice::setText);
    connect(&document_, &Document::jobStarted, failure_, &QWidget::hide);
    connect(&document_, &Document::opened, this, [this] { rememberFile(document_.path()); });
    connect(&document_, &Document::stateChanged, this, &MainWindow::followDocument);

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1280, 800);
    document_.close(); // every panel now shows the empty document
}

MainWindow::~MainWindow() {
    delete takeCentralWidget(); // the panels refer to members that would otherwise go first
}

void MainWindow::addStatusBar() {
    QLabel* phase = makeLabel();
    auto* progress = named(new QProgressBar, {"progress", "Progress", ""});
    progress->setFixedSize(200, fontMetrics().height());
    progress->setTextVisible(false);
    QPushButton* stop = makeButton({"stop", "Stop", "Stop the running job (Esc). A stopped fit keeps what it has."});
    QWidget* job = holding(inRow({nullptr, phase, progress, stop}));
    QSizePolicy steady = job->sizePolicy();
    steady.setRetainSizeWhenHidden(true);
    job->setSizePolicy(steady);
    statusBar()->addPermanentWidget(job);

    connect(stop, &QPushButton::clicked, &document_, &Document::stop);
    connect(&document_, &Document::stateChanged, job,
            [this, job] { job->setVisible(document_.activity() != Activity::Idle); });
    connect(&document_, &Document::progressed, job, [phase, progress](const QString& name, double fraction) {
        phase->setText(name);
        progress->setValue(static_cast<int>(100 * fraction));
    });
    connect(&document_, &Document::written, this,
            [this](const QString& path) { statusBar()->showMessage("Wrote " + path, 8'000); });
}

void MainWindow::followDocument() {
    const bool empty = document_.path().isEmpty();
    (empty ? workspace_ : start_)->hide();
    (empty ? start_ : workspace_)->show();
    setWindowTitle(empty ? "indt[*]" : QFileInfo(document_.path()).fileName() + "[*] – indt");
    setWindowModified(document_.hasUnsavedWork());
}

void MainWindow::openFile(const std::string& path) {
    whenSaved([this, path] { document_.open(path); });
}

void MainWindow::save(const Delivery& then) {
    askToSaveRun(this, QFileInfo(document_.path()).completeBaseName(), [this, then](const QString& path) {
        document_.save(path, [path, then] {
            rememberFile(path);
            if (then)
                then();
        });
    });
}

void MainWindow::whenSaved(const Delivery& then) {
    if (!document_.hasUnsavedWork()) {
        then();
        return;
    }
    if (findChild<QMessageBox*>("unsaved") != nullptr)
        return;
    if (document_.results().saved && document_.hasSource())
        document_.returnToSource(); // that is the run to ask about
    auto* question = new QMessageBox(QMessageBox::Question, "Unsaved run",
                                     "Save the run first? Otherwise its forest and networks are lost.",
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setObjectName("unsaved");
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::finished, this, [this, question, then](int answer) {
        question->setObjectName({});
        if (answer == QMessageBox::Save) {
            document_.stop(); // a running fit then hands over what it has
            save([this, then] { whenSaved(then); });
        } else if (answer == QMessageBox::Discard) {
            then();
        }
    });
    question->open();
}

void MainWindow::whenFitSaved(const Delivery& then) {
    constexpr double worthAskingSeconds = 5;
    if (document_.run().fit && document_.run().fit->seconds > worthAskingSeconds)
        whenSaved(then);
    else
        then();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue("geometry", saveGeometry());
    if (workspace_->isVisible())
        workspace_->saveLayout();
    if (closing_ || !document_.hasUnsavedWork()) {
        document_.stop();
        return;
    }
    event->ignore();
    whenSaved([this] {
        closing_ = true;
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    openFile(droppedFile(*event->mimeData()));
}

} // namespace indt::ui
