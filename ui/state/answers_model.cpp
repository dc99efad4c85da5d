#include "state/answers_model.h"

#include "base/text.h"
#include "look/theme.h"
#include "look/widgets.h"
#include "tree/wording.h"

namespace indt::ui {

std::string answerTitle(const Run& run, Side side) {
    if (run.fit)
        return capitalised(nameOf(side));
    return isSmallTree(run.forest->origin) ? "Small tree" : "Forest";
}

void AnswersModel::setFound(std::shared_ptr<const Consultation> found) {
    beginResetModel();
    found_ = std::move(found);
    fields_.clear();
    if (found_) {
        const NewRows& rows = found_->query.rows;
        for (std::size_t side = 0; side < found_->answers.size(); ++side)
            fields_.push_back({Field::Answer, side});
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
    const Answers& answers = found_->answers[field.place];
    std::string text = describePrediction(schema, answers.values[row]);
    if (schema.task == Task::Classification)
        text +=
            " (" +
            percentText(
                answers.probabilities[row * schema.classes.size() + static_cast<std::size_t>(answers.values[row])]) +
            ")";
    return text;
}

bool AnswersModel::isWrong(Row row, Field field) const {
    const Values& target = found_->query.rows.target.values;
    return field.kind == Field::Answer && target && found_->run.forest->schema.task == Task::Classification &&
           !std::isnan((*target)[row]) && (*target)[row] != found_->answers[field.place].values[row];
}

QVariant AnswersModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto row = static_cast<Row>(index.row());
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
    if (orientation == Qt::Vertical || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    const Field field = fields_[section];
    if (field.kind == Field::Answer)
        return shown(answerTitle(found_->run, static_cast<Side>(field.place)));
    return field.kind == Field::Rule ? "Rule" : shown(found_->query.rows.texts->names()[field.place]);
}

} // namespace indt::ui
