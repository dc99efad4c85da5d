#include "state/encoding_model.h"

#include "implicit/coordinates.h"
#include "look/theme.h"
#include "look/widgets.h"
#include "tree/wording.h"

namespace indt::ui {
namespace {

std::string entryOf(const Schema& schema, const Node& node, bool featureRow) {
    if (node.isLeaf())
        return featureRow ? "null" : describeLeaf(schema, node.value);
    const TestWording test = describeTest(schema, node);
    return featureRow ? test.subject : test.condition;
}

} // namespace

void EncodingModel::setPair(std::shared_ptr<const TreePair> pair, Coordinates coordinates) {
    beginResetModel();
    pair_ = std::move(pair);
    coordinates_ = coordinates;
    if (pair_)
        depth_ = pair_->coordinateDepth();
    endResetModel();
}

NodeIndex EncodingModel::indexAt(int column) const {
    return depth_ <= wholeUpToDepth ? static_cast<NodeIndex>(column) + 1 : pair_->comparison.nodes[column].index;
}

int EncodingModel::columnOf(NodeIndex index) const {
    return depth_ <= wholeUpToDepth ? static_cast<int>(index) - 1
                                    : static_cast<int>(pair_->comparison.find(index) - pair_->comparison.nodes.data());
}

int EncodingModel::rowCount(const QModelIndex& parent) const {
    if (!pair_ || parent.isValid())
        return 0;
    return pair_->kind == PairKind::Alone ? SecondFeature : Lines;
}

int EncodingModel::columnCount(const QModelIndex& parent) const {
    if (!pair_ || parent.isValid())
        return 0;
    return depth_ <= wholeUpToDepth ? (2 << depth_) - 1 : static_cast<int>(pair_->comparison.nodes.size());
}

QVariant EncodingModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const NodeIndex place = indexAt(index.column());
    const NodePair* pair = pair_->comparison.find(place);
    const Side side = index.row() >= SecondFeature ? Reconstructed : Original;
    if (role == Qt::TextAlignmentRole)
        return Qt::Alignment(Qt::AlignCenter).toInt();
    if (role == Qt::ForegroundRole && pair == nullptr)
        return theme().edge;
    if (role == Qt::BackgroundRole && side == Reconstructed && pair != nullptr) {
        const bool right = pair->status <= (index.row() == SecondFeature ? NodeStatus::WrongClass : NodeStatus::Exact);
        return theme().errors[right ? 0 : pair->rerouted == 0 ? 1 : 2];
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const Node* node = pair != nullptr ? pair_->nodeOf(*pair, side) : nullptr;
    QString text = "·";
    if (index.row() == Coordinate)
        text = shown(coordinateText(coordinates_, place, depth_));
    else if (node != nullptr)
        text = shown(entryOf(pair_->schema(), *node, index.row() == FirstFeature || index.row() == SecondFeature));
    return role == Qt::DisplayRole ? text : plainTip(text);
}

QVariant EncodingModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || section < 0 || columnCount() == 0)
        return {};
    if (orientation == Qt::Horizontal)
        return section < columnCount() ? QString::number(indexAt(section)) : QString();
    const QString second = pair_->kind == PairKind::Reconstruction ? "Decoded " : "Second tree's ";
    return QStringList{"Coordinate", "Feature", "Threshold or leaf", second + "feature", second + "value"}.value(
        section);
}

} // namespace indt::ui
