#pragma once

#include "views/node_details.h"

#include <QWidget>

namespace indt::ui {

/// Named shares as horizontal bars, under a title.
class BarList : public QWidget {
public:
    BarList(const char* id, const QString& title);
    /// Hides the list while it is empty.
    void setShares(std::vector<NamedShare> shares);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<NamedShare> shares_;
};

} // namespace indt::ui
