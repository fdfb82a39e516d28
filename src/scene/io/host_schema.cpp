#include "scene/io/host_schema.h"

#include <nlohmann/json.hpp>

#include "base/field_io.h"
#include "base/file.h"
#include "base/json.h"
#include "base/json_cursor.h"
#include "scene/io/scene_file.h"
#include "scene/io/user_tables.h"

namespace oriel::scene {
namespace {

constexpr std::uint64_t max_schema_bytes = 16 << 20;
constexpr std::size_t max_declared_fields = 1024;

/// The schemas of the keys among which a kind of table is declared.
OrderedJsonCursor siblings_in(const OrderedJsonCursor& schema, UserTableKind kind) {
    if (kind == UserTableKind::settings) return schema["properties"]["settings"]["properties"];
    const OrderedJsonCursor entity = schema["properties"]["entities"]["items"]["properties"];
    return kind == UserTableKind::component ? entity
                                            : entity["scatter"]["properties"]["modifiers"]["items"]["properties"];
}

/// The inverse of `field_schema`, for the fields that a host can declare. Their texts point into the document.
UserField field_from(std::string_view name, const OrderedJsonCursor& schema) {
    UserField declared{
        .field = {.name = name, .help = schema["description"].text(""), .unit = schema["x-unit"].text("")}};
    Field& field = declared.field;
    if (const std::string unit = fmt::format(" ({})", field.unit); field.help.ends_with(unit))
        field.help.remove_suffix(unit.size());
    const OrderedJsonCursor initial = schema["default"].required();
    const auto word_of = [](const OrderedJsonCursor& choice) {
        return choice.json().is_boolean() ? choice.boolean(false) ? "true" : "false" : choice.text();
    };
    if (schema["enum"]) {
        field.kind = Field::Kind::choice;
        for (const OrderedJsonCursor& choice : schema["enum"].items()) field.choices.push_back(word_of(choice));
        const auto chosen = std::ranges::find(field.choices, word_of(initial));
        if (chosen == field.choices.end()) initial.fail("must be one of the choices");
        declared.initial = double(chosen - field.choices.begin());
        return declared;
    }
    const uint type = schema["type"].required().choice({"boolean", "string", "array", "number", "integer"});
    const OrderedJsonCursor number = type == 2 ? schema["items"] : schema;
    field.kind = std::array{Field::Kind::flag, Field::Kind::text, Field::Kind::vector, Field::Kind::number,
                            Field::Kind::number}[type];
    field.whole = number["type"].text("") == "integer";
    field.min = number["minimum"].number_between(-max_field_magnitude, max_field_magnitude, -max_field_magnitude);
    field.max = number["maximum"].number_between(-max_field_magnitude, max_field_magnitude, max_field_magnitude);
    const auto checked = [&](const OrderedJsonCursor& value) { return value.number_between(field.min, field.max, 0); };
    if (field.kind == Field::Kind::flag) declared.initial = initial.boolean(false);
    if (field.kind == Field::Kind::text) declared.initial = std::string(initial.text());
    if (field.kind == Field::Kind::number) declared.initial = checked(initial);
    if (field.kind != Field::Kind::vector) return declared;
    std::vector<double> parts;
    for (const OrderedJsonCursor& part : initial.items()) parts.push_back(checked(part));
    if (parts.empty()) initial.fail("needs at least one number");
    field.length = uint(parts.size());
    declared.initial = std::move(parts);
    return declared;
}

/// Returns null unless the file declares a host's keys. It is only a hint to text editors otherwise.
nlohmann::ordered_json read_schema(const std::filesystem::path& file, const std::filesystem::path& confine_to) {
    std::error_code error;
    if (!is_inside(file, confine_to) || !std::filesystem::is_regular_file(file, error) ||
        std::filesystem::file_size(file, error) > max_schema_bytes)
        return {};
    const Bytes bytes = InputFile(file, confine_to).read();
    return text_of(bytes).find("\"x-host\"") == std::string_view::npos ? nlohmann::ordered_json()
                                                                       : parse_json(text_of(bytes), file.string());
}

}  // namespace

std::string scene_schema() {
    return field_schema(table_of<SceneFile>(), "Oriel scene file");
}

std::filesystem::path declare_hosts_keys(const std::string& reference, const std::filesystem::path& folder,
                                         const std::filesystem::path& confine_to) {
    if (reference.empty()) return {};
    std::filesystem::path file = std::filesystem::absolute(resolve(folder, reference, confine_to));
    const nlohmann::ordered_json document = read_schema(file, confine_to);
    if (document.is_null()) return {};
    for (const UserTableKind kind : {UserTableKind::settings, UserTableKind::component, UserTableKind::modifier}) {
        const OrderedJsonCursor siblings = siblings_in({document, file.string()}, kind);
        for (const std::string& name : siblings.keys()) {
            const OrderedJsonCursor table = siblings[name];
            if (!table["x-host"].boolean(false)) continue;
            const std::vector<std::string> keys = table["properties"].keys();
            if (keys.size() > max_declared_fields)
                table.fail("has {} fields, but the limit is {}", keys.size(), max_declared_fields);
            std::vector<UserField> fields;
            fields.reserve(keys.size());
            for (const std::string& key : keys) fields.push_back(field_from(key, table["properties"][key]));
            referred_from(file.string(),
                          [&] { import_user_table(kind, name, table["description"].text(""), std::move(fields)); });
        }
    }
    return file;
}

std::string schema_to_save(const World& world, std::span<const std::string> parts, SavedFiles& files) {
    std::vector<std::pair<UserTableKind, std::string>> used = user_table_names();
    std::erase_if(used, [&](const auto& table) {
        const std::string key = fmt::format("\"{}\": {{", table.second);
        return std::ranges::none_of(parts,
                                    [&](const std::string& text) { return text.find(key) != std::string::npos; });
    });
    const bool has_file = files.can_refer_to(world.schema_file);
    if (used.empty())
        return has_file ? files.refer_to(world.schema_file) : world.schema_file.empty() ? world.schema : "";

    const std::string text = scene_schema();
    const nlohmann::ordered_json present = nlohmann::ordered_json::parse(text);
    const nlohmann::ordered_json named =
        has_file ? read_schema(world.schema_file, world.confine_to) : nlohmann::ordered_json();
    const auto is_declared = [&](const auto& table) {
        const auto in = [&](const nlohmann::ordered_json& document) {
            return siblings_in({document, ""}, table.first)[table.second];
        };
        return in(named) && in(named).json() == in(present).json();
    };
    if (!named.is_null() && std::ranges::all_of(used, is_declared)) return files.refer_to(world.schema_file);
    return files.add([&] { return Bytes(text.begin(), text.end()); }, ".json");
}

}  // namespace oriel::scene
