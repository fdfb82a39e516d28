// The forms of value that only a material graph's file has.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json_cursor.h"

namespace oriel::graph {

/// Returns the members of an object whose keys are the user's names. Errors call each member `source: kind "name"`.
std::vector<std::pair<std::string, OrderedJsonCursor>> named_members(const OrderedJsonCursor& object,
                                                                     std::string_view kind, std::string_view source);

/// Reads a number, or a list of up to four, into `values`. Returns how many there were.
uint read_numbers(const OrderedJsonCursor& entry, vec4& values);

}  // namespace oriel::graph
