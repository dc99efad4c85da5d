#pragma once

#include "state/viewer.h"

#include <QListView>

namespace indt::ui {

/// A small picture of every tree, coloured by error, the worst first. Only those in view are painted.
class Thumbnails : public QListView {
    Q_OBJECT

public:
    explicit Thumbnails(Viewer& viewer);

signals:
    void treeOpened();
};

} // namespace indt::ui
