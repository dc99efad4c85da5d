#include "panels/row_form.h"

#include "base/text.h"
#include "look/widgets.h"

#include <QGridLayout>

namespace indt::ui {

RowForm::RowForm(const char* id, int mostAcross) : id_(id), mostAcross_(mostAcross) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void RowForm::showRow(const std::shared_ptr<const Dataset>& data, TypedRow cells, const Rows& inputs) {
    cells_ = std::move(cells);
    if (data_.lock() != data || inputs_ != inputs) {
        data_ = data;
        inputs_ = inputs;
        makeFields(*data, inputs.empty() ? allRows(data->inputs.size()) : inputs);
    }
    for (const auto& [column, edit] : edits_)
        if (const QString text = QString::fromStdString(cells_[column]); edit->text() != text) {
            edit->setText(text);
            edit->setCursorPosition(0);
        }
}

void RowForm::markChangesFrom(const TypedRow& cells) {
    for (const auto& [column, edit] : edits_) {
        QFont font = edit->font();
        font.setBold(!cells.contains(column) || cells.at(column) != cells_[column]);
        edit->setFont(font);
    }
}

void RowForm::makeFields(const Dataset& data, const Rows& inputs) {
    edits_.clear();
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    const int across = inputs.size() > 5 ? mostAcross_ : 1;
    const int down = (static_cast<int>(inputs.size()) + across - 1) / across;
    for (int at = 0; at < std::ssize(inputs); ++at) {
        const InputColumn& input = data.inputs[inputs[at]];
        grid->addWidget(makeLabel(shown(shortened(input.name, 28))), at % down, 2 * (at / down), Qt::AlignRight);
        grid->addWidget(makeField(input), at % down, 2 * (at / down) + 1);
        grid->setColumnStretch(2 * (at / down) + 1, 1);
    }
    grid->setRowStretch(down, 1);
    setWidget(holding(grid));
}

QWidget* RowForm::makeField(const InputColumn& input) {
    constexpr std::size_t mostListed = 1'000;
    const Naming naming{id_, shown(input.name), shown(input.name) + ". Leave it empty for a missing value."};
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
    edit->clear();
    connect(edit, &QLineEdit::textChanged, this, [this, name = input.name](const QString& text) {
        if (text == QString::fromStdString(cells_[name])) // as when a row is shown
            return;
        cells_[name] = text.toStdString();
        emit edited();
    });
    edits_[input.name] = edit;
    return field;
}

} // namespace indt::ui
