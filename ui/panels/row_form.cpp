#include "panels/row_form.h"

#include "base/text.h"
#include "look/widgets.h"
#include "reading/layout/column_names.h"

#include <QGridLayout>
#include <QLineEdit>

namespace indt::ui {
namespace {

std::string typedFormOf(double value, const InputColumn& column, const Dataset& data) {
    if (std::isnan(value))
        return {};
    if (column.kind == ColumnKind::Categorical)
        return column.categories[static_cast<std::size_t>(value)];
    std::string text = valueText(value, column.style);
    std::ranges::replace(text, '.', static_cast<char>(data.decimal));
    return text;
}

/// A category that training never saw has no number, so it is taken as the file writes it.
std::string unseenCategoryOf(const NewRows& rows, Row row, const InputColumn& column) {
    const std::vector<std::size_t> matches = matchingColumns(rows.texts->names(), column.name);
    return matches.size() == 1 ? std::string(rows.texts->at(row, matches.front())) : "(unseen)";
}

} // namespace

RowForm::RowForm(Predictor& predictor) : predictor_(predictor) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&predictor, &Predictor::runChanged, this, [this] {
        if (predictor_.run().forest && std::holds_alternative<Predictor::TypedRow>(predictor_.source()))
            beginTyping();
    });
}

void RowForm::takeRow(const NewRows& rows, Row row) {
    const std::shared_ptr<const Dataset> data = predictor_.run().forest->data;
    for (std::size_t at = 0; at < data->inputs.size(); ++at) {
        const InputColumn& input = data->inputs[at];
        const double value = rows.values.at(row, at);
        const bool isUnseen = input.kind == ColumnKind::Categorical && value == unseenCategory;
        cells_[input.name] = isUnseen ? unseenCategoryOf(rows, row, input) : typedFormOf(value, input, *data);
    }
    data_ = data;
    fieldsAreBehind_ = true;
}

void RowForm::beginTyping() {
    const std::shared_ptr<const Dataset> data = predictor_.run().forest->data;
    if (std::exchange(fieldsAreBehind_, false) || data_.lock() != data) {
        const auto earlier = std::exchange(data_, data).lock();
        if (!earlier || earlier->source != data->source)
            cells_.clear();
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(10);
        const int across = data->inputs.size() > 5 ? 2 : 1;
        const int down = (static_cast<int>(data->inputs.size()) + across - 1) / across;
        for (int at = 0; at < std::ssize(data->inputs); ++at) {
            const InputColumn& input = data->inputs[at];
            cells_.try_emplace(input.name, typedFormOf(data->values.at(0, at), input, *data));
            grid->addWidget(makeLabel(shown(shortened(input.name, 28))), at % down, 2 * (at / down), Qt::AlignRight);
            grid->addWidget(makeField(input), at % down, 2 * (at / down) + 1);
            grid->setColumnStretch(2 * (at / down) + 1, 1);
        }
        grid->setRowStretch(down, 1);
        setWidget(holding(grid));
    }
    predictor_.setSource(cells_);
}

QWidget* RowForm::makeField(const InputColumn& input) {
    constexpr std::size_t mostListed = 1'000;
    const Naming naming{"typedCell", shown(input.name), shown(input.name) + ". Leave it empty for a missing value."};
    auto* edit = new QLineEdit;
    QWidget* field = edit;
    if (input.kind == ColumnKind::Categorical) {
        auto* combo = new QComboBox;
        for (const std::string& category :
             std::span(input.categories).first(std::min(input.categories.size(), mostListed)))
            combo->addItem(QString::fromStdString(category));
        combo->setLineEdit(edit);
        combo->setInsertPolicy(QComboBox::NoInsert);
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        field = named(combo, {"typedCategory", naming.label, naming.tip});
    }
    named(edit, naming);
    edit->setPlaceholderText("missing");
    edit->setText(QString::fromStdString(cells_[input.name]));
    connect(edit, &QLineEdit::textChanged, this,
            [this, name = input.name](const QString& text) { change(name, text); });
    return field;
}

void RowForm::change(const std::string& column, const QString& text) {
    cells_[column] = text.toStdString();
    predictor_.setSource(cells_);
}

} // namespace indt::ui
