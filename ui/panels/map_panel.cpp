#include "panels/detail_panels.h"

#include "look/widgets.h"
#include "plots/map_view.h"

#include <QEvent>
#include <QFormLayout>
#include <QSlider>

namespace indt::ui {
namespace {

class MapPanel : public QWidget {
public:
    explicit MapPanel(Viewer& viewer) : viewer_(viewer) {
        walk_->setRange(0, walkSteps);
        walk_->setValue(walkSteps);
        other_->setSpecialValueText("None");
        auto* form = new QFormLayout;
        form->setContentsMargins(0, 0, 0, 0);
        form->addRow("Colour by", colour_);
        form->addRow("Beside it, tree", other_);
        form->addRow("Walk to it", walk_);
        QScrollArea* controls = scrolling(holding(inColumn({holding(form), legend_, nullptr})));
        controls->setFixedWidth(fontMetrics().averageCharWidth() * 33);
        controls->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setLayout(inRow({map_, controls}));
        layout()->setContentsMargins(4, 4, 6, 4);

        connect(&viewer, &Viewer::overviewChanged, this, &MapPanel::showMap);
        connect(&viewer, &Viewer::choiceChanged, this, &MapPanel::showChoice);
        connect(colour_, &QComboBox::currentIndexChanged, this, &MapPanel::showMap);
        connect(other_, &QSpinBox::valueChanged, this, &MapPanel::walk);
        connect(walk_, &QSlider::valueChanged, this, &MapPanel::walk);
        connect(map_, &MapView::treeClicked, &viewer, &Viewer::showTree);
        connect(map_, &MapView::treeShiftClicked, this,
                [this](std::size_t tree) { other_->setValue(static_cast<int>(tree) + 1); });
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            showMap();
    }

private:
    static constexpr int walkSteps = 50;

    double share() const { return static_cast<double>(walk_->value()) / walkSteps; }

    void showMap() {
        map_->setOverview(viewer_.overview(), static_cast<MapColour>(colour_->currentIndex()));
        legend_->setItems(map_->legend());
        const QSignalBlocker quiet(other_);
        other_->setMaximum(viewer_.overview() ? static_cast<int>(viewer_.overview()->trees.size()) : 0);
    }

    void showChoice() {
        if (const QSignalBlocker quiet(other_); !viewer_.hasGuest())
            other_->setValue(0);
        walk_->setEnabled(other_->value() > 0);
        map_->setChoice(viewer_.tree(),
                        other_->value() > 0 ? std::optional<std::size_t>(other_->value() - 1) : std::nullopt, share());
    }

    void walk() {
        const FitState moment = viewer_.playhead().moment();
        if (other_->value() == 0 || !moment.model)
            viewer_.showTree(viewer_.tree());
        else
            viewer_.showGuest([moment, from = viewer_.tree(), to = other_->value() - 1, part = share()](
                                  const JobControl& control) { return walkingPair(moment, from, to, part, control); });
    }

    Viewer& viewer_;
    MapView* map_ = new MapView;
    Legend* legend_ = new Legend;
    QComboBox* colour_ = makeCombo({"mapColour", "Colour the map by", "What the colour of a point shows."},
                                   {"Score", "Root feature", "Error"});
    QSpinBox* other_ = makeSpin({"otherTree", "The tree beside it",
                                 "Put another tree beside the open one. Shift and a click on the map does the same."},
                                0, 0, 0);
    QSlider* walk_ = named(new QSlider(Qt::Horizontal),
                           {"walk", "Walk between the codes", "Show the trees on the way from one code to the other."});
};

} // namespace

QWidget* makeMapPanel(Document& document, Viewer& viewer) {
    QWidget* generate = makeGeneratePanel(document);
    QHBoxLayout* row = inRow({new MapPanel(viewer), generate});
    row->setStretch(0, 3);
    row->setStretch(1, 2);
    QObject::connect(&document, &Document::runChanged, generate, [generate, &document] {
        generate->setVisible(document.run().forest && !document.run().forest->schema.boosting);
    });
    return holding(row);
}

} // namespace indt::ui
