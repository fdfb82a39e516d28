#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace oriel {

/// What every function of Oriel throws. The message names the file or argument, the place in it and the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Text from a file as one line of valid UTF-8 that is safe on a terminal: control characters and stray bytes become
/// escapes such as `\x1b`. Oriel's errors and warnings have already passed through it.
std::string printable(std::string_view text);

}  // namespace oriel
