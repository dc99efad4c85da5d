#include "panels/notice.h"

namespace indt::ui {

Notice::Notice(const char* id, Role role, QPushButton* button) : label_(makeParagraph(id)) {
    setRole(*this, role);
    QHBoxLayout* row = inRow({label_});
    row->setStretch(0, 1);
    if (button != nullptr)
        row->addWidget(button);
    setLayout(row);
    hide();
}

void Notice::setText(const QString& text) {
    label_->setText(text);
    setVisible(!text.isEmpty());
}

} // namespace indt::ui
