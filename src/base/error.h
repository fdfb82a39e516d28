#pragma once

#include <fmt/format.h>
#include <oriel/error.h>

namespace oriel {

[[noreturn]] void throw_error(fmt::string_view format, fmt::format_args arguments);

/// Throws an Error with a formatted message, which is made `printable`.
template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw_error(format.get(), fmt::make_format_args(arguments...));
}

/// Runs `load`, and adds to its error the place that named what was loaded.
template <class Load>
auto referred_from(const std::string& place, const Load& load) {
    try {
        return load();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

/// An Error that rendering fewer views at once might avoid.
class TooManyViews : public Error {
public:
    using Error::Error;
};

[[noreturn]] void throw_too_many_views(fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn]] void fail_for_size(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw_too_many_views(format.get(), fmt::make_format_args(arguments...));
}

}  // namespace oriel
