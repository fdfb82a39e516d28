#include <oriel/fields.h>
#include <oriel/scatter_modifiers.h>

#include <algorithm>

#include "base/error.h"
#include "base/file.h"
#include "base/spelling.h"
#include "scene/scatter/user_modifiers.h"

namespace oriel::inline v1 {
namespace {

scene::UserField convert(const FieldDescription& description, std::string_view group) {
    const auto refuse = [&](std::string_view why) { fail("the field {}.{} {}", group, description.name, why); };
    scene::UserField result{.field = {.name = description.name, .help = description.help, .unit = description.unit}};
    Field& field = result.field;
    field.min = description.min.value_or(-max_field_magnitude);
    field.max = description.max.value_or(max_field_magnitude);
    if (!(-max_field_magnitude <= field.min && field.min <= field.max && field.max <= max_field_magnitude)) {
        refuse("needs a min no greater than its max, both within ±1e15");
    }

    if (const auto* flag = std::get_if<bool>(&description.initial)) {
        result.initial = *flag;
    } else if (const auto* text = std::get_if<std::string>(&description.initial)) {
        field.kind = Field::Kind::text;
        result.initial = *text;
    } else if (const auto* numbers = std::get_if<std::vector<double>>(&description.initial)) {
        if (numbers->empty()) refuse("needs at least one number in its default");
        field.kind = Field::Kind::vector;
        field.length = uint(numbers->size());
        result.initial = *numbers;
    } else {
        field.kind = Field::Kind::number;
        field.whole = std::holds_alternative<int>(description.initial);
        result.initial =
            field.whole ? double(std::get<int>(description.initial)) : std::get<double>(description.initial);
    }
    const bool is_numeric = field.kind == Field::Kind::number || field.kind == Field::Kind::vector;
    if (!is_numeric && (description.min || description.max)) refuse("has a range, but its default is not a number");
    if (description.choices.empty()) return result;

    const auto* text = std::get_if<std::string>(&description.initial);
    const auto chosen = text ? std::ranges::find(description.choices, *text) : description.choices.end();
    if (chosen == description.choices.end()) refuse("needs one of its choices as its default");
    for (const std::string& choice : description.choices) {
        if (choice != lower_case(choice)) refuse("needs choices in lower case");
        field.choices.emplace_back(choice);
    }
    field.kind = Field::Kind::choice;
    result.initial = double(chosen - description.choices.begin());
    return result;
}

std::vector<scene::UserField> convert(const std::vector<FieldDescription>& descriptions, std::string_view name) {
    std::vector<scene::UserField> fields;
    fields.reserve(descriptions.size());
    for (const FieldDescription& description : descriptions) fields.push_back(convert(description, name));
    return fields;
}

}  // namespace

void register_settings(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields) {
    scene::add_user_table(scene::UserTableKind::settings, name, help, convert(fields, name));
}

void register_component(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields) {
    scene::add_user_table(scene::UserTableKind::component, name, help, convert(fields, name));
}

void register_modifier(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields,
                       ModifierFunction apply, double reach) {
    scene::add_user_modifier(name, help, convert(fields, name), std::move(apply), reach);
}

}  // namespace oriel::inline v1
