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

/// The longest that a 1 ms timer has to wait, in milliseconds, from the action to the last view of its result.
double longestStall(Driver& user, const std::function<void()>& action) {
    double longest = 0;
    Stopwatch sinceTick;
    QEventLoop loop;
    QTimer ticker;
    bool wasQuiet = false;
    const auto& explained = user.get<ui::ExplainedRun>("explainedRun");
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longest = std::max(longest, std::exchange(sinceTick, {}).seconds());
        const bool quiet = user.document().activity() == ui::Activity::Idle && !user.viewer().busy() &&
                           !explained.busy() && user.viewer().playhead().playback() == ui::Playback::Still;
        if (std::exchange(wasQuiet, quiet) && quiet) // a tick later, so that the last painting counts
            loop.quit();
    });
    ticker.start(1);
    action();
    loop.exec();
    return 1000 * longest;
}

void timeStalls(benchmark::State& state, const char* recipe) {
    Driver user;
    user.open(publicFile("data/paper/pima.csv"));
    for (const auto& [name, value] : {std::pair{"trees", "100"}, {"recipe", recipe}, {"epochs", "3000"}})
        user.document().set(name, value);
    user.click("train");
    for ([[maybe_unused]] auto round : state)
        state.counters["longest stall, ms"] = longestStall(user, [&] { user.press("fit"); });
}

void timeBrowsing(benchmark::State& state) {
    const std::string path = housingRunFile();
    Driver user;
    user.window.resize(1920, 1080);
    user.settle();
    const auto time = [&](const std::string& name, const std::function<void()>& action) {
        double& longest = state.counters[name + ", ms"].value;
        longest = std::max(longest, longestStall(user, action));
    };
    const auto trigger = [&](const std::string& name, const char* action) {
        time(name, [&] { user.get<QAction>(action).trigger(); });
    };
    for ([[maybe_unused]] auto round : state) {
        time("opening", [&] { user.window.openFile(path); });
        time("Forest", [&] { user.pressTab("Forest"); });
        QScrollBar& bar = *user.get<QListView>("thumbnails").verticalScrollBar();
        for (int tenth = 1; tenth <= 10; ++tenth)
            time("thumbnails", [&] { bar.setValue(bar.maximum() * tenth / 10); });
        time("Trees", [&] { user.pressTab("Trees"); });
        for (const char* tab : {"Loss", "Node", "Rows", "Encoding"}) {
            time(tab, [&] { user.pressTab(tab); });
            trigger("next tree", "nextTreeAction");
            for (const NodeIndex index : {1, 2, 21})
                time("selecting", [&] { user.viewer().select(index); });
        }
        trigger("all branches", "expandAction");
        for (int frame = 0; frame < 40; ++frame)
            time("zooming", [&] { user.diagram().zoomBy(frame < 20 ? 1.5 : 1 / 1.5); });
        trigger("next tree", "nextTreeAction");
    }
}

/// From the click on Stop until the window has the trees decoded and scored, at several moments.
void timeStopButton(benchmark::State& state, const char* method) {
    Driver user;
    double slowest = 0;
    int wait = 400;
    for ([[maybe_unused]] auto round : state) {
        user.open(housingRunFile());
        user.document().set("method", method);
        user.press("fit");
        QTest::qWait(wait = wait * 8 / 5);
        const Stopwatch watch;
        user.press("stop");
        while (user.document().activity() != ui::Activity::Idle)
            QTest::qWait(1);
        slowest = std::max(slowest, watch.seconds());
        user.settle();
    }
    state.counters["slowest stop, ms"] = 1000 * slowest;
}

