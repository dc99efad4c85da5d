#pragma once

#include "views/node_details.h"

#include <QWidget>

namespace indt::ui {

/// The paper's schema for one node: its coordinate, a lane for each network, and what is decoded beside what is true.
class NetworkView : public QWidget {
public:
    NetworkView();
    /// They may be null, or have no flow.
    void setDetails(std::shared_ptr<const NodeDetails> details);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const NetworkFlow* flow() const { return details_ && details_->flow ? &*details_->flow : nullptr; }
    QString meaningAt(QPoint position) const;

    std::shared_ptr<const NodeDetails> details_;
};

} // namespace indt::ui
