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

/// Registers a table of this program's, in place of any that was imported. Throws if a name is taken or a default is
/// not allowed.
void add_user_table(UserTableKind kind, std::string_view name, std::string_view help, std::vector<UserField> fields);

/// Registers a table that another program has declared, unless this one has declared its own. A table that was imported
/// before gains the fields that it lacks, and takes the newer ranges and help. Throws if one of its fields has another
/// type or default.
void import_user_table(UserTableKind kind, std::string_view name, std::string_view help, std::vector<UserField> fields);

/// The names of all registered tables.
std::vector<std::pair<UserTableKind, std::string>> user_table_names();

/// The users' components alone, as the table of a UserValues.
const FieldTable& user_components();

}  // namespace oriel::scene
