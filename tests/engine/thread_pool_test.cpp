#include "support/suite.h"

#include "base/thread_pool.h"

#include <pthread.h>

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
