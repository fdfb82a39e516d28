#pragma once

#include <nlohmann/json.hpp>

namespace oriel::editor {

/// Keys stay in the order of the field tables, and of the user's files.
using Json = nlohmann::ordered_json;

}  // namespace oriel::editor
