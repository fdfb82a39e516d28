#pragma once

#include <span>
#include <string>
#include <string_view>

namespace oriel {

/// Returns `text` with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Returns the end of a message about a name that is not among `known`. It suggests the nearest name if one is close,
/// and otherwise lists them.
std::string suggest(std::string_view name, std::span<const std::string> known);

}  // namespace oriel
