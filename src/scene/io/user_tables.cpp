#include "scene/io/user_tables.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>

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

std::atomic<const FieldTable*>& latest_component_table() {
    static const UserValues none;
    static const FieldTable first{.defaults = &none};
    static std::atomic<const FieldTable*> latest = &first;
    return latest;
}

/// Tables are only ever added, since other threads may still be reading the earlier ones.
struct Registry {
    struct Declared {
        const FieldTable* table = nullptr;
        bool is_imported = false;
    };

    std::mutex mutex;
    std::list<UserTable> tables;
    std::list<FieldTable> owners;
    std::map<std::pair<UserTableKind, std::string>, Declared> declared;
};

Registry& registry() {
    static Registry all;
    return all;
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
            .is_hosts = true,
            .table = [&table]() -> const FieldTable& { return table; },
            .open = [=](void* owner) -> void* { return &values_of(*static_cast<Owner*>(owner))[std::string(name)]; },
            .items = [=](const void* owner) -> std::vector<const void*> {
                const UserValues& values = values_of(*static_cast<const Owner*>(owner));
                if (const auto found = values.find(name); found != values.end()) return {&found->second};
                if (always_present) return {&no_values()};
                return {};
            }};
}

std::atomic<const FieldTable*>& owner_of(UserTableKind kind) {
    return kind == UserTableKind::settings   ? latest_table_of<RenderSettings>()
           : kind == UserTableKind::modifier ? latest_table_of<ModifierEntry>()
                                             : latest_table_of<Entity>();
}

std::string place_of(UserTableKind kind, std::string_view name) {
    return fmt::format("the {} {}",
                       kind == UserTableKind::settings   ? "settings"
                       : kind == UserTableKind::modifier ? "modifier"
                                                         : "component",
                       name);
}

void put_field(std::atomic<const FieldTable*>& owner, Field field) {
    FieldTable& longer = registry().owners.emplace_back(*owner);
    std::erase_if(longer.fields, [&](const Field& own) { return own.name == field.name; });
    longer.fields.push_back(std::move(field));
    owner = &longer;
}

/// Registers a table that has the fields of `start` and then `fields`. The registry must be locked.
void publish(UserTableKind kind, std::string_view name, std::string_view help, Fields start,
             std::vector<UserField> fields, bool is_imported) {
    const std::string place = place_of(kind, name);
    if (!registry().declared.contains({kind, std::string(name)})) check_name(name, *owner_of(kind), place);
    std::list<UserTable> added(1);
    UserTable& table = added.front();
    table.table = {std::move(start), &no_values()};
    for (UserField& field : fields) add_field(table, std::move(field), place);
    name = table.keep(name);
    help = table.keep(help);
    registry().tables.splice(registry().tables.end(), added);
    registry().declared[{kind, std::string(name)}] = {&table.table, is_imported};

    const auto member = [](auto& holder) -> auto& { return holder.user; };
    const auto itself = [](auto& values) -> auto& { return values; };
    if (kind == UserTableKind::settings)
        return put_field(owner_of(kind), group_field<RenderSettings>(name, help, table.table, true, member));
    if (kind == UserTableKind::modifier)
        return put_field(owner_of(kind), group_field<ModifierEntry>(name, help, table.table, false, member));
    put_field(owner_of(kind), group_field<Entity>(name, help, table.table, false, member));
    put_field(latest_component_table(), group_field<UserValues>(name, help, table.table, false, itself));
}

/// Returns a table's field of the same name as another, or null. Throws if the other's values would not fit it.
const Field* matching_field(const FieldTable& table, const Field& field, const std::string& place) {
    const auto own = std::ranges::find(table.fields, field.name, &Field::name);
    if (own == table.fields.end()) return nullptr;
    if (own->kind == field.kind && own->length == field.length && own->choices == field.choices) return &*own;
    fail("{}: an earlier scene has declared \"{}\" with another type; start this program again for each", place,
         field.name);
}

/// True if a table has an imported field just as it is declared now. A scene leaves out the values that equal their
/// defaults, so it throws if the default differs.
bool is_unchanged(const FieldTable& table, const UserField& declared, const std::string& place) {
    const Field& field = declared.field;
    const Field* own = matching_field(table, field, place);
    if (own == nullptr) return false;
    if (own->get(&no_values()) != declared.initial) {
        fail("{}: an earlier scene has declared \"{}\" with another default; start this program again for each", place,
             field.name);
    }
    return std::tie(own->min, own->max, own->whole, own->help, own->unit) ==
           std::tie(field.min, field.max, field.whole, field.help, field.unit);
}

}  // namespace

void add_user_table(UserTableKind kind, std::string_view name, std::string_view help, std::vector<UserField> fields) {
    const std::scoped_lock lock(registry().mutex);
    if (const auto known = registry().declared.find({kind, std::string(name)}); known != registry().declared.end()) {
        if (!known->second.is_imported) check_name(name, *owner_of(kind), place_of(kind, name));
        for (const UserField& declared : fields)
            matching_field(*known->second.table, declared.field, place_of(kind, name));
    }
    publish(kind, name, help, {}, std::move(fields), false);
}

void import_user_table(UserTableKind kind, std::string_view name, std::string_view help,
                       std::vector<UserField> fields) {
    constexpr std::size_t most_tables = 1024;
    const std::scoped_lock lock(registry().mutex);
    Fields start;
    if (const auto known = registry().declared.find({kind, std::string(name)}); known != registry().declared.end()) {
        const auto [table, is_imported] = known->second;
        if (!is_imported) return;
        std::erase_if(fields, [&, own = table](const UserField& declared) {
            return is_unchanged(*own, declared, place_of(kind, name));
        });
        if (fields.empty()) return;
        start = table->fields;
        for (const UserField& newer : fields)
            std::erase_if(start, [&](const Field& own) { return own.name == newer.field.name; });
    }
    if (registry().tables.size() >= most_tables)
        fail("{}: a program takes up to {} declarations", place_of(kind, name), most_tables);
    publish(kind, name, help, std::move(start), std::move(fields), true);
}

std::vector<std::pair<UserTableKind, std::string>> user_table_names() {
    const std::scoped_lock lock(registry().mutex);
    std::vector<std::pair<UserTableKind, std::string>> names;
    for (const auto& [name, declared] : registry().declared) names.push_back(name);
    return names;
}

const FieldTable& user_components() {
    return *latest_component_table();
}

}  // namespace oriel::scene
