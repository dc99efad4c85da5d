#pragma once

#include "state/lesson.h"

#include <QWidget>

namespace indt::ui {

// The panels below the diagram. Each follows the document and the viewer by itself.

QWidget* makeLessonBar(Lesson& lesson);
QWidget* makeTimelineBar(const Document& document, Playhead& playhead);
QWidget* makeLossPanel(Document& document, Viewer& viewer);
QWidget* makeNetworkPanel(const Viewer& viewer);
QWidget* makeNodePanel(const Viewer& viewer);
QWidget* makeRowsPanel(Viewer& viewer);
QWidget* makeEncodingPanel(const Document& document, Viewer& viewer);
/// For a meta-model.
QWidget* makeAdaptPanel(Document& document, Viewer& viewer);
/// For a shared model: its trees' codes, and beside them the panel that draws new ones.
QWidget* makeMapPanel(Document& document, Viewer& viewer);
QWidget* makeGeneratePanel(Document& document);

} // namespace indt::ui
