#include "panels/detail_panels.h"

#include "implicit/coordinates.h"
#include "look/widgets.h"
#include "plots/disk_view.h"
#include "state/encoding_model.h"

#include <QHeaderView>
#include <QSplitter>

namespace indt::ui {
namespace {

QString captionFor(Coordinates chosen, const TreePair* pair) {
    static constexpr std::array meanings{
        "the index in binary", "the turns from the root, − for yes and + for no", "the index, scaled to ±1",
        "the node's point in the Poincaré disk",
        "the node's direction in the disk, times its hyperbolic distance from the root"};
    QString text = QString("A column per index: the children of i are 2i (yes) and 2i + 1 (no). The networks read the "
                           "coordinate, which is %1.")
                       .arg(meanings[static_cast<std::size_t>(chosen)]);
    if (pair != nullptr && pair->moment.model && pair->coordinates() != chosen)
        text += QString(" This fit still has %1 coordinates.")
                    .arg(coordinateNames[static_cast<std::size_t>(pair->coordinates())]);
    return text;
}

class EncodingPanel : public QSplitter {
public:
    EncodingPanel(const Document& document, Viewer& viewer)
        : document_(document), viewer_(viewer), unrolled_(new DiskView(viewer, DiskView::Projection::Unrolled)) {
        table_->setSelectionBehavior(QAbstractItemView::SelectColumns);
        table_->setAlternatingRowColors(false);
        table_->setShowGrid(true);
        table_->horizontalHeader()->setMaximumSectionSize(1'000);
        model_->setParent(table_);
        addWidget(holding(inColumn({caption_, table_})));
        addWidget(new DiskView(viewer, DiskView::Projection::Disk));
        addWidget(unrolled_);
        setStretchFactor(0, 1);
        setContentsMargins(4, 4, 4, 4);

        connect(&viewer, &Viewer::selectionChanged, this, &EncodingPanel::showSelection);
        connect(&viewer, &Viewer::pairChanged, this, &EncodingPanel::showPair);
        connect(&document, &Document::settingsChanged, this, &EncodingPanel::showPair);
        connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& selected) {
                    if (!selected.isEmpty())
                        viewer_.select(model_->indexAt(selected.front().left()));
                });
    }

private:
    void showSelection() {
        if (const auto index = viewer_.selected(); index && model_->columnCount() > 0)
            table_->setCurrentIndex(model_->index(std::max(table_->currentIndex().row(), 0), model_->columnOf(*index)));
        else
            table_->clearSelection();
    }

    void showPair() {
        const Coordinates chosen = document_.settings().fitting.coordinates;
        const auto& pair = viewer_.pair();
        model_->setPair(pair, chosen);
        caption_->setText(captionFor(chosen, pair.get()));
        unrolled_->setVisible(chosen == Coordinates::Hyperbolic);
        const qsizetype digits = pair ? shown(coordinateText(chosen, 1, pair->coordinateDepth())).size() + 4 : 0;
        const QChar widest = chosen == Coordinates::Path ? u'+' : u'0';
        table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(widest) *
                                                          std::max(static_cast<int>(digits), 14));
        showSelection();
    }

    const Document& document_;
    Viewer& viewer_;
    EncodingModel* model_ = new EncodingModel;
    QTableView* table_ = makeTable({"matrix", "Jankowski matrix", ""}, model_);
    QLabel* caption_ = makeParagraph("encodingCaption", Role::Hint);
    DiskView* unrolled_;
};

} // namespace

QWidget* makeEncodingPanel(const Document& document, Viewer& viewer) {
    return new EncodingPanel(document, viewer);
}

} // namespace indt::ui
