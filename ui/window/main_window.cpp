#include "window/main_window.h"

#include "look/file_dialogs.h"
#include "window/job_switch.h"
#include "window/start_page.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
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
    addEditMenu();
    addJobMenu();
    addRunMenu();
    addViewMenu();
    addHelpMenu();

    QPushButton* dismiss = makeButton({"dismiss", "Dismiss", "Hide this message."});
    failure_ = new Notice("failure", Role::Failure, dismiss);
    QPushButton* dismissRemark = makeButton({"dismissRemark", "Dismiss", "Hide this message."});
    auto* remark = new Notice("fileRemark", Role::Warning, dismissRemark);
    auto* start = new StartPage(choice_);
    start_ = start;
    jobSwitch_ = makeJobSwitch(choice_);
    workspace_ = new Workspace(document_, choice_, viewer_, lesson_, actions_);
    addUnsavedNotice();
    QVBoxLayout* column = inColumn({failure_, remark, unsaved_, start_, jobSwitch_, workspace_});
    column->setSpacing(4);
    column->setStretchFactor(start_, 1);
    column->setStretchFactor(workspace_, 1);
    setCentralWidget(holding(column));
    addStatusBar();

    connect(start, &StartPage::openRequested, actions_.open, &QAction::trigger);
    connect(start, &StartPage::fileChosen, this, [this](const QString& path) { openFile(path.toStdString()); });
    connect(dismiss, &QPushButton::clicked, failure_, &QWidget::hide);
    connect(&document_, &Document::failed, failure_, &Notice::setText);
    connect(&document_, &Document::jobStarted, failure_, &QWidget::hide);
    connect(dismissRemark, &QPushButton::clicked, remark, &QWidget::hide);
    connect(&document_, &Document::remarked, remark, &Notice::setText);
    connect(&document_, &Document::jobStarted, remark, &QWidget::hide);
    connect(&document_, &Document::opened, this, [this] { rememberFile(document_.path()); });
    connect(&document_, &Document::dataWanted, this, [this, remark](const std::string& model) {
        remark->setText(QFileInfo(QString::fromStdString(model)).fileName() +
                        " is a model. Open the data that it was trained on.");
        if (choice_.is(WindowJob::FindTree))
            choice_.choose(WindowJob::ExplainModel);
        askForDataOf(model);
    });
    connect(&document_, &Document::resultsChanged, this, &MainWindow::followDocument);
    connect(&document_, &Document::aboutToLose, this,
            [this](ResultKind kind, const Delivery& proceed) { whenSaved({kind}, proceed); });

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*before*/, QWidget* now) {
        if (now != nullptr && now->window() == this)
            now->installEventFilter(this);
    });

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(sizeOnScreen(*this, (screen()->availableSize() * 0.8).expandedTo({1280, 800})));
    document_.close(); // every panel now shows the empty document
}

MainWindow::~MainWindow() {
    delete takeCentralWidget(); // the panels refer to members that would otherwise go first
    delete importDialog_;
}

