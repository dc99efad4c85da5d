#pragma once

#include "base/message.h"

#include <cstddef>
#include <stdexcept>
#include <string>

namespace indt {

/// Where in the input something went wrong. Empty and zero mean "not known".
struct Place {
    std::string file;
    std::size_t line = 0;
    std::string column;
};

/// Bad input, or a failed read or write. The text names the place, the cause and the remedy.
class Error : public std::runtime_error {
public:
    explicit Error(const Message& message) : std::runtime_error(message.withFlags()), message_(message) {}
    Error(const Place& place, const Message& message);

    /// `what` gives the same, worded for the command line.
    const Message& message() const { return message_; }

private:
    Message message_;
};

/// A setting whose value makes no sense, whatever the data.
class UsageError : public Error {
public:
    using Error::Error;
};

} // namespace indt
