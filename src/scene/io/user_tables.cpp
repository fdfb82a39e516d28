#include "scene/io/user_tables.h"

#include <algorithm>
#include <list>

#include "base/error.h"
#include "base/field_io.h"
#include "scene/io/scene_file.h"

namespace oriel::scene {
namespace {

using Values = UserValues::mapped_type;

/// A table, and the texts that its fields point into.
struct UserTable {
    std::list<std::string> texts;
    FieldTable table;

    std::string_view keep(std::string_view text) { return texts.emplace_back(text); }
};

const Values& no_values() {
    static const Values values;
    return values;
}

FieldTable& component_table() {
    static const UserValues none;
    static FieldTable table{.defaults = &none};
    return table;
}

void check_name(std::string_view name, const FieldTable& siblings, std::string_view place) {
    const auto allowed = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
    };
    if (name.empty() || !std::ranges::all_of(name, allowed)) {
        fail("{}: the name \"{}\" must be made of a to z, 0 to 9 and _", place, name);
    }
    if (std::ranges::count(siblings.fields, name, &Field::name) != 0) fail("{}: the name \"{}\" is taken", place, name);
}

void add_field(UserTable& table, UserField declared, std::string_view place) {
    Field& field = declared.field;
    check_name(field.name, table.table, place);
    for (std::string_view* text : {&field.name, &field.help, &field.unit}) *text = table.keep(*text);
    for (std::string_view& choice : field.choices) choice = table.keep(choice);
    const std::string name(field.name);
    field.get = [name, initial = declared.initial](const void* owner) {
        const Values& values = *static_cast<const Values*>(owner);
        const auto found = values.find(name);
        return std::optional(found == values.end() ? initial : found->second);
    };
    field.set = [name](void* owner, const FieldValue& value) { (*static_cast<Values*>(owner))[name] = value; };
    table.table.fields.push_back(std::move(field));
    try {
        Values scratch;
        set_field(table.table, &scratch, name, get_field(table.table, &scratch, name));
    } catch (const Error& error) {
        fail("{}: the default of {}", place, error.what());
    }
}

/// The field by which an owner holds a table's values, in the UserValues that `values_of` finds in it.
template <class Owner, class Access>
Field group_field(std::string_view name, std::string_view help, const FieldTable& table, bool always_present,
                  Access values_of) {
    return {.name = name,
            .help = help,
            .kind = Field::Kind::object,
            .table = [&table]() -> const FieldTable& { return table; },
            .open = [=](void* owner) -> void* { return &values_of(*static_cast<Owner*>(owner))[std::string(name)]; },
            .items = [=](const void* owner) -> std::vector<const void*> {
                const UserValues& values = values_of(*static_cast<const Owner*>(owner));
                if (const auto found = values.find(name); found != values.end()) return {&found->second};
                if (always_present) return {&no_values()};
                return {};
            }};
}

}  // namespace

void add_user_table(UserTableKind kind, std::string_view name, std::string_view help, std::vector<UserField> fields) {
    const bool is_settings = kind == UserTableKind::settings;
    const bool is_modifier = kind == UserTableKind::modifier;
    FieldTable& owner = is_settings   ? extensible_table_of<RenderSettings>()
                        : is_modifier ? extensible_table_of<ModifierEntry>()
                                      : extensible_table_of<Entity>();
    const std::string place = std::string(is_settings   ? "the settings "
                                          : is_modifier ? "the modifier "
                                                        : "the component ")
                                  .append(name);
    check_name(name, owner, place);

    std::list<UserTable> added(1);
    UserTable& table = added.front();
    table.table.defaults = &no_values();
    for (UserField& field : fields) add_field(table, std::move(field), place);
    name = table.keep(name);
    help = table.keep(help);
    static std::list<UserTable> tables;
    tables.splice(tables.end(), added);

    const auto member = [](auto& holder) -> auto& { return holder.user; };
    if (is_settings) {
        owner.fields.push_back(group_field<RenderSettings>(name, help, table.table, true, member));
        return;
    }
    if (is_modifier) {
        owner.fields.push_back(group_field<ModifierEntry>(name, help, table.table, false, member));
        return;
    }
    const auto itself = [](auto& values) -> auto& { return values; };
    owner.fields.push_back(group_field<Entity>(name, help, table.table, false, member));
    component_table().fields.push_back(group_field<UserValues>(name, help, table.table, false, itself));
}

const FieldTable& user_components() {
    return component_table();
}

}  // namespace oriel::scene
