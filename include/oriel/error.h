#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace oriel {

/// The exception that every function of Oriel throws. Its message names the file or argument, the place in it, and the
/// remedy.
class Error : public std::runtime_error {
public:
    /// Takes the message.
    using std::runtime_error::runtime_error;
};

/// Returns text from a file as one line of valid UTF-8 that is safe to print on a terminal. Control characters and
/// stray bytes become escapes such as `\x1b`. Oriel's errors and warnings are already escaped in this way.
std::string printable(std::string_view text);

}  // namespace oriel
