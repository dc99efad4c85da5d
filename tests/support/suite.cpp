#include "support/suite.h"

#include <map>

namespace indt::test {
namespace {

auto& suites() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* name, const std::function<std::unique_ptr<QObject>()>& make) {
    return suites().emplace(name, make).second;
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

int runSuite(int argc, char** argv) {
    if (argc < 2 || !suites().contains(argv[1]))
        qFatal("Name a suite: the NAME of a NAME_test.cpp.");
    const std::unique_ptr<QObject> suite = suites()[argv[1]]();
    return QTest::qExec(suite.get(), argc - 1, argv + 1);
}

} // namespace indt::test