void MainWindow::addStatusBar() {
    QLabel* phase = makeLabel();
    auto* progress = named(new QProgressBar, {"progress", "Progress", ""});
    progress->setFixedSize(200, fontMetrics().height());
    progress->setTextVisible(false);
    QPushButton* stop =
        makeButton({"stop", "Stop", "Stop the running work (Esc). A stopped fit or search keeps what it has."});
    QWidget* job = holding(inRow({nullptr, phase, progress, stop}));
    QSizePolicy steady = job->sizePolicy();
    steady.setRetainSizeWhenHidden(true);
    job->setSizePolicy(steady);
    statusBar()->addPermanentWidget(job);
    job->hide();

    connect(stop, &QPushButton::clicked, &document_, &Document::stop);
    connect(&document_, &Document::activityChanged, job,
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
    jobSwitch_->setVisible(!empty);
    (empty ? workspace_ : start_)->hide();
    (empty ? start_ : workspace_)->show();
    setWindowTitle(empty ? "indt[*]" : QFileInfo(document_.path()).fileName() + "[*] – indt");
    setWindowModified(!document_.results().unsaved().empty());
}

void MainWindow::openFile(const std::string& path) {
    whenAllSaved([this, path] { document_.open(path); });
}

void MainWindow::askForDataOf(const std::string& model) {
    const QString name = QFileInfo(QString::fromStdString(model)).fileName();
    askToOpen(this, "Open the data that " + name + " was trained on", {dataFilter}, [this, model](const QString& path) {
        document_.open(path.toStdString(), [this, model] { document_.importForest(model); });
    });
}

void MainWindow::addUnsavedNotice() {
    QPushButton* saveRest = makeButton({"saveRest", "Save…", "Save each to a file of its own."});
    unsaved_ = new Notice("unsavedNotice", Role::Warning, saveRest);
    connect(saveRest, &QPushButton::clicked, this, [this] { saveEach(document_.results().unsaved(), [] {}); });
    connect(&document_, &Document::resultsChanged, unsaved_, &QWidget::hide);
}

void MainWindow::save(ResultKind kind, const Delivery& then) {
    const QString suffix = kind == ResultKind::Forest ? "" : "-" + nameOf(kind).replace(' ', '-');
    askToSaveRun(this, "Save " + namesOf({kind}) + ", with its data",
                 QFileInfo(document_.path()).completeBaseName() + suffix, [this, kind, then](const QString& path) {
                     if (document_.results()[kind].run.forest) // another file may have been opened meanwhile
                         document_.save(kind, path, [path, then] {
                             rememberFile(path);
                             then();
                         });
                 });
}

void MainWindow::saveOnScreen() {
    const ResultKind kind = workspace_->resultOnScreen();
    save(kind, [this, kind] {
        ResultKinds others = document_.results().unsaved();
        std::erase(others, kind);
        if (!others.empty())
            unsaved_->setText("That file holds " + namesOf({kind}) + " alone. Not saved yet: " + namesOf(others) + ".");
    });
}

void MainWindow::saveEach(ResultKinds kinds, const Delivery& then) {
    if (kinds.empty()) {
        then();
        return;
    }
    const ResultKind first = kinds.front();
    kinds.erase(kinds.begin());
    save(first, [this, kinds, then] { saveEach(kinds, then); });
}

void MainWindow::whenSaved(const ResultKinds& kinds, const Delivery& then) {
    ResultKinds unsaved = kinds;
    std::erase_if(unsaved, [this](ResultKind kind) { return document_.results()[kind].saved; });
    if (unsaved.empty()) {
        then();
        return;
    }
    if (findChild<QMessageBox*>("unsaved") != nullptr)
        return;
    const bool fitted = std::ranges::any_of(
        unsaved, [this](ResultKind kind) { return !document_.results()[kind].notebook.experiments.empty(); });
    auto* question = new QMessageBox(QMessageBox::Question, "Unsaved work",
                                     "Save " + namesOf(unsaved) + " first? What is not saved will be lost" +
                                         (fitted ? ", fitted networks included." : "."),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setObjectName("unsaved");
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::finished, this, [this, question, unsaved, then](int answer) {
        question->setObjectName({});
        if (answer == QMessageBox::Save) {
            document_.stop(); // a running job then hands over what it has
            saveEach(unsaved, [this, unsaved, then] { whenSaved(unsaved, then); });
        } else if (answer == QMessageBox::Discard) {
            then();
        }
    });
    question->open();
}

/// A field for text or a number would take these keys for editing commands that few know.
bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const auto* keys = static_cast<QKeyEvent*>(event);
    return keys->modifiers() == Qt::ControlModifier && (keys->key() == Qt::Key_E || keys->key() == Qt::Key_D);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue("geometry", saveGeometry());
    if (workspace_->isVisible())
        workspace_->saveLayout();
    if (closing_ || document_.results().unsaved().empty()) {
        document_.stop();
        return;
    }
    event->ignore();
    whenAllSaved([this] {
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
