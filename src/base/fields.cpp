#include "base/fields.h"

#include <array>
#include <charconv>

#include "base/field_patch.h"

namespace oriel {

Field Field::in(std::string_view unit_name) && {
    unit = unit_name;
    return std::move(*this);
}

Field Field::range(double low, double high) && {
    min = low;
    max = high;
    return std::move(*this);
}

Field Field::positive(double high) && {
    min_excluded = true;
    return std::move(*this).range(0, high);
}

Field Field::file() && {
    is_file = true;
    return std::move(*this);
}

Field Field::one_of(std::vector<std::string_view> names) && {
    choices = std::move(names);
    return std::move(*this);
}

void change_files(const FieldTable& table, void* object, const std::function<std::string(const std::string&)>& change) {
    const auto changed = [&](const FieldValue& value) {
        const auto& path = std::get<std::string>(value);
        return path.empty() ? path : change(path);
    };
    for (const Field& field : table.fields) {
        if (field.has_table()) {
            for (const void* item : field.items(object)) change_files(field.table(), const_cast<void*>(item), change);
        } else if (const auto patch = field.patched != nullptr ? field.get(object) : std::nullopt) {
            field.set(object, change_files_in_patch(field.patched(), std::get<std::string>(*patch), change));
        } else if (field.is_file && field.is_dictionary()) {
            for (const auto& [key, value] : field.entries(object)) field.put(object, key, changed(value));
        } else if (const auto value = field.is_file ? field.get(object) : std::nullopt) {
            field.set(object, changed(*value));
        }
    }
}

void OverriddenValues::apply(const FieldTable& table, void* object) const {
    for (const Field& field : table.fields) {
        if (const auto found = values.find(field.name); found != values.end()) field.set(object, found->second);
    }
}

Fields overriding(Fields fields) {
    for (Field& field : fields) {
        field.get = [name = field.name](const void* owner) -> std::optional<FieldValue> {
            const auto& values = static_cast<const OverriddenValues*>(owner)->values;
            const auto found = values.find(name);
            return found == values.end() ? std::nullopt : std::optional(found->second);
        };
        field.set = [name = field.name](void* owner, const FieldValue& value) {
            static_cast<OverriddenValues*>(owner)->values[std::string(name)] = value;
        };
        if (field.clear) {
            field.clear = [name = field.name](void* owner) {
                static_cast<OverriddenValues*>(owner)->values.erase(std::string(name));
            };
        }
    }
    return fields;
}

double field_detail::widen(float value) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    double wide = 0;
    std::from_chars(digits.data(), end, wide);
    return wide;
}

}  // namespace oriel
