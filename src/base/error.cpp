#include "base/error.h"

#include <fmt/format.h>

namespace oriel {

std::string printable(std::string_view text) {
    // The library also adds quotes, and escapes quotes and backslashes. Without that, a second pass changes nothing.
    const std::string quoted = fmt::format("{:?}", text);
    std::string result;
    for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
        if (quoted[i] == '\\' && (quoted[i + 1] == '\\' || quoted[i + 1] == '"')) ++i;
        result += quoted[i];
    }
    return result;
}

void throw_error(fmt::string_view format, fmt::format_args arguments) {
    throw Error(printable(fmt::vformat(format, arguments)));
}

void throw_too_many_views(fmt::string_view format, fmt::format_args arguments) {
    throw TooManyViews(printable(fmt::vformat(format, arguments)));
}

}  // namespace oriel
