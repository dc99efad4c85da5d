#include "ui/driver.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QTest>

namespace indt::test {
namespace {

template <class Dialog>
Dialog* openDialog(const QWidget& window) {
    for (Dialog* dialog : window.findChildren<Dialog*>())
        if (dialog->isVisible())
            return dialog;
    return nullptr;
}

} // namespace

Driver::Driver() {
    window.resize(1280, 800);
    window.show();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("The window did not appear.");
}

bool Driver::isShown(const QObject& object) {
    const auto* action = qobject_cast<const QAction*>(&object);
    return action != nullptr ? action->isVisible()
                             : object.isWidgetType() && static_cast<const QWidget&>(object).isVisible();
}

void Driver::settle() {
    QCoreApplication::processEvents();
    auto& tree = get<ui::SmallTreePage>("smallTreePage");
    const auto quiet = [&] {
        return document().activity() == ui::Activity::Idle && !document().isWriting() && !viewer().busy() &&
               !tree.peers().busy() && !tree.editor().busy() && !search().isComparingSizes() &&
               !get<ui::Judge>("judge").busy() && !get<ui::ExplainedRun>("explainedRun").busy() &&
               !get<ui::PredictPage>("predictPage").predictor().busy();
    };
    if (!QTest::qWaitFor(quiet, 300'000))
        qFatal("A job did not end.");
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Driver::press(const char* id) const {
    auto& button = get<QAbstractButton>(id);
    if (!button.isVisible() || !button.isEnabled())
        QTest::qFail(qPrintable(QString(id) + " cannot be clicked"), __FILE__, __LINE__);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

void Driver::click(const char* id) {
    press(id);
    settle();
}

void Driver::trigger(const char* id) {
    get<QAction>(id).trigger();
    settle();
}

void Driver::choose(const char* id, const QString& text) {
    auto& combo = get<QComboBox>(id);
    const int index = combo.findText(text, Qt::MatchStartsWith);
    if (index < 0)
        qFatal("%s does not offer %s.", id, qPrintable(text));
    for (int presses = 0; combo.currentIndex() != index && presses < 100; ++presses) {
        QTest::keyClick(&combo, index > combo.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
        settle();
    }
}

void Driver::enter(const char* id, const QString& text) {
    QWidget& editor = get(id);
    QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&editor, text);
    QTest::keyClick(&editor, Qt::Key_Return);
    settle();
}

void Driver::pressTab(const QString& title) const {
    for (QTabBar* bar : window.findChildren<QTabBar*>())
        for (int tab = 0; tab < bar->count(); ++tab)
            if (bar->tabText(tab) == title && bar->isTabVisible(tab))
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
}

void Driver::typeInto(const char* id, const QString& label, const QString& text) {
    for (QLineEdit* edit : window.findChildren<QLineEdit*>(id))
        if (edit->accessibleName() == label) {
            edit->selectAll();
            QTest::keyClicks(edit, text);
            QTest::keyClick(edit, Qt::Key_Return);
        }
    settle();
}

void Driver::showTab(const QString& title) {
    pressTab(title);
    settle();
}

bool Driver::pickFile(const std::string& path) {
    auto* dialog = openDialog<QFileDialog>(window);
    if (dialog == nullptr)
        return false;
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
    static_cast<QDialog*>(dialog)->accept();
    settle();
    return true;
}

bool Driver::answer(QMessageBox::StandardButton button) {
    auto* question = openDialog<QMessageBox>(window);
    if (question != nullptr)
        question->button(button)->click();
    settle();
    return question != nullptr;
}

void Driver::open(const std::string& path) {
    window.openFile(path);
    answer(QMessageBox::Discard);
}

void Driver::trainAndFit() {
    click("train");
    click("fit");
    trigger("stopAction");
}

void Driver::exportAs(Format format, const std::string& path) {
    trigger("exportAction");
    choose("format", infoOf(format).description);
    click("chooseFile");
    pickFile(path);
}

void Driver::saveFigure(const char* id, double centimetres, const std::string& path) {
    click(id);
    choose("format", "SVG");
    get<QDoubleSpinBox>("figureWidth").setValue(centimetres);
    click("chooseFile");
    pickFile(path);
}

void Driver::clickNode(NodeIndex index, std::size_t pane, const char* diagram) {
    auto& view = get<ui::PairView>(diagram);
    const QPointF centre = view.scene()->layout().find(index)->box.center();
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.panes()[pane].toDevice.map(centre).toPoint());
    settle();
}

void Driver::findTreeBriefly(const char* leaves) {
    document().set("max-leaves", leaves);
    document().set("effort", "0.01");
    document().set("taught-rows", "50");
    click("findTree");
    click("search");
}

} // namespace indt::test
