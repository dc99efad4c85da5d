#pragma once

#include "state/tree_search.h"
#include "support/fixtures.h"
#include "window/main_window.h"

#include <QMessageBox>

namespace indt::test {

/// Works the real window as a person would. Each action waits for the jobs that it starts.
class Driver {
public:
    Driver();

    static bool isShown(const QObject& object);
    /// The last of that name that is shown, or else the first.
    template <class Widget = QWidget>
    Widget& get(const char* id) const {
        const QList<Widget*> found = window.findChildren<Widget*>(id);
        if (found.isEmpty())
            qFatal("The window has no %s.", id);
        const auto shown = std::find_if(found.rbegin(), found.rend(), [](const QObject* own) { return isShown(*own); });
        return shown != found.rend() ? **shown : *found.front();
    }

    ui::Document& document() { return window.document(); }
    ui::Viewer& viewer() { return window.viewer(); }
    ui::TreeSearch& search() { return document().search(); }
    ui::PairView& diagram() const { return get<ui::PairView>("diagram"); }
    QString textOf(const char* id) const { return get<QLabel>(id).text(); }

    void settle();
    /// These two do not wait.
    void press(const char* id) const;
    void pressTab(const QString& title) const;
    void click(const char* id);
    void trigger(const char* id);
    void choose(const char* id, const QString& text);
    void enter(const char* id, const QString& text);
    /// Into the field of a row form that has this label.
    void typeInto(const char* id, const QString& label, const QString& text);
    void showTab(const QString& title);
    /// These answer the dialog that is open, and return false if there is none.
    bool pickFile(const std::string& path);
    bool answer(QMessageBox::StandardButton button);

    void open(const std::string& path);
    /// Trains, fits, and skips the replay.
    void trainAndFit();
    /// Takes the dialog's first choices for the rest.
    void exportAs(Format format, const std::string& path);
    /// As SVG, by the link that has this name.
    void saveFigure(const char* id, double centimetres, const std::string& path);
    void clickNode(NodeIndex index, std::size_t pane = 0, const char* diagram = "diagram");
    /// In the job of that name, and for only a moment.
    void findTreeBriefly(const char* leaves);

    ui::MainWindow window;
};

} // namespace indt::test
