#include "state/experiments_model.h"

#include "base/text.h"
#include "look/setting_words.h"
#include "look/theme.h"
#include "look/widgets.h"
#include "state/experiments.h"

namespace indt::ui {

ExperimentsModel::ExperimentsModel(Document& document) : document_(document) {
    connect(&document, &Document::notebookChanged, this, &ExperimentsModel::follow);
}

/// The selection survives whatever leaves the rows and columns in their places.
void ExperimentsModel::follow() {
    const std::vector<Experiment>& rows = document_.notebook().experiments;
    const std::vector<const Setting*> settings = differingSettings(rows);
    if (settings == settings_ && std::ranges::equal(rows, rows_, {}, &Experiment::number, &Experiment::number)) {
        rows_ = rows;
        if (!rows_.empty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    rows_ = rows;
    settings_ = settings;
    endResetModel();
}

int ExperimentsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ExperimentsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(1 + settings_.size() + shownFigures.size());
}

const Setting* ExperimentsModel::settingAt(int column) const {
    return column >= 1 && column <= std::ssize(settings_) ? settings_[column - 1] : nullptr;
}

std::optional<Figure> ExperimentsModel::figureAt(int column) const {
    const std::ptrdiff_t at = column - 1 - std::ssize(settings_);
    return at >= 0 && at < std::ssize(shownFigures) ? std::optional(shownFigures[at]) : std::nullopt;
}

QVariant ExperimentsModel::nameData(const Experiment& row, int role) const {
    switch (role) {
    case Qt::DisplayRole: return shown(row.title() + (row.fit->stopReason == StopReason::Stopped ? " (stopped)" : ""));
    case Qt::EditRole: return shown(row.title());
    case Qt::ToolTipRole:
        return plainTip(shown(row.title()) + "\nTick it for its curves, click to open it, and press F2 to rename it.");
    case Qt::CheckStateRole: return row.ticked ? Qt::Checked : Qt::Unchecked;
    case Qt::DecorationRole: return lineSample(experimentPen(row.number, theme()));
    case SortRole: return row.number;
    default: return {};
    }
}

QVariant ExperimentsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Experiment& row = rows_[index.row()];
    if (role == NumberRole)
        return row.number;
    if (role == Qt::FontRole && row.isOf(document_.run())) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    if (index.column() == 0)
        return nameData(row, role);
    const std::optional<Figure> figure = figureAt(index.column());
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (figure ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    if (role != Qt::DisplayRole && role != SortRole)
        return {};
    if (figure) {
        const double value = row.figures[*figure];
        return role == SortRole ? QVariant(std::isnan(value) ? -1 : value) : shown(figureText(*figure, value));
    }
    const QString text = shown(shownValue(*settingAt(index.column()), row.settings()));
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return role == SortRole && isNumber ? QVariant(number) : text;
}

QVariant ExperimentsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    const Setting* setting = settingAt(section);
    const std::optional<Figure> figure = figureAt(section);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (figure ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    if (role == Qt::DisplayRole)
        return figure ? shown(capitalised(infoOf(*figure).title)) : setting != nullptr ? labelOf(setting->name) : "Fit";
    if (role == Qt::ToolTipRole)
        return plainTip(figure               ? infoOf(*figure).help
                        : setting != nullptr ? shown(setting->help)
                                             : "The one in bold is open.");
    return {};
}

Qt::ItemFlags ExperimentsModel::flags(const QModelIndex& index) const {
    const bool isName = index.isValid() && index.column() == 0;
    return QAbstractTableModel::flags(index) |
           (isName ? Qt::ItemIsUserCheckable | Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool ExperimentsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    constexpr std::size_t longestName = 200;
    if (!index.isValid() || index.column() != 0 || (role != Qt::CheckStateRole && role != Qt::EditRole))
        return false;
    const int number = rows_[index.row()].number;
    if (role == Qt::CheckStateRole)
        document_.experiments().tick({number}, value.toInt() == Qt::Checked);
    else
        document_.experiments().rename(number, shortened(value.toString().trimmed().toStdString(), longestName));
    return true;
}

} // namespace indt::ui
