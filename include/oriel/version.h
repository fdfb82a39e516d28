#pragma once

#include <string_view>

namespace oriel::inline v1 {

/// The library's version, as MAJOR.MINOR.PATCH.
std::string_view version();

}  // namespace oriel::inline v1
