#pragma once

#include "state/viewer.h"
#include "views/narration.h"

#include <set>

namespace indt::ui {

/// Replays a sample's first fit slowly, says what each moment of a fit shows, and at the end offers what to try next.
/// It lasts until it is dismissed, its last suggestion is taken, or another file is opened.
class Lesson : public QObject {
    Q_OBJECT

public:
    Lesson(Document& document, Viewer& viewer);

    /// Empty while there is nothing to say.
    const QString& line() const { return line_; }
    const std::optional<Suggestion>& suggestion() const { return suggestion_; }
    void takeSuggestion();
    void dismiss();

signals:
    void began();
    void changed();
    /// The suggestion is taken, and its settings are in place.
    void fitWanted();
    void smallTreeWanted();

private:
    enum class State { Waiting, Running, Over };

    void begin();
    void refresh();
    /// Holds the slow replay at the first sight of each stage, for the time it takes to read of it.
    void lingerOnNews();

    Document& document_;
    Viewer& viewer_;
    State state_ = State::Over;
    bool slow_ = false;
    std::set<FitStage> told_;
    QString line_;
    std::optional<Suggestion> suggestion_;
};

} // namespace indt::ui
