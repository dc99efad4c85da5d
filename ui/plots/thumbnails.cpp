#include "plots/thumbnails.h"

#include "base/text.h"
#include "diagram/colour_scale.h"
#include "look/widgets.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace indt::ui {
namespace {

constexpr QSize thumbnailSize(136, 118);

class ThumbnailModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const Overview& overview() const { return *overview_; }
    std::size_t treeAt(const QModelIndex& index) const { return overview_->worstFirst[index.row()]; }

    void setOverview(const std::shared_ptr<const Overview>& overview) {
        if (overview && overview_ && overview->trees.size() == overview_->trees.size()) {
            overview_ = overview; // no reset, so that the view keeps its place
            emit dataChanged(index(0), index(rowCount({}) - 1));
            return;
        }
        beginResetModel();
        overview_ = overview;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return overview_ && !parent.isValid() ? static_cast<int>(overview_->trees.size()) : 0;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid() || role != Qt::DisplayRole)
            return {};
        const std::size_t tree = treeAt(index);
        const TreeError& error = overview_->trees[tree];
        std::string state =
            overview_->moment.model ? "exact" : counted(overview_->moment.forest->trees[tree].size(), "node");
        if (error.wrongNodes > 0)
            state = error.reroutedRows > 0 ? counted(error.reroutedRows, "row") + " rerouted"
                                           : counted(error.wrongNodes, "node differs", "nodes differ");
        if (overview_->moment.model && overview_->moment.model->pagesOf(tree) == 0)
            state = "not fitted yet";
        return "Tree " + QString::number(tree + 1) + "\n" + shown(state);
    }

private:
    std::shared_ptr<const Overview> overview_;
};

void paintTree(QPainter& painter, const Thumbnail& thumbnail, std::size_t rows, const QRectF& area) {
    const auto placed = [&](Thumbnail::Point point) {
        return area.topLeft() + QPointF(point.x * area.width(), point.y * area.height());
    };
    QList<QLineF> edges;
    for (const Thumbnail::Edge& edge : thumbnail.edges)
        edges << QLineF(placed(edge.from), placed(edge.to));
    std::array<QPolygonF, errorLevels> marks;
    for (const Thumbnail::Mark& mark : thumbnail.marks)
        marks[reroutingLevel(mark.error.status, mark.error.rerouted, rows)] << placed(mark.point);
    const bool fine = thumbnail.fine;
    painter.setRenderHint(QPainter::Antialiasing, fine);
    painter.setPen(QPen(theme().edge, 0));
    painter.drawLines(edges);
    for (std::size_t level = 0; level < marks.size(); ++level) {
        const double radius = level > 1 ? 4 : fine ? 2.5 : 1;
        for (const QPointF& point : marks[level]) {
            const QRectF mark(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
            painter.fillRect(mark, level == 0 ? theme().edge
                                              : mixed(theme().errors[level], theme().errors[2], level > 1 ? 0 : 0.5));
        }
    }
}

class ThumbnailDelegate : public QStyledItemDelegate {
public:
    ThumbnailDelegate(ThumbnailModel& model, const Viewer& viewer)
        : QStyledItemDelegate(&model), model_(model), viewer_(viewer) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return thumbnailSize;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Overview& overview = model_.overview();
        const std::size_t tree = model_.treeAt(index);
        const TreeError& error = overview.trees[tree];
        const QRectF card = QRectF(option.rect).adjusted(3.5, 3.5, -3.5, -3.5);
        const bool current = tree == viewer_.tree();
        const bool focused = option.state.testFlag(QStyle::State_HasFocus);
        painter->save();
        painter->setOpacity(option.state.testFlag(QStyle::State_Enabled) ? 1 : 0.3);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(current || focused ? theme().accent : theme().line, current ? 2 : 1,
                             focused ? Qt::DashLine : Qt::SolidLine));
        painter->setBrush(theme().card);
        painter->drawRoundedRect(card, 6, 6);

        const QStringList lines = index.data().toString().split('\n');
        const QRectF footer(card.left() + 4, card.bottom() - 21, card.width() - 8, 17);
        const int level = reroutingLevel(error, overview.rows);
        const QColor ground = overview.moment.model ? theme().errors[level] : theme().card;
        painter->fillRect(footer, ground);
        painter->setFont(diagramFont(11));
        painter->setPen(inkOn(ground));
        const bool fits = painter->fontMetrics().horizontalAdvance(lines.back()) < footer.width() - 4;
        painter->drawText(footer, Qt::AlignCenter, fits ? lines.back() : QString(lines.back()).remove(" rows"));
        painter->setFont(diagramFont(11, QFont::Bold));
        painter->setPen(theme().text);
        painter->drawText(card.topLeft() + QPointF(7, 15), lines.front());
        paintTree(*painter, error.thumbnail, overview.rows, card.adjusted(7, 24, -7, -29));
        painter->restore();
    }

private:
    const ThumbnailModel& model_;
    const Viewer& viewer_;
};

} // namespace

Thumbnails::Thumbnails(Viewer& viewer) {
    named(this, {"thumbnails", "The forest's trees, worst first", "Click a tree, or press Enter, to open it."});
    auto* trees = new ThumbnailModel(this);
    setModel(trees);
    setItemDelegate(new ThumbnailDelegate(*trees, viewer));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    connect(&viewer, &Viewer::overviewChanged, this, [trees, &viewer] { trees->setOverview(viewer.overview()); });
    const auto open = [this, trees, &viewer](const QModelIndex& index) {
        viewer.showTree(trees->treeAt(index));
        emit treeOpened();
    };
    connect(this, &QListView::clicked, this, open);
    connect(this, &QListView::activated, this, open);
}

} // namespace indt::ui
