#pragma once

#include "workflow/scoring.h"

#include <QAbstractTableModel>

namespace indt::ui {

/// What the window calls a run's answers on that side.
std::string answerTitle(const Run& run, Side side);

/// A file's rows: each one's answers, its probability of the class of interest, its target, a small tree's rule, and
/// then its other cells.
class AnswersModel : public QAbstractTableModel {
public:
    void setFound(std::shared_ptr<const AnsweredRows> found);
    const std::shared_ptr<const AnsweredRows>& found() const { return found_; }
    /// The file's row on each line.
    const Rows& order() const { return order_; }

    /// An answer goes by the probability of the class of interest, if there is one. No column gives the file's order.
    void sort(int column, Qt::SortOrder direction) override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Field {
        enum Kind { Answer, Probability, Rule, Cell } kind;
        std::size_t place = 0; ///< a side, or a column of the file
    };

    std::string textOf(Row row, Field field) const;
    double probabilityOf(Row row, std::size_t side, std::size_t label) const;
    /// NaN for a text.
    double keyOf(Row row, Field field) const;
    bool isWrong(Row row, Field field) const;

    std::shared_ptr<const AnsweredRows> found_;
    std::optional<std::size_t> positive_;
    std::vector<Field> fields_;
    Rows order_;
};

} // namespace indt::ui
