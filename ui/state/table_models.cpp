#include "state/table_models.h"

#include "base/text.h"
#include "look/theme.h"
#include "look/widgets.h"

namespace indt::ui {
namespace {

bool lists(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

} // namespace

PreviewModel::PreviewModel(const Document& document) {
    connect(&document, &Document::tableChanged, this, [this, &document] {
        beginResetModel();
        table_ = document.table();
        endResetModel();
    });
}

int PreviewModel::rowCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(std::min(table_->rows, mostTableRows)) : 0;
}

int PreviewModel::columnCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->columns.size()) : 0;
}

QVariant PreviewModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Column& column = table_->columns[index.column()];
    const bool missing = std::isnan((*column.values)[index.row()]);
    if (role == Qt::DisplayRole)
        return missing ? "(missing)" : shown(column.text(index.row()));
    if (role == Qt::ForegroundRole && (missing || column.ignored))
        return mixed(theme().faint, theme().canvas, 0.25);
    if (role == Qt::BackgroundRole && static_cast<std::size_t>(index.column()) == table_->target)
        return mixed(theme().accent, theme().canvas, 0.85);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (column.kind == ColumnKind::Numeric ? Qt::AlignRight : Qt::AlignHCenter)).toInt();
    return {};
}

QVariant PreviewModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return data(index(0, section), role);
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount() ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return QAbstractTableModel::headerData(section, orientation, role);
    const QString name = shown(table_->columns[section].name);
    return role == Qt::DisplayRole ? name : plainTip(name);
}

ColumnsModel::ColumnsModel(Document& document) : document_(document) {
    connect(&document, &Document::tableChanged, this, [this] {
        if (table_ && document_.table() && table_->columns.size() == document_.table()->columns.size()) {
            table_ = document_.table(); // no reset, so that the view keeps its place
            emit dataChanged(index(0, 0), index(rowCount() - 1, Fields - 1));
            return;
        }
        beginResetModel();
        table_ = document_.table();
        endResetModel();
    });
}

int ColumnsModel::rowCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->columns.size()) : 0;
}

int ColumnsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Fields;
}

std::string ColumnsModel::textOf(const QModelIndex& index) const {
    const Column& column = table_->columns[index.row()];
    switch (index.column()) {
    case Name: return column.name;
    case Type:
        return column.kind == ColumnKind::Numeric ? describe(column.style)
                                                  : counted(column.categories.size(), "category", "categories");
    case Missing: return countText(column.missing);
    default: break;
    }
    if (column.ignored)
        return "Ignored: " + std::string(explanation(*column.ignored));
    if (column.problem)
        return "Cannot be read as it stands";
    return static_cast<std::size_t>(index.row()) == table_->target ? "The target" : "";
}

bool ColumnsModel::isCheckable(const QModelIndex& index) const {
    const Column& column = table_->columns[index.row()];
    if (!document_.hasDataFile() || static_cast<std::size_t>(index.row()) == table_->target)
        return false;
    return index.column() == Name ||
           (index.column() == Type && (column.kind == ColumnKind::Numeric || column.findings.paddedCodes.count > 0 ||
                                       lists(table_->options.categorical, column.name)));
}

bool ColumnsModel::isEditable(const QModelIndex& index) const {
    return index.column() == Name && document_.hasDataFile();
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Column& column = table_->columns[index.row()];
    if (role == Qt::DisplayRole)
        return shown(textOf(index));
    if (role == Qt::EditRole)
        return QString::fromStdString(textOf(index));
    if (role == Qt::ToolTipRole && index.column() == Type && isCheckable(index))
        return plainTip("Ticked, the values are read as ordered; unticked, as categories.");
    if (role == Qt::ToolTipRole)
        return plainTip(shown(textOf(index)) + (isEditable(index) ? "\nDouble-click or press F2 to rename it." : ""));
    if (role == Qt::CheckStateRole && isCheckable(index))
        return (index.column() == Name ? !column.ignored : column.kind == ColumnKind::Numeric) ? Qt::Checked
                                                                                               : Qt::Unchecked;
    if (role == Qt::ForegroundRole && column.ignored)
        return theme().faint;
    return {};
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || role != Qt::DisplayRole)
        return QAbstractTableModel::headerData(section, orientation, role);
    return QStringList{document_.hasDataFile() ? "Column (double-click to rename)" : "Column", "Read as", "Missing",
                       "Remark"}
        .value(section);
}

Qt::ItemFlags ColumnsModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index)
        .setFlag(Qt::ItemIsUserCheckable, index.isValid() && isCheckable(index))
        .setFlag(Qt::ItemIsEditable, isEditable(index));
}

bool ColumnsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || !document_.isFree())
        return false;
    if (role == Qt::EditRole && isEditable(index)) {
        document_.renameColumn(static_cast<std::size_t>(index.row()), value.toString().trimmed().toStdString());
        return true;
    }
    if (role != Qt::CheckStateRole || !isCheckable(index))
        return false;
    const Column& column = table_->columns[index.row()];
    const bool checked = value.toInt() == Qt::Checked;
    Settings settings = document_.settings();
    ReadingOptions& reading = settings.reading;
    const auto undoOrAdd = [&](std::vector<std::string>& opposite, std::vector<std::string>& list) {
        if (std::erase(opposite, column.name) == 0)
            list.push_back(column.name);
    };
    if (index.column() == Type && checked)
        undoOrAdd(reading.categorical, reading.numeric);
    else if (index.column() == Type)
        undoOrAdd(reading.numeric, reading.categorical);
    else if (checked)
        undoOrAdd(reading.ignore, reading.keep);
    else
        undoOrAdd(reading.keep, reading.ignore);
    document_.changeSettings(std::move(settings));
    return true;
}

} // namespace indt::ui
