#include "state/rows_model.h"

#include "base/text.h"
#include "look/theme.h"
#include "look/widgets.h"
#include "tree/wording.h"

namespace indt::ui {

void RowsModel::setRows(std::shared_ptr<const RowList> list, PerSide<QString> names) {
    beginResetModel();
    list_ = std::move(list);
    names_ = std::move(names);
    endResetModel();
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return list_ && !parent.isValid() ? static_cast<int>(list_->rows.size()) : 0;
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return list_ && !parent.isValid() ? FirstFeature + static_cast<int>(list_->forest->schema.features.size()) : 0;
}

std::string RowsModel::textOf(std::size_t at, int field) const {
    const TrainedForest& forest = *list_->forest;
    const Row row = list_->rows[at];
    const auto describe = list_->ofTrees ? describeLeaf : describePrediction;
    switch (field) {
    case Number: return countText(std::size_t{forest.data->fileRows[row]} + 1);
    case Set:
        return std::binary_search(forest.split.heldOut.begin(), forest.split.heldOut.end(), row) ? "held out"
                                                                                                 : "training";
    case Truth: return describePrediction(forest.schema, (*forest.data->target)[row], allDigits);
    case First: return describe(forest.schema, list_->predictions[Original][at], shortDigits);
    case Second: return describe(forest.schema, list_->predictions[Reconstructed][at], shortDigits);
    default: break;
    }
    const Feature& feature = forest.schema.features[field - FirstFeature];
    const double value = forest.features.at(row, field - FirstFeature);
    if (std::isnan(value))
        return "(missing)";
    return feature.kind == ColumnKind::Numeric ? valueText(value, feature.style)
                                               : feature.categories[static_cast<std::size_t>(value)];
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto at = static_cast<std::size_t>(index.row());
    if (role == Qt::DisplayRole)
        return shown(textOf(at, index.column()));
    if (role == Qt::TextAlignmentRole)
        return Qt::Alignment(Qt::AlignCenter).toInt();
    const auto alike = list_->ofTrees ? leavesAlike : predictAlike;
    if (role == Qt::BackgroundRole && index.column() == Second &&
        !alike(list_->forest->schema, list_->predictions[Original][at], list_->predictions[Reconstructed][at]))
        return theme().errors[2];
    return {};
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return {};
    const Schema& schema = list_->forest->schema;
    if (section >= FirstFeature)
        return shown(schema.features[section - FirstFeature].name);
    return QStringList{"Row", "Set", shown(schema.target), names_[Original], names_[Reconstructed]}.value(section);
}

} // namespace indt::ui
