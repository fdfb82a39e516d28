#pragma once

#include <oriel/scatter_modifiers.h>

#include "scene/io/user_tables.h"
#include "scene/scatter/steps.h"

namespace oriel::scene {

/// Registers a user's modifier, under the same rules as `add_user_table`.
void add_user_modifier(std::string_view name, std::string_view help, std::vector<UserField> fields,
                       ModifierFunction apply, double reach);

/// False for a modifier that is only known from a host's schema, and that therefore does nothing here.
bool has_user_modifier(const std::string& name);

/// Binds a registered modifier to its values, and adds its own reach to `reach`. Its errors begin with `place`.
Step::Apply bind_user_modifier(const std::string& name, const UserValues::mapped_type& values, const std::string& place,
                               double& reach);

}  // namespace oriel::scene