/// From each kind of edit until the diagram is painted with its new counts and held-out score. The editor's advice and
/// the verdict follow, and are timed too.
void timeEdits(benchmark::State& state) {
    Driver user;
    user.window.resize(1920, 1080);
    user.open(writeScratch("edited.csv", numericCsv(100'000, 20)));
    user.document().set("max-leaves", "16");
    user.document().set("effort", "0.1");
    user.click("findTree");
    user.click("search");
    auto& page = user.get<ui::SmallTreePage>("smallTreePage");
    ui::PairFocus& focus = page.peers().focusOf(Original);
    const auto keepSlowest = [&](const std::string& name, const Stopwatch& watch) {
        double& slowest = state.counters[name + ", ms"].value;
        slowest = std::max(slowest, 1000 * watch.seconds());
    };
    const auto waitWhile = [](const std::function<bool()>& waiting) {
        while (waiting())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    const auto time = [&](const char* name, const std::function<void()>& edit) {
        const auto before = focus.pair();
        const Stopwatch watch;
        edit();
        waitWhile([&] { return focus.pair() == before; });
        page.views().front()->repaint();
        keepSlowest(name, watch);
        waitWhile([&] { return page.editor().busy(); });
        keepSlowest("advice", watch);
        waitWhile([&] { return page.peers().busy(); });
        keepSlowest("verdict", watch);
    };
    const Stopwatch selecting;
    focus.select(1);
    waitWhile([&] { return page.editor().busy(); });
    keepSlowest("first advice", selecting);
    for ([[maybe_unused]] auto round : state) {
        const auto apply = [&](const char* name, const ui::TreeEditor::Change& change) {
            time(name, [&] { page.editor().apply(change); });
        };
        apply("threshold", Edit::TypeThreshold{"0.4321"});
        apply("column", Edit::AskBest{7});
        apply("prune", Edit::Prune());
        apply("grow", Edit::AskBest());
        for (int step = 0; step < 4; ++step)
            time("undo", [&] { user.search().history().undo(); });
    }
}

/// From a changed cell until the waterfall is painted anew, for 500 trees of the bank marketing set.
void timeWhatIf(benchmark::State& state, const char* depth) {
    Driver user;
    user.window.resize(1920, 1080);
    user.click("explainModelCard");
    user.open(publicFile("data/tabular/bank_marketing.csv"));
    user.document().set("trees", "500");
    user.document().set("depth", depth);
    const double training = longestStall(user, [&] { user.press("train"); });
    auto& study = *user.window.findChild<ui::EffectsStudy*>();
    user.click("showTestingNodes");
    const double browsing = longestStall(user, [&] { study.chooseFeature(5); }); // the balance, which has most steps
    state.counters["longest stall, ms"] = std::max(training, browsing);
    user.showTab("Why this row");
    state.counters["nodes"] = static_cast<double>(nodeCount(user.document().run().forest->trees));
    auto& waterfall = user.get<ui::PlotView>("waterfall");
    QLineEdit& age = *user.window.findChild<QLineEdit*>("whatIfCell");
    timeFrames(state, waterfall, [&](int frame) {
        const auto before = waterfall.plot();
        age.setText(QString::number(18 + frame % 40));
        while (waterfall.plot() == before)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
}

} // namespace

void addWindowBenchmarks() {
    addBenchmark(
        "window, panning", [](auto& state) { timeDiagram(state, false); }, 200);
    addBenchmark(
        "window, zooming", [](auto& state) { timeDiagram(state, true); }, 200);
    addBenchmark("window, editing a tree of 100,000 rows", timeEdits, 5);
    for (const char* depth : {"6", "12", "0"})
        addBenchmark(
            std::string("window, what if, 500 trees of depth ") + depth, [=](auto& state) { timeWhatIf(state, depth); },
            100);
    addBenchmark("window, 1000 thumbnails", timeThumbnails, 100);
    addBenchmark("window, preview of a million rows", timePreview, 100);
    addBenchmark("window, stalls in browsing 100 unlimited housing trees", timeBrowsing, 1);
    for (const char* method : {"single", "meta", "shared"})
        addBenchmark(
            std::string("window, Stop in fitting them, ") + method, [=](auto& state) { timeStopButton(state, method); },
            7);
    for (const char* recipe : {"exact", "paper"})
        addBenchmark(
            std::string("window, fitting 100 trees, ") + recipe, [=](auto& state) { timeStalls(state, recipe); }, 1);
}

} // namespace indt::test
