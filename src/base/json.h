#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace oriel {

/// Reads a document that users write. Bad syntax, deep nesting and repeated keys are errors that begin with `source`.
nlohmann::ordered_json parse_json(std::string_view text, std::string_view source);

}  // namespace oriel
