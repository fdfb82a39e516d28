#pragma once

#include <oriel/error.h>

#include <functional>
#include <string>

namespace oriel::test {

/// The message of the Error that `action` throws.
inline std::string refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(accepted)";
}

}  // namespace oriel::test
