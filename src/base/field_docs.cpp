// The JSON Schema and the reference page of a field table.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/field_io.h"
#include "base/field_json.h"

namespace oriel {

using field_detail::Json;
using Kind = Field::Kind;

namespace {

/// Where each table was first described, so that one that holds itself can refer to that place.
using Described = std::map<const FieldTable*, std::string>;

std::string description(const Field& field) {
    return field.unit.empty() ? std::string(field.help) : fmt::format("{} ({})", field.help, field.unit);
}

Json value_schema(const Field& field) {
    if (field.kind == Kind::flag) return {{"type", "boolean"}};
    if (field.kind == Kind::text) return {{"type", "string"}};
    if (field.kind == Kind::json) return {{"x-json", true}};
    if (field.kind == Kind::choice) {
        Json choices = Json::array();
        for (std::size_t i = 0; i < field.choices.size(); ++i)
            choices.push_back(field_detail::to_json(field, double(i)));
        return {{"enum", choices}};
    }
    Json number = {{"type", field.whole ? "integer" : "number"},
                   {field.min_excluded ? "exclusiveMinimum" : "minimum", field.min},
                   {"maximum", field.max}};
    if (field.kind == Kind::number) return number;
    if (field.length == 0) {
        const Json list = {{"type", "array"}, {"items", number}, {"minItems", 1}, {"maxItems", field.longest}};
        return {{"anyOf", {number, list}}};
    }
    return {{"type", "array"}, {"items", number}, {"minItems", field.length}, {"maxItems", field.length}};
}

Json object_schema(const FieldTable& table, const std::string& pointer, Described& described) {
    if (const auto [first, is_new] = described.emplace(&table, pointer); !is_new) return {{"$ref", first->second}};
    Json properties = Json::object();
    for (const Field& field : table.fields) {
        const std::string inner = fmt::format("{}/properties/{}", pointer, field.name);
        Json schema = {{"description", description(field)}};
        if (!field.unit.empty()) schema["x-unit"] = field.unit;
        if (field.is_file) schema["x-file"] = true;
        if (field.is_hosts) schema["x-host"] = true;
        if (field.kind == Kind::object) {
            schema.update(object_schema(field.table(), inner, described));
            if (!field.items(table.defaults).empty()) schema["default"] = Json::object();
        } else if (field.kind == Kind::list) {
            schema.update({{"type", "array"}, {"items", object_schema(field.table(), inner + "/items", described)}});
        } else if (field.is_dictionary()) {
            schema.update({{"type", "object"}, {"additionalProperties", value_schema(field)}});
        } else {
            schema.update(value_schema(field));
            if (const auto value = field.get(table.defaults)) schema["default"] = field_detail::to_json(field, *value);
        }
        properties[std::string(field.name)] = std::move(schema);
    }
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}

std::string reference_row(const FieldTable& table, const Field& field) {
    if (field.has_table()) {
        const char* takes = field.kind == Kind::list ? "a list of objects" : "an object";
        return fmt::format("| `{}` | {} | | {} |\n", field.name, takes, description(field));
    }
    const std::optional<FieldValue> value = field.get(table.defaults);
    const std::string initial = value ? fmt::format("`{}` ", field_detail::to_json(field, *value).dump()) : "";
    return fmt::format("| `{}` | {}{} | {}| {} |\n", field.name, field.is_dictionary() ? "names, each with " : "",
                       field_detail::expectation(field), initial, description(field));
}

std::string reference_section(const FieldTable& table, const std::string& prefix, Described& described) {
    std::string text;
    if (!std::ranges::all_of(table.fields, &Field::has_table)) {
        text += "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
        for (const Field& field : table.fields) text += reference_row(table, field);
    }
    for (const Field& field : table.fields) {
        const std::string path = fmt::format("{}{}{}", prefix, field.name, field.kind == Kind::list ? "[]" : "");
        if (!field.has_table() || !described.emplace(&field.table(), path).second) continue;
        text += fmt::format("\n## `{}`\n\n{}.\n", path, field.help);
        text += reference_section(field.table(), path + ".", described);
    }
    return text;
}

}  // namespace

std::string field_schema(const FieldTable& table, std::string_view title) {
    Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", title}};
    Described described;
    schema.update(object_schema(table, "#", described));
    return schema.dump(2) + "\n";
}

std::string field_reference(const FieldTable& table, const std::vector<std::string_view>& described_elsewhere) {
    Described described;
    for (const Field& field : table.fields) {
        if (std::ranges::count(described_elsewhere, field.name) != 0) described.emplace(&field.table(), field.name);
    }
    return reference_section(table, "", described);
}

}  // namespace oriel
