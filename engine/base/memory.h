#pragma once

#include "base/message.h"

#include <string_view>

namespace indt {

/// Refuses a job that needs more bytes than the machine, or this process's limit, provides.
void requireMemory(double bytes, std::string_view job, const Message& remedy);

} // namespace indt
