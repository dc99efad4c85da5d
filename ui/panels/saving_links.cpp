#include "panels/saving_links.h"

#include "base/output_file.h"
#include "formats/table_text.h"
#include "look/file_dialogs.h"

#include <QDialog>
#include <QFormLayout>
#include <QSettings>

namespace indt::ui {
namespace {

void askForFigure(QWidget* parent, const std::function<void(Format, double centimetres)>& then) {
    static constexpr std::array offered{Format::Pdf, Format::Svg, Format::Png};
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle("Save a figure");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QComboBox* format = makeCombo({"format", "Format", "What to write."}, {"PDF", "SVG", "PNG, at 300 dots per inch"});
    QDoubleSpinBox* width = makeWidthSpin();
    width->setValue(QSettings().value("figureWidth", usualFigureWidth).toDouble());
    QDialogButtonBox* buttons = makeFileButtons(dialog, "Save…");
    auto* form = new QFormLayout(dialog);
    form->addRow("&Format", format);
    form->addRow("&Width", width);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        QSettings().setValue("figureWidth", width->value());
        dialog->accept();
        then(offered[format->currentIndex()], width->value());
    });
    dialog->open();
}

void writeBytes(Document& document, const QString& path, const std::string& bytes) {
    document.write(path, [bytes](const std::string& file) { writeFile(file, bytes); });
}

using FigureMaker = std::function<std::string(Format, double centimetres)>;

/// `capture` gives the figure as it is at the click.
QPushButton* linkToFigure(const char* id, const QString& name, Document& document,
                          const std::function<FigureMaker()>& capture) {
    QPushButton* link =
        makeButton({id, "Save the figure…", "Save this plot for a paper, at a width that you choose."}, Emphasis::Link);
    QObject::connect(link, &QPushButton::clicked, link, [link, name, capture, &document] {
        askForFigure(link->window(), [link, name, figure = capture(), &document](Format format, double width) {
            askToSave(link->window(), "Save the figure", name, {infoOf(format).extension},
                      [=, &document](const QString& path, std::size_t) {
                          writeBytes(document, path, figure(format, width));
                      });
        });
    });
    return link;
}

} // namespace

QDoubleSpinBox* makeWidthSpin() {
    auto* spin = named(new QDoubleSpinBox,
                       {"figureWidth", "Width", "The figure's width in print. A column of a paper has about 8.5 cm."});
    spin->setRange(leastFigureWidth, mostFigureWidth);
    spin->setDecimals(1);
    spin->setSuffix(" cm");
    spin->setValue(usualFigureWidth);
    return spin;
}

QPushButton* makeFigureLink(const char* id, const QString& name, const ChartView& view, Document& document) {
    return linkToFigure(id, name, document, [&view]() -> FigureMaker {
        return [chart = view.chart()](Format format, double width) { return ChartView::figure(chart, format, width); };
    });
}

QPushButton* makeFigureLink(const char* id, const QString& name, const PlotView& view, Document& document) {
    QPushButton* link = linkToFigure(id, name, document, [&view]() -> FigureMaker {
        return [plot = view.plot()](Format format, double width) { return figureOf(*plot, format, width); };
    });
    link->setEnabled(false);
    QObject::connect(&view, &PlotView::plotChanged, link, [link, &view] { link->setEnabled(view.plot() != nullptr); });
    return link;
}

QPushButton* makeTableLink(const char* id, const QString& name, const std::function<TextTable(Deviations)>& table,
                           Document& document) {
    static constexpr std::array offered{TableFormat::Csv, TableFormat::Markdown, TableFormat::Latex};
    QPushButton* link =
        makeButton({id, "Save the table…", "Save this table as CSV, Markdown or LaTeX."}, Emphasis::Link);
    QObject::connect(link, &QPushButton::clicked, link, [link, name, table, &document] {
        std::vector<std::string> texts; // as it is now, whatever a running job adds meanwhile
        for (const TableFormat format : offered)
            texts.push_back(tabulate(table(deviationsFor(format)), format));
        askToSave(
            link->window(), "Save the table", name, {"csv", "md", "tex"},
            [texts, &document](const QString& path, std::size_t chosen) { writeBytes(document, path, texts[chosen]); });
    });
    return link;
}

} // namespace indt::ui
