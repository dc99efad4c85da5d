#include "panels/row_form.h"

#include "base/text.h"
#include "look/widgets.h"

#include <QGridLayout>
#include <QLineEdit>

namespace indt::ui {
namespace {

std::string firstCellOf(const Dataset& data, std::size_t input) {
    const InputColumn& column = data.inputs[input];
    const double value = data.values.at(0, input);
    if (std::isnan(value))
        return {};
    if (column.kind == ColumnKind::Categorical)
        return column.categories[static_cast<std::size_t>(value)];
    std::string text = valueText(value, column.style);
    std::ranges::replace(text, '.', static_cast<char>(data.decimal));
    return text;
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

void RowForm::beginTyping() {
    const std::shared_ptr<const Dataset>& data = predictor_.run().forest->data;
    if (data_.lock() != data) {
        const auto earlier = std::exchange(data_, data).lock();
        if (!earlier || earlier->source != data->source)
            cells_.clear();
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(10);
        const int across = data->inputs.size() > 5 ? 2 : 1;
        const int down = (static_cast<int>(data->inputs.size()) + across - 1) / across;
        for (int at = 0; at < std::ssize(data->inputs); ++at) {
            const InputColumn& input = data->inputs[at];
            cells_.try_emplace(input.name, firstCellOf(*data, at));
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
