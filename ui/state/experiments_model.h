#pragma once

#include "state/document.h"

#include <QAbstractTableModel>

namespace indt::ui {

/// A row per fit: its name, the settings that differ, and its figures. Names and ticks change the document.
class ExperimentsModel : public QAbstractTableModel {
public:
    static constexpr std::array shownFigures{Figure::Loss,       Figure::ThresholdError, Figure::Rerouted,
                                             Figure::ExactShare, Figure::Epochs,         Figure::Parameters,
                                             Figure::Seconds};
    enum { SortRole = Qt::UserRole, NumberRole };

    explicit ExperimentsModel(Document& document);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();
    /// Each is null or empty for a column of another kind.
    const Setting* settingAt(int column) const;
    std::optional<Figure> figureAt(int column) const;
    QVariant nameData(const Experiment& row, int role) const;

    Document& document_;
    std::vector<Experiment> rows_;
    std::vector<const Setting*> settings_;
};

} // namespace indt::ui
