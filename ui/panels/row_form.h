#pragma once

#include "state/typed_row.h"

#include <QLineEdit>
#include <QScrollArea>

namespace indt::ui {

/// A field for each of a model's columns.
class RowForm : public QScrollArea {
    Q_OBJECT

public:
    /// `id` is the fields'. Many of them stand in so many columns.
    RowForm(const char* id, int mostAcross);

    /// The fields are made anew only for other data or other inputs. Without a list of inputs, each has one.
    void showRow(const std::shared_ptr<const Dataset>& data, TypedRow cells, const Rows& inputs = {});
    const TypedRow& cells() const { return cells_; }
    /// Makes bold the fields that differ from these.
    void markChangesFrom(const TypedRow& cells);

signals:
    void edited();

private:
    void makeFields(const Dataset& data, const Rows& inputs);
    QWidget* makeField(const InputColumn& input);

    const char* id_;
    int mostAcross_;
    std::weak_ptr<const Dataset> data_; ///< that the fields are for
    Rows inputs_;
    TypedRow cells_;
    std::map<std::string, QLineEdit*> edits_;
};

} // namespace indt::ui
