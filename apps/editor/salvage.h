// Finds the valid edits among those that the library has refused as a whole.
#pragma once

#include <functional>

#include "editor/json.h"

namespace oriel::editor {

struct Salvaged {
    Json json;                          ///< The last value that was accepted.
    std::vector<std::string> left_out;  ///< JSON pointers to the changes that it lacks.
};

/// Moves `accepted` as far toward `refused` as `apply` permits. `apply` either applies a whole value and returns true,
/// or changes nothing.
Salvaged salvage(Json accepted, const Json& refused, const std::function<bool(const Json&)>& apply);

}  // namespace oriel::editor
