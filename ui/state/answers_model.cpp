#include "state/answers_model.h"

#include "base/text.h"
#include "look/theme.h"
#include "look/widgets.h"
#include "reading/cells/cells.h"
#include "run/class_choices.h"
#include "tree/wording.h"

namespace indt::ui {

std::string answerTitle(const Run& run, Side side) {
    if (run.fit)
        return capitalised(nameOf(side));
    return isSmallTree(run.forest->origin) ? "Small tree" : "Forest";
}

void AnswersModel::setFound(std::shared_ptr<const AnsweredRows> found) {
    beginResetModel();
    found_ = std::move(found);
    fields_.clear();
    order_ = allRows(found_ ? found_->query.features.rows() : 0);
    if (found_) {
        const NewRows& rows = found_->query.rows;
        for (std::size_t side = 0; side < found_->answers.size(); ++side)
            fields_.push_back({Field::Answer, side});
        positive_ = positiveClassOf(*found_->run.forest);
        if (positive_)
            fields_.push_back({Field::Probability, found_->run.defaultSide()});
        if (rows.target.position)
            fields_.push_back({Field::Cell, *rows.target.position});
        if (isSmallTree(found_->run.forest->origin))
            fields_.push_back({Field::Rule});
        for (std::size_t column = 0; column < rows.texts->names().size(); ++column)
            if (column != rows.target.position)
                fields_.push_back({Field::Cell, column});
    }
    endResetModel();
}

int AnswersModel::rowCount(const QModelIndex& parent) const {
    return found_ && !parent.isValid() ? static_cast<int>(std::min(found_->query.features.rows(), mostTableRows)) : 0;
}

int AnswersModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(fields_.size());
}

std::string AnswersModel::textOf(Row row, Field field) const {
    const Query& query = found_->query;
    if (field.kind == Field::Cell)
        return shortened(query.rows.texts->at(row, field.place), 500);
    if (field.kind == Field::Rule)
        return ruleFor(query, found_->run.forest->trees.front(), row);
    const Schema& schema = query.forest->schema;
    if (field.kind == Field::Probability)
        return percentText(keyOf(row, field));
    const double value = found_->answers[field.place].values[row];
    std::string text = describePrediction(schema, value);
    if (schema.task == Task::Classification && (!positive_ || found_->run.fit)) // otherwise the next column says it
        text += " (" + percentText(probabilityOf(row, field.place, static_cast<std::size_t>(value))) + ")";
    return text;
}

double AnswersModel::probabilityOf(Row row, std::size_t side, std::size_t label) const {
    return found_->answers[side].probabilities[row * found_->run.forest->schema.classes.size() + label];
}

double AnswersModel::keyOf(Row row, Field field) const {
    const Query& query = found_->query;
    const Schema& schema = query.forest->schema;
    if (field.kind == Field::Cell)
        return parseNumber(query.rows.texts->at(row, field.place), {query.forest->data->decimal, true})
            .value_or(missingValue);
    if (field.kind == Field::Rule)
        return static_cast<double>(query.forest->trees.front().leafOf(schema, query.features, row).index);
    if (positive_)
        return probabilityOf(row, field.place, *positive_);
    const double value = found_->answers[field.place].values[row];
    return schema.task == Task::Regression
               ? value
               : 2 * value + probabilityOf(row, field.place, static_cast<std::size_t>(value));
}

void AnswersModel::sort(int column, Qt::SortOrder direction) {
    beginResetModel();
    order_ = allRows(order_.size());
    if (column >= 0 && column < columnCount()) {
        const Field field = fields_[column];
        std::vector<std::pair<double, std::string_view>> keys;
        for (const Row row : order_) {
            const double key = keyOf(row, field);
            const bool isText = std::isnan(key) && field.kind == Field::Cell;
            keys.emplace_back(std::isnan(key) ? -infinity : key,
                              isText ? found_->query.rows.texts->at(row, field.place) : std::string_view());
        }
        std::ranges::stable_sort(order_, [&](Row a, Row b) {
            return direction == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
        });
    }
    endResetModel();
}

bool AnswersModel::isWrong(Row row, Field field) const {
    const Values& target = found_->query.rows.target.values;
    return field.kind == Field::Answer && target && found_->run.forest->schema.task == Task::Classification &&
           !std::isnan((*target)[row]) && (*target)[row] != found_->answers[field.place].values[row];
}

QVariant AnswersModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Row row = order_[index.row()];
    const Field field = fields_[index.column()];
    if (role == Qt::DisplayRole)
        return (isWrong(row, field) ? "✗ " : "") + shown(textOf(row, field));
    if (role == Qt::ToolTipRole && field.kind == Field::Rule)
        return plainTip(shown(textOf(row, field)));
    if (role == Qt::TextAlignmentRole)
        return (field.kind == Field::Rule ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter).toInt();
    if (role == Qt::BackgroundRole && isWrong(row, field))
        return theme().warning;
    return {};
}

QVariant AnswersModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::InitialSortOrderRole && section >= 0 && section < columnCount())
        return fields_[section].kind <= Field::Probability ? Qt::DescendingOrder : Qt::AscendingOrder;
    if (orientation == Qt::Vertical && role == Qt::DisplayRole && section >= 0 && section < rowCount())
        return QString::number(order_[section] + 1);
    if (orientation == Qt::Vertical || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    const Field field = fields_[section];
    if (field.kind == Field::Answer)
        return shown(answerTitle(found_->run, static_cast<Side>(field.place)));
    if (field.kind == Field::Probability)
        return shown("Probability of " + describeOutcome(found_->run.forest->schema, positive_.value_or(0)));
    return field.kind == Field::Rule ? "Rule" : shown(found_->query.rows.texts->names()[field.place]);
}

} // namespace indt::ui
