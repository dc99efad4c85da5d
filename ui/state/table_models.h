#pragma once

#include "state/document.h"

#include <QAbstractTableModel>

namespace indt::ui {

/// The file's cells, as they were read.
class PreviewModel : public QAbstractTableModel {
public:
    explicit PreviewModel(const Document& document);
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Table> table_;
};

/// A row for each of the file's columns. Its check boxes and names change the reading options.
class ColumnsModel : public QAbstractTableModel {
public:
    enum Field { Name, Type, Missing, Remark, Fields };

    explicit ColumnsModel(Document& document);
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    bool isCheckable(const QModelIndex& index) const;
    bool isEditable(const QModelIndex& index) const;
    std::string textOf(const QModelIndex& index) const;

    Document& document_;
    std::shared_ptr<const Table> table_;
};

} // namespace indt::ui
