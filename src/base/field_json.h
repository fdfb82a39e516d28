// Converting the values of fields to JSON, and describing them in words. Only the field table code uses this.
#pragma once

#include <nlohmann/json.hpp>

#include "base/fields.h"

namespace oriel::field_detail {

using Json = nlohmann::ordered_json;

/// Returns null if the table has no field of this name.
const Field* find_field(const FieldTable& table, std::string_view name);

Json to_json(const Field& field, const FieldValue& value);

/// Describes the values that a field accepts, such as "a number from 0 to 1".
std::string expectation(const Field& field);

}  // namespace oriel::field_detail
