#include "base/field_patch.h"

#include "base/field_json.h"

namespace oriel {

using field_detail::Json;

namespace {

/// The table by which the value of a key is merged, or null if that value is replaced whole.
const FieldTable* merging_table(const FieldTable& table, std::string_view key) {
    static const FieldTable of_dictionary;
    const Field* field = field_detail::find_field(table, key);
    if (field == nullptr) return nullptr;
    return field->kind == Field::Kind::object ? &field->table() : field->is_dictionary() ? &of_dictionary : nullptr;
}

void merge(const FieldTable& table, Json& document, const Json& patch) {
    for (const auto& [key, value] : patch.items()) {
        const FieldTable* inner = value.is_object() ? merging_table(table, key) : nullptr;
        if (value.is_null()) {
            document.erase(key);
        } else if (inner != nullptr) {
            merge(*inner, *document.emplace(key, Json::object()).first, value);
        } else {
            document[key] = value;
        }
    }
}

Json difference(const FieldTable& table, const Json& from, const Json& to) {
    Json patch = Json::object();
    for (const auto& [key, value] : to.items()) {
        const auto before = from.find(key);
        if (before != from.end() && *before == value) continue;
        const FieldTable* inner = before != from.end() ? merging_table(table, key) : nullptr;
        patch[key] = inner != nullptr ? difference(*inner, *before, value) : value;
    }
    for (const auto& [key, value] : from.items()) {
        if (!to.contains(key)) patch[key] = nullptr;
    }
    return patch;
}

using PathChange = std::function<std::string(const std::string&)>;

void change_path(Json& value, const PathChange& change) {
    if (value.is_string() && !value.get_ref<const std::string&>().empty()) value = change(value.get<std::string>());
}

void change_paths(const FieldTable& table, Json& object, const PathChange& change) {
    if (!object.is_object()) return;
    for (auto&& [key, value] : object.items()) {
        const Field* field = field_detail::find_field(table, key);
        if (field == nullptr) continue;
        if (field->kind == Field::Kind::list) {
            for (Json& item : value) change_paths(field->table(), item, change);
        } else if (field->has_table() || field->patched != nullptr) {
            change_paths(field->has_table() ? field->table() : field->patched(), value, change);
        } else if (field->is_file) {
            for (Json& path : value) change_path(path, change);  // a dictionary's values, or the value itself
        }
    }
}

}  // namespace

std::string apply_patch(const FieldTable& table, std::string_view document, std::string_view patch) {
    const Json changes = Json::parse(patch);
    if (!changes.is_object()) return std::string(patch);
    Json result = Json::parse(document);
    merge(table, result, changes);
    return result.dump();
}

std::string make_patch(const FieldTable& table, std::string_view from, std::string_view to) {
    const Json patch = difference(table, Json::parse(from), Json::parse(to));
    return patch.empty() ? "" : patch.dump();
}

std::string change_files_in_patch(const FieldTable& table, std::string_view patch, const PathChange& change) {
    Json result = Json::parse(patch);
    change_paths(table, result, change);
    return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace oriel
