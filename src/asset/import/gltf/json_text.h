#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "base/diagnostics.h"
#include "base/file.h"

namespace oriel::gltf {

/// Parses JSON text, with or without a byte-order mark. The NaN and Infinity that some exporters write are read as
/// null, and bytes that are not UTF-8 as U+FFFD.
std::shared_ptr<const nlohmann::json> parse_json(ByteSpan text, Diagnostics& diagnostics);

}  // namespace oriel::gltf
