#include "bench/bench.h"
#include "ui/driver.h"

#include <QListView>
#include <QScrollBar>
#include <QTest>

namespace indt::test {
namespace {

/// Reports the mean as the benchmark's time, and the slowest frame beside it.
void timeFrames(benchmark::State& state, QWidget& widget, const std::function<void(int frame)>& change) {
    double slowest = 0;
    int frame = 0;
    for ([[maybe_unused]] auto round : state) {
        const Stopwatch watch;
        change(frame++);
        widget.repaint();
        slowest = std::max(slowest, watch.seconds());
    }
    state.counters["slowest frame, ms"] = 1000 * slowest;
}

void timeDiagram(benchmark::State& state, bool zooming) {
    Driver user;
    user.window.resize(1920, 1080);
    user.open(writeScratch("large.csv", numericCsv(48'000, 6)));
    for (const auto& [name, value] : {std::pair{"trees", "1"}, {"depth", "0"}, {"recipe", "exact"}})
        user.document().set(name, value);
    user.trainAndFit();
    user.trigger("expandAction");
    ui::PairView& view = user.diagram();
    state.counters["nodes"] = static_cast<double>(view.scene()->layout().places.size());
    user.viewer().select(view.scene()->layout().places[view.scene()->layout().places.size() / 2].node->index);
    if (!zooming)
        view.zoomBy(0.6 / view.zoom());
    timeFrames(state, view, [&](int frame) {
        if (zooming)
            view.zoomBy(frame / 50 % 2 == 0 ? 1.15 : 1 / 1.15);
        else
            QTest::keyClick(&view, frame / 100 % 2 == 0 ? Qt::Key_Left : Qt::Key_Right, Qt::ShiftModifier);
    });
}

void timeScrolling(benchmark::State& state, QAbstractItemView& view) {
    timeFrames(state, *view.viewport(), [&](int frame) {
        view.verticalScrollBar()->setValue(view.verticalScrollBar()->maximum() / 100 * frame);
    });
}

void timeThumbnails(benchmark::State& state) {
    Driver user;
    user.open(":/samples/breast_cancer.csv");
    user.document().set("trees", "1000");
    user.trainAndFit();
    user.showTab("Forest");
    timeScrolling(state, user.get<QListView>("thumbnails"));
}

void timePreview(benchmark::State& state) {
    Driver user;
    user.open(writeScratch("long.csv", numericCsv(1'000'000, 8)));
    timeScrolling(state, user.get<QTableView>("cells"));
}

/// The longest that a 1 ms timer has to wait, from the click on Fit to the last view of its result.
void timeStalls(benchmark::State& state, const char* recipe) {
    Driver user;
    user.open(sharedFile("data/paper/pima.csv"));
    for (const auto& [name, value] : {std::pair{"trees", "100"}, {"recipe", recipe}, {"epochs", "3000"}})
        user.document().set(name, value);
    user.click("train");
    double longest = 0;
    Stopwatch sinceTick;
    QEventLoop loop;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longest = std::max(longest, std::exchange(sinceTick, {}).seconds());
        if (user.document().activity() == ui::Activity::Idle && !user.viewer().busy() &&
            user.viewer().playhead().playback() == ui::Playback::Still)
            loop.quit();
    });
    for ([[maybe_unused]] auto round : state) {
        sinceTick = {};
        ticker.start(1);
        user.press("fit");
        loop.exec();
    }
    state.counters["longest stall, ms"] = 1000 * longest;
}

} // namespace

void addWindowBenchmarks() {
    addBenchmark(
        "window, panning", [](auto& state) { timeDiagram(state, false); }, 200);
    addBenchmark(
        "window, zooming", [](auto& state) { timeDiagram(state, true); }, 200);
    addBenchmark("window, 1000 thumbnails", timeThumbnails, 100);
    addBenchmark("window, preview of a million rows", timePreview, 100);
    for (const char* recipe : {"exact", "paper"})
        addBenchmark(
            std::string("window, fitting 100 trees, ") + recipe, [=](auto& state) { timeStalls(state, recipe); }, 1);
}

} // namespace indt::test
