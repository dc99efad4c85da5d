#pragma once

#include "state/document.h"

namespace indt::ui {

/// Finds out in the background whether a fit of the shown forest, with the present settings, could be exact.
class FitAdvisor : public QObject {
    Q_OBJECT

public:
    explicit FitAdvisor(const Document& document);

signals:
    /// Empty if nothing stands in the way.
    void advised(const QString& advice);

private:
    void refresh();

    const Document& document_;
    std::weak_ptr<const TrainedForest> forest_;
    FitOptions options_;
    JobRunner jobs_;
};

} // namespace indt::ui
