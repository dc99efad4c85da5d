#include "cli/command.h"
#include "window/application.h"

#include <iostream>

namespace {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, Interrupted = 130 };

int fail(const char* message, ExitStatus status) {
    std::cerr << "indt: " << message << '\n';
    return status;
}

} // namespace

int main(int argc, char** argv) {
    using namespace indt;
    try {
        const cli::Invocation invocation = cli::parse(argc, argv);
        if (invocation.command == nullptr && invocation.reply.empty())
            return ui::runWindow(argv[0], invocation.arguments.data);
        cli::Console console;
        if (invocation.command == nullptr)
            console.print(invocation.reply);
        else
            invocation.command(invocation.arguments, console);
        return Done;
    } catch (const cli::Interrupted&) {
        return Interrupted;
    } catch (const Stopped&) {
        return fail("interrupted; nothing was written.", Interrupted);
    } catch (const UsageError& error) {
        return fail(error.what(), WrongUsage);
    } catch (const std::bad_alloc&) {
        return fail("out of memory. Use fewer rows, fewer --trees or a lower --depth.", Failed);
    } catch (const std::exception& error) {
        return fail(error.what(), Failed);
    }
}
