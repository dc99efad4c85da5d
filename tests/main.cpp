#include "support/fixtures.h"
#include "support/suite.h"

int main(int argc, char** argv) {
    return indt::test::runWithoutDisplay(argc, argv, indt::test::runSuite);
}
