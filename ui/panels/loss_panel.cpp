#include "panels/detail_panels.h"

#include "base/output_file.h"
#include "diagram/picture.h"
#include "look/file_dialogs.h"
#include "look/widgets.h"
#include "plots/loss_plot.h"

namespace indt::ui {

QWidget* makeLossPanel(Document& document, Viewer& viewer) {
    auto* plot = new LossPlot(document, viewer);
    QLabel* readOut = makeLabel({}, Role::Hint);
    readOut->setObjectName("readOut");
    readOut->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* save = makeButton({"savePlot", "Save…", "Save the curves as a picture or as CSV."}, Emphasis::Link);
    QHBoxLayout* footer = inRow({readOut, save});
    footer->setStretch(0, 1);
    footer->setContentsMargins(6, 0, 6, 0);
    QVBoxLayout* column = inColumn({plot, holding(footer)});
    column->setSpacing(0);
    column->setStretch(0, 1);
    QWidget* panel = holding(column);

    QObject::connect(plot, &LossPlot::readOut, readOut, &QLabel::setText);
    const auto refresh = [=, &document] {
        save->setEnabled(document.run().fit != nullptr);
        readOut->setText(document.run().fit || document.activity() == Activity::Fitting
                             ? "Point to read values, click to go to an epoch, scroll to zoom, double-click to see all."
                             : "The loss curves appear here once networks are fitted.");
    };
    for (const auto signal : {&Document::activityChanged, &Document::runChanged})
        QObject::connect(&document, signal, panel, refresh);
    QObject::connect(save, &QPushButton::clicked, panel, [=, &document] {
        askToSave(panel, "Save the curves", "loss", {Format::Png, Format::Svg, Format::Pdf, Format::History},
                  [=, &document](const QString& path, Format format) {
                      if (format == Format::History) {
                          document.write(path, [run = document.run()](const std::string& file) {
                              exportToFile(run, {Format::History}, file);
                          });
                          return;
                      }
                      const std::string bytes = plot->picture(format); // a widget is painted on the GUI thread
                      document.write(path, [bytes](const std::string& file) { writeFile(file, bytes); });
                  });
    });
    return panel;
}

} // namespace indt::ui
