#include "panels/overlay_panel.h"

#include "base/text.h"

namespace indt::ui {

OverlayPanel::OverlayPanel(Document& document)
    : document_(document), save_(makeFigureLink("saveOverlay", "fits", *plot_, document)) {
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* controls = inRow({loss_, logarithmic_, hint_, save_});
    controls->setStretchFactor(hint_, 1);
    controls->setSpacing(12);
    QVBoxLayout* column = inColumn({holding(controls), plot_});
    column->setContentsMargins(6, 5, 6, 4);
    column->setStretchFactor(plot_, 1);
    setLayout(column);

    for (const auto signal : {&Document::notebookChanged, &Document::liveChanged})
        connect(&document, signal, this, &OverlayPanel::plot);
    connect(loss_, &QComboBox::currentIndexChanged, this, &OverlayPanel::plot);
    connect(logarithmic_, &QCheckBox::toggled, this, &OverlayPanel::plot);
    connect(plot_, &ChartView::pointedAt, this, &OverlayPanel::showValuesAt);
}

void OverlayPanel::plot() {
    const std::vector<Experiment>& all = document_.notebook().experiments;
    std::vector<Experiment> ticked;
    std::ranges::copy_if(all, std::back_inserter(ticked), &Experiment::ticked);
    const std::vector<std::string> labels = labelsOf(ticked);
    const int loss = loss_->currentIndex();
    chart_ = {.head = loss > 0 ? std::optional(heads[loss - 1]) : std::nullopt,
              .epochs = logarithmic_->isChecked() ? Chart::Scale::Logarithmic : Chart::Scale::Linear};
    for (std::size_t at = 0; at < ticked.size(); ++at)
        chart_.lines.push_back(
            {shown(labels[at]), ticked[at].number, ticked[at].curve, ticked[at].fit->history.rollbacks});
    if (const auto& live = document_.live())
        chart_.lines.push_back({"The running fit",
                                document_.notebook().nextNumber(),
                                {live->curves, &live->curves->forest},
                                live->curves->history->rollbacks});
    plot_->setChart(chart_);
    save_->setEnabled(!chart_.lines.empty());
    hint_->setText(all.empty()            ? "Every fit becomes a row above, and its curves appear here."
                   : chart_.lines.empty() ? "Tick a fit to see its curves."
                                          : "Point to read values, scroll to zoom, double-click to see all.");
}

void OverlayPanel::showValuesAt(double epoch) {
    constexpr std::size_t mostListed = 20;
    QString markup = "<table cellspacing=0 cellpadding=2><tr><td></td><td></td><td><i>epoch</i></td>"
                     "<td align=right><i>loss</i></td><td align=right><i>exact</i></td></tr>";
    for (const OverlayChart::Line& line : std::span(chart_.lines).first(std::min(chart_.lines.size(), mostListed))) {
        if (line.curve->empty())
            continue;
        const ForestPoint& point = pointNear(*line.curve, epoch);
        const QPen pen = experimentPen(line.number, theme());
        const char* sample = std::array{"━━", "– –", "···", "–·–"}[pen.style() - Qt::SolidLine];
        markup += "<tr><td style='white-space:pre; color:" + pen.color().name() + "'>" + sample +
                  "</td><td style='white-space:pre'>" + line.label.toHtmlEscaped() + "</td>";
        for (const std::string& cell :
             {countText(point.mean.epoch), roundedText(chart_.lossAt(point), 3), exactShareText(point.mean)})
            markup +=
                "<td align=right style='padding-left:8px; white-space:pre'>" + shown(cell).toHtmlEscaped() + "</td>";
        markup += "</tr>";
    }
    if (!chart_.lines.empty())
        QToolTip::showText(QCursor::pos(), markup + "</table>", plot_);
}

} // namespace indt::ui
