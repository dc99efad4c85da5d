#pragma once

#include <QWidget>

namespace indt::ui {

/// A confusion matrix: a row per true class, shaded by each cell's share of its row.
class ConfusionView : public QWidget {
public:
    ConfusionView(const char* id, const QString& title);
    /// Hides the view without counts, or with more classes than can be told apart.
    void setMatrix(std::vector<std::string> classes, std::vector<double> counts, const char* rowNoun = "held-out row");

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF cellAt(std::size_t truth, std::size_t predicted) const;

    std::vector<std::string> classes_;
    std::vector<double> counts_;
    const char* rowNoun_ = "";
};

} // namespace indt::ui
