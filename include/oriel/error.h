#pragma once

#include <stdexcept>

namespace oriel {

/// What every function of Oriel throws. The message names the file or argument, the place in it and the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace oriel
