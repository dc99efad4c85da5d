#include "support/suite.h"

#include "base/time_left.h"

namespace indt::test {

class TimeLeftTest : public QObject {
    Q_OBJECT

private slots:
    void aSteadyPaceGivesTheTrueTime() {
        for (const auto& [whole, words] :
             {std::pair{9.5, "about 8 s left"}, {43.0, "about 40 s left"}, {602.0, "about 10 min left"}}) {
            TimeLeft left;
            QCOMPARE(left.after("Fitting", 0, 100), "");
            QCOMPARE(left.after("Fitting", 0.5 / whole, 100.5), "");
            QCOMPARE(left.after("Fitting", 2 / whole, 102), words);
        }
    }

    void aQuickStartIsForgotten() {
        TimeLeft left;
        std::string words = left.after("Fitting", 0, 0);
        for (int second = 1; second <= 20; ++second)
            words = left.after("Fitting", 0.5 + second / 100.0, second);
        QCOMPARE(words, "about 30 s left");
    }

    void aJobsOwnOutlookStandsForItsPhase() {
        TimeLeft left;
        left.expect({"Learning", 0.972, 21});
        QCOMPARE(left.after("Learning", 0.5, 0), "97.2% of the nodes exact");
        QCOMPARE(left.after("Learning", 0.5, 2), "97.2% of the nodes exact, about 20 s left");
        QCOMPARE(left.after("Decoding", 0, 3), "");
    }

    void saysNothingWithoutAPace() {
        TimeLeft left;
        left.after("Growing", 0.2, 0);
        QCOMPARE(left.after("Growing", 0.2, 5), "");
        QCOMPARE(left.after("Fitting", 0.9, 6), "");
    }
};

const bool timeLeftRegistered = registerSuite<TimeLeftTest>("time_left");

} // namespace indt::test

#include "time_left_test.moc"
