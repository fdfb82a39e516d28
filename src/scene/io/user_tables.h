// The field tables that users add to the settings, to entities and to the modifiers of scatters.
#pragma once

#include "base/fields.h"

namespace oriel::scene {

enum class UserTableKind { settings, component, modifier };

/// A field without its functions, whose texts may be temporary.
struct UserField {
    Field field;
    FieldValue initial;
};

/// Registers a table. Throws if a name is taken or a default is not allowed. No other thread may use a field table
/// meanwhile.
void add_user_table(UserTableKind kind, std::string_view name, std::string_view help, std::vector<UserField> fields);

/// The users' components alone, as the table of a UserValues.
const FieldTable& user_components();

}  // namespace oriel::scene
