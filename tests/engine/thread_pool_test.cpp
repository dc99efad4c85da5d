#include "support/suite.h"

#include "base/thread_pool.h"

#include <pthread.h>

#include <latch>
#include <set>

namespace indt::test {

class ThreadPoolTest : public QObject {
    Q_OBJECT

    static std::vector<int> visitsBy(ThreadPool& pool) {
        std::vector<int> visits(100);
        pool.forEach(visits.size(), [&](std::size_t item, std::size_t) { ++visits[item]; });
        return visits;
    }

private slots:
    void visitsEveryItemOnce() {
        ThreadPool pool(4, 100);
        QCOMPARE(pool.size(), 4U);
        QCOMPARE(visitsBy(pool), std::vector<int>(100, 1));
    }

    void hasNoMoreWorkersThanItems() {
        ThreadPool pool(8, 2);
        QCOMPARE(pool.size(), 2U);
        pool.forEach(0, [](std::size_t, std::size_t) { QFAIL("There is no item."); });
    }

    void workersRunAtOnceEachOnItsOwnThread() {
        ThreadPool pool(3, 3);
        std::latch allHere(3);
        std::array<std::thread::id, 3> threads;
        pool.forEach(3, [&](std::size_t, std::size_t worker) {
            threads.at(worker) = std::this_thread::get_id();
            allHere.arrive_and_wait();
        });
        QCOMPARE(std::set(threads.begin(), threads.end()).size(), 3U);
        QVERIFY(threads[0] == std::this_thread::get_id());
    }

    void aLoopHasEndedWhenItReturns() {
        ThreadPool pool(4, 100);
        std::vector<std::size_t> lastLoop(7);
        for (std::size_t loop = 1; loop <= 2'000; ++loop) {
            const std::size_t count = 1 + loop % lastLoop.size();
            pool.forEach(count, [&](std::size_t item, std::size_t) { lastLoop[item] = loop; });
            QCOMPARE(static_cast<std::size_t>(std::ranges::count(lastLoop, loop)), count);
        }
    }

    void anotherThreadsErrorReachesTheCallerAndSpoilsNothing() {
        ThreadPool pool(2, 100);
        std::latch bothHere(2);
        const auto failOffTheCaller = [&](std::size_t, std::size_t worker) {
            bothHere.arrive_and_wait();
            if (worker != 0)
                throw Error("It failed.");
        };
        QCOMPARE(errorOf([&] { pool.forEach(2, failOffTheCaller); }), "It failed.");
        QCOMPARE(visitsBy(pool), std::vector<int>(100, 1));
    }

    void anErrorEndsTheLoop() {
        ThreadPool pool(4, 100);
        std::atomic<std::size_t> begun = 0;
        const auto fail = [&](std::size_t, std::size_t) {
            ++begun;
            throw Error("It failed.");
        };
        QCOMPARE(errorOf([&] { pool.forEach(100, fail); }), "It failed.");
        QVERIFY(begun <= pool.size());
    }

    void goesOnWhenThreadsFailToStart() {
        pthread_attr_t usual;
        pthread_attr_t impossible;
        pthread_getattr_default_np(&usual);
        pthread_attr_init(&impossible);
        pthread_attr_setstacksize(&impossible, std::size_t{1} << 60U);
        pthread_setattr_default_np(&impossible);
        ThreadPool pool(4, 100);
        pthread_setattr_default_np(&usual);
        for (pthread_attr_t* attributes : {&usual, &impossible})
            pthread_attr_destroy(attributes);
        QCOMPARE(pool.size(), 1U);
        QCOMPARE(visitsBy(pool), std::vector<int>(100, 1));
    }
};

const bool threadPoolRegistered = registerSuite<ThreadPoolTest>("thread_pool");

} // namespace indt::test

#include "thread_pool_test.moc"
