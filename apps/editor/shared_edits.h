// Editing several entities through one form.
#pragma once

#include <set>
#include <span>

#include "editor/json.h"

namespace oriel::editor {

/// The JSON of the first entity, without its name, and without the components and lists that the others lack.
Json common_keys(std::span<const Json> entities);

/// The JSON pointers to the values that are not the same in all the entities.
std::set<std::string> mixed_values(std::span<const Json> entities);

/// Makes in `target` the changes that lead from `before` to `after`, and leaves the rest of it alone.
void repeat_changes(const Json& before, const Json& after, Json& target, const std::string& object_key = {});

}  // namespace oriel::editor
