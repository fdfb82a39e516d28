#pragma once

#include <span>
#include <string>
#include <string_view>

namespace oriel {

/// `text` with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// The end of a message about a name that is not among `known`: the nearest one if it is close, or else a list.
std::string suggest(std::string_view name, std::span<const std::string> known);

}  // namespace oriel
