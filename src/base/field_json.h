// Plain values of fields as JSON and as words. Private to the field table code.
#pragma once

#include <nlohmann/json.hpp>

#include "base/fields.h"

namespace oriel::field_detail {

using Json = nlohmann::ordered_json;

Json to_json(const Field& field, const FieldValue& value);

/// What a field takes, such as "a number from 0 to 1".
std::string expectation(const Field& field);

}  // namespace oriel::field_detail
