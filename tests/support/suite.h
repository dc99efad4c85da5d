#pragma once

#include "base/error.h"

#include <QTest>

#include <functional>
#include <memory>

namespace indt::test {

/// Makes a test class known under its file's name, which is the test program's first argument.
bool registerSuite(const char* name, const std::function<std::unique_ptr<QObject>()>& make);

template <class Suite>
bool registerSuite(const char* name) {
    return registerSuite(name, [] { return std::make_unique<Suite>(); });
}

int runSuite(int argc, char** argv);

/// The message of the error that the action throws; empty if it throws none.
QString errorOf(const std::function<void()>& action);

} // namespace indt::test

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole.left(2000)));                                                  \
    } while (false)

#define VERIFY_CLOSE(actual, expected, tolerance)                                                                      \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance), qPrintable(QString::number(actual, 'g', 12)))

#define VERIFY_AT_LEAST(actual, least) QVERIFY2((actual) >= (least), qPrintable(QString::number(actual)))
// NOLINTEND(bugprone-macro-parentheses)
