#include "base/error.h"

#include <fmt/format.h>

namespace oriel {

void throw_error(fmt::string_view format, fmt::format_args arguments) {
    throw Error(fmt::vformat(format, arguments));
}

void throw_too_many_views(fmt::string_view format, fmt::format_args arguments) {
    throw TooManyViews(fmt::vformat(format, arguments));
}

}  // namespace oriel
