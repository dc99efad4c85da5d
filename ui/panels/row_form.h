#pragma once

#include "state/predictor.h"

#include <QScrollArea>

namespace indt::ui {

/// A field for each of the model's columns. Every edit goes to the predictor at once.
class RowForm : public QScrollArea {
public:
    explicit RowForm(Predictor& predictor);

    /// The fields will begin with this row's cells.
    void takeRow(const NewRows& rows, Row row);
    /// Hands the row over. A column that has not been typed in yet has the first row of the model's data.
    void beginTyping();

private:
    QWidget* makeField(const InputColumn& input);
    void change(const std::string& column, const QString& text);

    Predictor& predictor_;
    std::weak_ptr<const Dataset> data_; ///< that the fields are for
    bool fieldsAreBehind_ = false;
    Predictor::TypedRow cells_;
};

} // namespace indt::ui
