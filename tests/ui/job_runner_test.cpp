#include "support/suite.h"

#include "state/job_runner.h"

#include <QSignalSpy>

namespace indt::test {

class JobRunnerTest : public QObject {
    Q_OBJECT

    QStringList delivered_;

    ui::JobRunner::Job quick(const QString& name) {
        return [this, name](const ui::JobContext&) -> ui::Delivery { return [this, name] { delivered_ << name; }; };
    }

    /// Runs until it is asked to stop, and then posts and returns. It says whether it had been abandoned.
    ui::JobRunner::Job endless(std::atomic<bool>& abandoned) {
        return [this, &abandoned](const ui::JobContext& job) -> ui::Delivery {
            while (!job.stopRequested())
                std::this_thread::yield();
            abandoned = job.abandoned.stop_requested();
            job.post([this] { delivered_ << "posted"; });
            return [this] { delivered_ << "endless"; };
        };
    }

    static QStringList failuresOf(const std::function<void()>& work) {
        ui::JobRunner runner;
        QStringList failures;
        connect(&runner, &ui::JobRunner::failed, &runner, [&](const QString& message) { failures << message; });
        runner.start([&](const ui::JobContext&) -> ui::Delivery {
            work();
            return {};
        });
        return QSignalSpy(&runner, &ui::JobRunner::idle).wait() ? failures : QStringList("It never ended.");
    }

private slots:
    void init() { delivered_.clear(); }

    void worksOffTheGuiThreadAndDeliversOnItInOrder() {
        ui::JobRunner runner;
        const QSignalSpy idle(&runner, &ui::JobRunner::idle);
        const auto where = [gui = std::this_thread::get_id()] {
            return QString(std::this_thread::get_id() == gui ? "gui" : "other");
        };
        connect(&runner, &ui::JobRunner::progressed, this, [&](const QString& phase) { delivered_ << phase; });
        runner.start([&](const ui::JobContext& job) -> ui::Delivery {
            job.report("Working", 0);
            job.post([&] { delivered_ << "posted on " + where(); });
            return [&, worked = where()] { delivered_ << "worked on " + worked << "ended on " + where(); };
        });
        QVERIFY(runner.busy() && delivered_.isEmpty());
        QTRY_COMPARE(idle.size(), 1);
        QCOMPARE(delivered_.join(", "), "Working, posted on gui, worked on other, ended on gui");
    }

    void aStoppedJobDeliversAndACancelledOneDoesNot() {
        for (const bool cancel : {false, true}) {
            std::atomic<bool> abandoned = !cancel;
            ui::JobRunner runner;
            runner.start(endless(abandoned));
            runner.follow(quick("waiting"));
            cancel ? runner.cancel() : runner.stop();
            QTRY_VERIFY(!runner.busy());
            QCOMPARE(std::exchange(delivered_, {}).join(' '), cancel ? "" : "posted endless");
            QCOMPARE(abandoned.load(), cancel);
        }
    }

    void aNewJobDropsTheResultsOfTheOld() {
        std::atomic<bool> abandoned = false;
        ui::JobRunner runner;
        const QSignalSpy idle(&runner, &ui::JobRunner::idle);
        runner.start(endless(abandoned));
        runner.start(quick("new"));
        QTRY_VERIFY(!runner.busy());
        QCOMPARE(delivered_, QStringList("new"));
        QVERIFY(abandoned && idle.size() == 1);
    }

    void ofTheJobsThatFollowOnlyTheLatestRuns() {
        ui::JobRunner runner;
        for (const char* name : {"first", "second", "third"})
            runner.follow(quick(name));
        QTRY_VERIFY(!runner.busy());
        QCOMPARE(delivered_.join(' '), "first third");
    }

    void errorsAreWordedForTheWindow() {
        QCOMPARE(failuresOf([] { throw Error("Lower {trees}."_message); }), QStringList("Lower “Trees”."));
        VERIFY_CONTAINS(failuresOf([] { throw std::bad_alloc(); }).join(""), "not enough memory");
        QCOMPARE(failuresOf([] { throw Stopped(); }), QStringList());
    }

    void aRunnerThatGoesEndsItsJobFirst() {
        std::atomic<bool> abandoned = false;
        ui::JobRunner().start(endless(abandoned));
        QCoreApplication::processEvents();
        QVERIFY(abandoned && delivered_.isEmpty());
    }
};

const bool jobRunnerRegistered = registerSuite<JobRunnerTest>("job_runner");

} // namespace indt::test

#include "job_runner_test.moc"
