#include "state/lesson.h"

#include "look/widgets.h"
#include "reading/source/data_file.h"
#include "state/tree_search.h"

namespace indt::ui {

Lesson::Lesson(Document& document, Viewer& viewer) : document_(document), viewer_(viewer) {
    connect(&document, &Document::opened, this, [this] {
        state_ = document_.path().toStdString().starts_with(builtInFolder) ? State::Waiting : State::Over;
        refresh();
    });
    connect(&document, &Document::fitEnded, this, &Lesson::begin);
    document.onAnyChange(this, [this] { refresh(); });
    connect(&viewer.playhead(), &Playhead::moved, this, [this] {
        slow_ &= viewer_.playhead().playback() == Playback::Replay;
        refresh();
    });
    connect(&viewer, &Viewer::pairChanged, this, &Lesson::refresh);
}

void Lesson::begin() {
    if (state_ != State::Waiting || viewer_.playhead().frames() < 2)
        return;
    state_ = State::Running;
    told_.clear();
    slow_ = true;
    viewer_.playhead().replaySlowly();
    emit began();
}

void Lesson::lingerOnNews() {
    constexpr std::chrono::milliseconds readingTime(4'500);
    if (slow_ && told_.insert(stageOf(*viewer_.pair(), viewer_.playhead().epoch())).second)
        viewer_.playhead().linger(readingTime);
}

void Lesson::refresh() {
    const Playhead& playhead = viewer_.playhead();
    const auto& pair = viewer_.pair();
    const Experiment* fit = document_.notebook().rowOf(document_.run());
    const bool ownPair = pair && pair->kind == PairKind::Reconstruction && !viewer_.hasGuest();
    const bool atEnd = !document_.live() && playhead.frame() + 1 >= playhead.frames();
    suggestion_.reset();
    if (state_ != State::Running || !ownPair || (atEnd && fit == nullptr)) {
        line_.clear();
    } else if (atEnd) {
        if (document_.isFree())
            suggestion_ = nextThingToTry(document_.notebook(), document_.search().found() != nullptr);
        line_ = shown(conclusionOf(*fit) + (suggestion_ ? " " + suggestion_->invitation : ""));
    } else if (pair->moment.model == playhead.moment().model) { // otherwise that moment's pair is still to come
        line_ = shown(narrationOf(*pair, playhead.epoch()));
        lingerOnNews();
    }
    emit changed();
}

void Lesson::takeSuggestion() {
    if (!suggestion_)
        return;
    const std::optional<FitOptions> options = suggestion_->fit;
    if (!options) {
        dismiss();
        emit smallTreeWanted();
        return;
    }
    Settings settings = document_.settings();
    settings.fitting.method = options->method;
    settings.fitting.recipe = options->recipe;
    document_.changeSettings(std::move(settings));
    emit fitWanted();
}

void Lesson::dismiss() {
    state_ = State::Over;
    if (slow_)
        viewer_.playhead().goToEnd();
    refresh();
}

} // namespace indt::ui
