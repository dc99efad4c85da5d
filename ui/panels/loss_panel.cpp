#include "panels/detail_panels.h"

#include "base/text.h"
#include "panels/saving_links.h"
#include "plots/loss_charts.h"

namespace indt::ui {
namespace {

QString valuesAt(const LossPoint& point) {
    std::string text = "Epoch " + countText(point.epoch) + ": loss " + roundedText(point.total(), 3);
    for (const Head head : heads)
        text += std::string(", ") + headNames[head] + " " + roundedText(point.loss[head], 3);
    return shown(text + ", " + exactShareText(point) + " of nodes exact");
}

class LossPanel : public QWidget {
public:
    LossPanel(Document& document, Viewer& viewer)
        : document_(document), viewer_(viewer), save_(makeFigureLink("savePlot", "loss", *plot_, document)) {
        readOut_->setObjectName("readOut");
        readOut_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QHBoxLayout* footer = inRow({readOut_, save_});
        footer->setStretch(0, 1);
        footer->setContentsMargins(6, 0, 6, 0);
        QVBoxLayout* column = inColumn({plot_, holding(footer)});
        column->setSpacing(0);
        column->setStretch(0, 1);
        setLayout(column);

        connect(&viewer.playhead(), &Playhead::moved, this, &LossPanel::followPlayhead);
        connect(&viewer, &Viewer::choiceChanged, this, &LossPanel::plot);
        connect(&document, &Document::notebookChanged, this, &LossPanel::plot);
        for (const auto signal : {&Document::activityChanged, &Document::runChanged})
            connect(&document, signal, this, &LossPanel::showHint);
        connect(plot_, &ChartView::clickedAt, &viewer.playhead(), &Playhead::goToEpoch);
        connect(plot_, &ChartView::pointedAt, this, [this](double epoch) {
            if (curves_ && !curves_->forest.empty())
                readOut_->setText(valuesAt(pointNear(curves_->forest, epoch).mean));
        });
    }

private:
    bool replaying() const { return viewer_.playhead().playback() == Playback::Replay; }

    void plot() {
        constexpr std::size_t mostEarlier = 3;
        const bool same = std::exchange(curves_, document_.curves()) == document_.curves();
        LossChart chart{curves_, viewer_.tree()};
        partial_ = replaying();
        if (partial_)
            chart.lastEpoch = viewer_.playhead().epoch();
        const std::vector<Experiment>& rows = document_.notebook().experiments;
        for (auto row = rows.rbegin(); row != rows.rend() && chart.earlier.size() < mostEarlier; ++row)
            if (row->ticked && (document_.live() || !row->isOf(document_.run())))
                chart.earlier.push_back(*row);
        plot_->setChart(chart, same ? ChartView::Zoom::Keep : ChartView::Zoom::Reset);
    }

    void followPlayhead() {
        if (curves_ != document_.curves() || partial_ || replaying())
            plot();
        const Playhead& playhead = viewer_.playhead();
        plot_->setCursorAt(playhead.frames() > 1 ? std::optional<double>(playhead.epoch()) : std::nullopt);
    }

    void showHint() {
        save_->setEnabled(document_.run().fit != nullptr);
        readOut_->setText("Point to read values, click to go to an epoch, scroll to zoom, double-click to see all.");
    }

    const Document& document_;
    Viewer& viewer_;
    ChartView* plot_ = named(new ChartView(ChartView::Legend::Beside), {"plot", "Loss curves", ""});
    QLabel* readOut_ = makeLabel({}, Role::Hint);
    QPushButton* save_;
    std::shared_ptr<const Curves> curves_;
    bool partial_ = false; ///< a replay has revealed only some epochs
};

} // namespace

QWidget* makeLossPanel(Document& document, Viewer& viewer) {
    return new LossPanel(document, viewer);
}

} // namespace indt::ui
