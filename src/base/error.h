#pragma once

#include <fmt/core.h>
#include <oriel/error.h>

namespace oriel {

[[noreturn]] void throw_error(fmt::string_view format, fmt::format_args arguments);

/// Throws an Error with a formatted message.
template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw_error(format.get(), fmt::make_format_args(arguments...));
}

}  // namespace oriel
