#include "base/field_io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/field_json.h"
#include "base/json.h"
#include "base/spelling.h"

namespace oriel {

using field_detail::find_field;
using field_detail::Json;
using Kind = Field::Kind;

namespace {

std::string quote(const Json& json) {
    constexpr std::size_t longest = 60;
    const std::string text = json.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

bool is_allowed_number(const Field& field, const Json& json) {
    if (!json.is_number()) return false;
    const double number = json.get<double>();
    if (field.whole && number != std::floor(number)) return false;
    return (field.min_excluded ? number > field.min : number >= field.min) && number <= field.max;
}

FieldValue from_json(const Field& field, const Json& json, std::string_view place) {
    if (field.kind == Kind::json) return json.dump();
    if (field.kind == Kind::flag && json.is_boolean()) return json.get<bool>();
    if (field.kind == Kind::text && json.is_string()) return json.get<std::string>();
    if (field.kind == Kind::number && is_allowed_number(field, json)) return json.get<double>();
    const bool is_loose = field.kind == Kind::vector && field.length == 0;
    if (is_loose && is_allowed_number(field, json)) return std::vector{json.get<double>()};
    const bool fits = is_loose ? !json.empty() && json.size() <= field.longest : json.size() == field.length;
    if (field.kind == Kind::vector && json.is_array() && fits &&
        std::ranges::all_of(json, [&](const Json& part) { return is_allowed_number(field, part); })) {
        return json.get<std::vector<double>>();
    }
    if (field.kind == Kind::choice && (json.is_string() || json.is_boolean())) {
        const std::string word = json.is_string() ? lower_case(json.get<std::string>()) : json.dump();
        const auto found = std::ranges::find(field.choices, word);
        if (found != field.choices.end()) return double(found - field.choices.begin());
    }
    fail("{} is {}, but must be {}", place, quote(json), field_detail::expectation(field));
}

bool is_optional_number(const Field& field) {
    return field.kind == Kind::number && field.clear;
}

void read_object(const FieldTable& table, void* object, const Json& json, const std::string& place,
                 std::string_view skipped_key = {});

void check_list(const Json& json, const std::string& place) {
    if (!json.is_array()) fail("{} is {}, but must be a list", place, quote(json));
}

void read_list(const Field& field, void* owner, const Json& json, const std::string& place) {
    check_list(json, place);
    for (std::size_t i = 0; i < json.size(); ++i) {
        read_object(field.table(), field.open(owner), json[i], fmt::format("{}/{}", place, i));
    }
}

void read_object(const FieldTable& table, void* object, const Json& json, const std::string& place,
                 std::string_view skipped_key) {
    if (!json.is_object()) {
        fail("{}{} is {}, but must be an object", place, place.ends_with(' ') ? "the document" : "", quote(json));
    }
    for (const auto& [key, value] : json.items()) {
        if (!skipped_key.empty() && key == skipped_key) continue;
        const std::string inner = fmt::format("{}/{:.100}", place, key);
        const Field* field = find_field(table, key);
        if (field == nullptr) {
            std::vector<std::string> names;
            names.reserve(table.fields.size());
            for (const Field& known : table.fields) names.emplace_back(known.name);
            fail("{} is an unknown key; {}", inner, suggest(key, names));
        }
        if (field->kind == Kind::object) {
            read_object(field->table(), field->open(object), value, inner);
        } else if (field->kind == Kind::list) {
            read_list(*field, object, value, inner);
        } else if (field->is_dictionary()) {
            if (!value.is_object()) fail("{} is {}, but must be an object", inner, quote(value));
            for (const auto& [name, entry] : value.items()) {
                field->put(object, name, from_json(*field, entry, fmt::format("{}/{}", inner, name)));
            }
        } else if (is_optional_number(*field) && value == "auto") {
            field->clear(object);
        } else {
            field->set(object, from_json(*field, value, inner));
        }
    }
}

Json write_object(const FieldTable& table, const void* object) {
    Json json = Json::object();
    for (const Field& field : table.fields) {
        const std::string name(field.name);
        if (field.is_dictionary()) {
            for (const auto& [key, value] : field.entries(object))
                json[name][key] = field_detail::to_json(field, value);
            continue;
        }
        if (!field.has_table()) {
            const std::optional<FieldValue> value = field.get(object);
            if (value && value != field.get(table.defaults)) json[name] = field_detail::to_json(field, *value);
            continue;
        }
        const bool present_by_default = !field.items(table.defaults).empty();
        for (const void* item : field.items(object)) {
            Json written = write_object(field.table(), item);
            if (field.kind == Kind::list) {
                json[name].push_back(std::move(written));
            } else if (!written.empty() || !present_by_default) {
                json[name] = std::move(written);
            }
        }
    }
    return json;
}

std::vector<std::string> paths_of(const FieldTable& table, bool with_lists) {
    std::vector<std::string> paths;
    for (const Field& field : table.fields) {
        const bool is_plain = !field.has_table() && !field.is_dictionary();
        if (is_plain || (with_lists && field.kind == Kind::list)) paths.emplace_back(field.name);
        if (field.kind != Kind::object) continue;
        for (const std::string& inner : paths_of(field.table(), with_lists)) {
            paths.push_back(fmt::format("{}.{}", field.name, inner));
        }
    }
    return paths;
}

/// The objects along a dotted path, and last its plain value or its list.
std::vector<const Field*> resolve(const FieldTable& root, std::string_view path) {
    const std::vector<std::string> paths = paths_of(root, true);
    if (std::ranges::find(paths, path) == paths.end()) {
        fail("\"{}\" is an unknown setting; {}", path, suggest(path, paths));
    }
    std::vector<const Field*> steps;
    for (const FieldTable* table = &root;; table = &steps.back()->table()) {
        const std::size_t dot = path.find('.');
        steps.push_back(find_field(*table, path.substr(0, dot)));
        if (dot == std::string_view::npos) return steps;
        path.remove_prefix(dot + 1);
    }
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
    const std::size_t first = text.find_first_not_of(unwanted);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

/// What typed text stands for in a field. Text that makes no sense stays a string, for `from_json` to refuse.
Json interpret(Kind kind, std::string_view text) {
    if (kind == Kind::text) return text;
    text = trim(text, " \t\r\n\"[]");
    if (kind == Kind::flag) {
        const std::string word = lower_case(text);
        if (word == "true" || word == "on" || word == "1") return true;
        if (word == "false" || word == "off" || word == "0") return false;
    } else if (kind == Kind::number) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error == std::errc() && end == text.data() + text.size() && std::isfinite(number)) return number;
    } else if (kind == Kind::vector) {
        Json parts = Json::array();
        for (std::size_t start = 0; start <= text.size();) {
            const std::size_t comma = std::min(text.find(',', start), text.size());
            parts.push_back(interpret(Kind::number, text.substr(start, comma - start)));
            start = comma + 1;
        }
        return parts;
    }
    return text;
}

}  // namespace

const Field* field_detail::find_field(const FieldTable& table, std::string_view name) {
    const auto found = std::ranges::find(table.fields, name, &Field::name);
    return found == table.fields.end() ? nullptr : &*found;
}

Json field_detail::to_json(const Field& field, const FieldValue& value) {
    if (field.kind == Kind::json) return Json::parse(std::get<std::string>(value));
    const auto number = [](double part) { return part == std::floor(part) ? Json(std::int64_t(part)) : Json(part); };
    if (field.kind == Kind::flag) return std::get<bool>(value);
    if (field.kind == Kind::text) return std::get<std::string>(value);
    if (field.kind == Kind::choice) {
        const std::string_view word = field.choices.at(std::size_t(std::get<double>(value)));
        return word == "true" || word == "false" ? Json(word == "true") : Json(word);
    }
    if (field.kind == Kind::number) return number(std::get<double>(value));
    Json parts = Json::array();
    for (const double part : std::get<std::vector<double>>(value)) parts.push_back(number(part));
    return field.length == 0 && parts.size() == 1 ? parts[0] : parts;
}

std::string field_detail::expectation(const Field& field) {
    if (field.kind == Kind::flag) return "true or false";
    if (field.kind == Kind::text) return "text";
    if (field.kind == Kind::json) return field.patched != nullptr ? "an object" : "any JSON";
    if (field.kind == Kind::choice) return fmt::format("one of {}", fmt::join(field.choices, ", "));
    const std::string noun = field.whole ? "whole number" : "number";
    const std::string length = field.length == 0 ? fmt::format("1 to {}", field.longest) : std::to_string(field.length);
    const std::string count = field.kind == Kind::vector ? fmt::format("{} {}s", length, noun) : "a " + noun;
    if (field.min_excluded) return fmt::format("{} above {:.10g}, up to {:.10g}", count, field.min, field.max);
    if (field.min == -field.max) return fmt::format("{} within ±{:.10g}", count, field.max);
    return fmt::format("{} from {:.10g} to {:.10g}", count, field.min, field.max);
}

void read_fields(const FieldTable& table, void* object, std::string_view json, std::string_view source) {
    JsonObject(json, source).read(table, object);
}

JsonObject::JsonObject(std::string_view json, std::string_view source)
    : value_(std::make_shared<const Json>(parse_json(json, source))), place_(fmt::format("{}: ", source)) {}

std::optional<std::int64_t> JsonObject::whole_number(std::string_view key) const {
    const Json& json = *static_cast<const Json*>(value_.get());
    const auto found = json.find(key);
    if (found == json.end() || !found->is_number_integer()) return std::nullopt;
    return found->get<std::int64_t>();
}

std::string JsonObject::text(std::string_view key) const {
    const Json& json = *static_cast<const Json*>(value_.get());
    const auto found = json.find(key);
    return found != json.end() && found->is_string() ? found->get<std::string>() : "";
}

void JsonObject::read(const FieldTable& table, void* object, std::string_view skipped_key) const {
    read_object(table, object, *static_cast<const Json*>(value_.get()), place_, skipped_key);
}

void JsonObject::for_each(std::string_view key, const std::function<void(const JsonObject&)>& visit) const {
    const Json& json = *static_cast<const Json*>(value_.get());
    const auto list = json.find(key);
    if (list == json.end()) return;
    const std::string list_place = fmt::format("{}/{}", place_, key);
    check_list(*list, list_place);
    for (std::size_t i = 0; i < list->size(); ++i) {
        visit(JsonObject(std::shared_ptr<const void>(value_, &(*list)[i]), fmt::format("{}/{}", list_place, i)));
    }
}

std::string write_fields(const FieldTable& table, const void* object) {
    return write_object(table, object).dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void set_field(const FieldTable& table, void* object, std::string_view path, std::string_view text) {
    const std::vector<const Field*> steps = resolve(table, path);
    const Field& last = *steps.back();
    const auto owner = [&] {
        for (std::size_t i = 0; i + 1 < steps.size(); ++i) object = steps[i]->open(object);
        return object;
    };
    if (last.kind == Kind::list) {
        last.clear(owner());
        return read_list(last, object, parse_json(text, path), std::string(path));
    }
    const std::string word = lower_case(trim(text, " \t\r\n\""));
    if (is_optional_number(last) && (word.empty() || word == "auto" || word == "null")) return last.clear(owner());
    const bool takes_flags = std::ranges::count(last.choices, "true") != 0;
    const FieldValue value = from_json(
        last, last.kind == Kind::json ? parse_json(text, path) : interpret(takes_flags ? Kind::flag : last.kind, text),
        path);
    last.set(owner(), value);
}

std::string get_field(const FieldTable& table, const void* object, std::string_view path) {
    const std::vector<const Field*> steps = resolve(table, path);
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const std::vector<const void*> items = steps[i]->items(object);
        object = items.empty() ? steps[i]->table().defaults : items.front();
    }
    if (steps.back()->kind == Kind::list) {
        Json list = Json::array();
        for (const void* item : steps.back()->items(object)) list.push_back(write_object(steps.back()->table(), item));
        return list.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    const std::optional<FieldValue> value = steps.back()->get(object);
    if (!value) return {};
    const Json json = field_detail::to_json(*steps.back(), *value);
    return json.is_string() && steps.back()->kind != Kind::json ? json.get<std::string>() : json.dump();
}

std::vector<std::string> field_paths(const FieldTable& table) {
    return paths_of(table, false);
}

}  // namespace oriel
